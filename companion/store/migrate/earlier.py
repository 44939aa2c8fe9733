"""What was stored before someone went back to release 0.1, whose games have since been given the same ids.

It is moved to a folder of its own, and merged into the store from there as a backup would be.
"""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from companion.store.durable import copies
from companion.store.durable.packed import PackedGame, pieced_together

VERSION_1 = "version-1.db"
PATTERN = "earlier-*"


def move_out_of_the_way(folder: Path) -> None:
    """Move the files of a later release, if there are any, from beside a database of version 1."""
    if left := [*folder.glob(copies.FOLDER), *folder.glob(VERSION_1)]:
        earlier = next(path for number in count(1) if not (path := folder / f"earlier-{number}").exists())
        earlier.mkdir()
        for path in [*folder.glob("damaged-*"), *folder.glob(f"{VERSION_1}-*"), *left]:
            path.rename(earlier / path.name)


class Earlier:
    """The games and values in such a folder."""

    table = last_id = 0

    def __init__(self, folder: Path) -> None:
        self._copies = copies.Copies(folder / copies.FOLDER)
        self.values = {key: json.loads(value.text) for key, value in self._copies.values().items()}

    def games(self) -> Iterator[PackedGame]:
        for number in range(1, self._copies.last_id() + 1):
            if (game := self._copies.game(number)) and not game.head.erased:
                yield game if game.is_whole() else pieced_together(game.head, [game.chunks])
