"""The work that a store does between presses: filling a new database, checking every game, and scoring old ones."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from companion.store.durable import index, tags
from companion.store.durable.damage import Damage
from companion.store.durable.disk import Disk
from companion.store.durable.folder import is_nearly_full
from companion.store.durable.lines import Damaged
from companion.store.durable.values import STORE
from companion.store.merging.merge import Merge
from companion.store.migrate import earlier
from companion.store.results import scoring
from companion.store.roster import Roster

STEP_SECONDS = 0.004
"""How long background work gathers changes before it saves them and gives way."""


class Upkeep:
    """A store's background work, which the box does a step at a time."""

    def __init__(self, disk: Disk, roster: Roster) -> None:
        self._disk, self._roster = disk, roster
        self._steps: Iterator[None] | None = None

    @property
    def can_go_on(self) -> bool:
        """Whether there is work left, and the disk can take it."""
        disk = self._disk
        if not disk.repairs or disk.fault or not (self._steps or disk.needs_checking):
            return False
        # The last room on the disk is for the game on the table.
        return not (disk.unfilled and is_nearly_full(disk.folder))

    def step(self) -> None:
        """Do a few milliseconds of the work, and save it."""
        disk, ends = self._disk, time.perf_counter() + STEP_SECONDS
        if not self.can_go_on:
            return
        disk.flush()
        if disk.needs_checking:
            self._steps, disk.needs_checking = _all_upkeep(disk, self._roster), False
        while self._steps and disk.files.is_fit and not disk.fault:
            if next(self._steps, "done"):
                self._steps = None
            if time.perf_counter() > ends:
                break
        disk.flush()


def _all_upkeep(disk: Disk, roster: Roster) -> Iterator[None]:
    """Do all of the work, and yield whenever it can be put down. With no damage and no old games, it writes nothing."""
    while number := disk.unfilled:
        _fill(disk, number)
        yield
    for number in range(disk.last_id, 0, -1):
        _check(disk, number)
        yield
    _count_losses(disk)
    for folder in disk.folder.glob(earlier.PATTERN):
        yield from _take_back(disk, roster, folder)
    for head in index.listed(disk, tags.UNSCORED):
        yield from _score(disk, head.id)


def _fill(disk: Disk, number: int) -> None:
    """Put one game into a new database, from wherever it can still be read."""
    if game := disk.game(number):
        disk.save(game)
    else:
        disk.copies.set_aside(number)
    disk.values.put(STORE, "unfilled", number - 1)


def _check(disk: Disk, number: int) -> None:
    """Read both versions of a game whole. A bad database is replaced, and a bad copy is written again."""
    if number in disk.waiting or not disk.head(number):
        return
    game = disk.ask(lambda database: database.game(number))
    if game and game.is_whole():
        disk.ask(lambda database: database.check_tags(game.head))
        disk.copies.write_game(game)
    else:
        disk.found_damage(Damaged(f"game {number} is not whole"))


def _count_losses(disk: Disk) -> None:
    """Report how many games are gone from every file."""
    gone = disk.values.get(STORE, "games", 0) - index.tally(disk, tags.GAMES).total()
    if gone and not disk.unfilled:
        disk.count_games(-gone)
        if gone > 0:
            disk.report(Damage(games=gone))


def _take_back(disk: Disk, roster: Roster, folder: Path) -> Iterator[None]:
    """Merge in a folder that `migrate.earlier` moved aside, and then delete it."""
    yield from Merge(disk, roster, earlier.Earlier(folder)).steps()
    disk.flush()
    if not disk.fault:
        shutil.rmtree(folder, ignore_errors=True)


def _score(disk: Disk, number: int) -> Iterator[None]:
    if not (game := disk.game(number)):
        return
    for scored in scoring(game):
        # It may have been played on, or erased, between two steps.
        if scored and (now := disk.head(number)) and now.revision == game.head.revision:
            disk.save(scored)
        yield
