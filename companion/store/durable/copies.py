"""The second copy of everything, as text files beside the database.

A copy is written after the database's commit and is not synced, so it may be behind but is never ahead. A game's
file holds its head, its chunks, and its head again. A press rewrites only the end, and if a power cut tears that, the
first head still says what the game is.
"""

import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.store.durable.folder import make_file, make_folder
from companion.store.durable.lines import Damaged
from companion.store.durable.packed import Head, PackedGame, head_line, read_head
from companion.store.durable.values import Values, sound_values, value_line

log = logging.getLogger(__name__)

FOLDER = "copies"
NOWHERE = Path(os.devnull)
"""A folder that holds no copies."""
_TITLE = b"# Tabletop Companion copy, version 2\n"
_GAMES_A_FOLDER = 1000
_USUAL_HEAD = 2048


class Copies:
    """The folder of copies. What can't be read counts as missing, and what can't be written is only logged."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._values_file = self.folder / "kept.txt"

    def has_values(self) -> bool:
        return os.path.exists(self._values_file)

    def values(self) -> Values:
        return sound_values(_lines(self._values_file))

    def last_id(self) -> int:
        for folder in sorted(self.folder.glob("[0-9]*"), reverse=True):
            if numbers := [int(path.stem) for path in folder.glob("*.txt") if path.stem.isdecimal()]:
                return max(numbers)
        return 0

    def head(self, game: int) -> Head | None:
        try:
            with open(self._path(game), "rb") as file:
                file.seek(max(0, os.fstat(file.fileno()).st_size - _USUAL_HEAD))
                last = file.read().splitlines(keepends=True)[-1:]
        except OSError:
            return None
        return _head_among(last, game) or _head_among(_lines(self._path(game)), game)

    def game(self, game: int) -> PackedGame | None:
        """Return a game's copy. Its chunks are not checked yet."""
        lines = _lines(self._path(game))
        head = _head_among(lines, game)
        return head and PackedGame(head, _chunks_among(lines, game))

    def write_values(self, values: Values) -> None:
        self._replace(self._values_file, (value_line(key, value) for key, value in values.items()))

    def write_game(self, game: PackedGame, before: PackedGame | None = None) -> None:
        """Bring a game's copy up to date. If the file holds `before`, only its end is rewritten."""
        if before and before.head.id == game.head.id and not game.head.erased and self._change_end(game, before):
            return
        path, head = self._path(game.head.id), head_line(game.head)
        if game.head.erased:
            # Beside its ".txt" there may be a damaged copy, and unfinished ones.
            _remove(Path(path).parent.glob(f"{game.head.id}.[!t]*"))
        lines = _lines(path)
        if lines[1:] != [*game.chunks, head] or not _head_among(lines[:1], game.head.id):
            self._replace(Path(path), (head, *game.chunks, head))

    def set_aside(self, game: int) -> None:
        """Rename a damaged copy, which may be the last trace of some moves, so that it is not overwritten."""
        with suppress(OSError):
            os.rename(self._path(game), Path(self._path(game)).with_suffix(".damaged"))

    def remove_partial_files(self) -> None:
        """Remove the unfinished copies of the values that killed programs have left."""
        _remove(self.folder.glob("kept.*.partial"))

    def _change_end(self, game: PackedGame, before: PackedGame) -> bool:
        """Rewrite the end of a copy in place, and tell whether that could be done."""
        same = game.chunks_in_common(before)
        old, new = (b"".join((*each.chunks[same:], head_line(each.head))) for each in (before, game))
        with suppress(OSError), open(self._path(game.head.id), "r+b") as file:
            at = file.seek(max(0, os.fstat(file.fileno()).st_size - len(old)))
            if file.read() == old:
                file.seek(at)
                file.write(new)
                file.truncate()
                return True
        return False

    def _replace(self, path: Path, lines: Iterable[bytes]) -> None:
        """Write a whole copy. Unlike `companion.files.replacing` it does not sync, which would make a press wait."""
        # A command may be writing the same file.
        partial = path.with_suffix(f".{os.getpid()}.partial")
        try:
            make_folder(self.folder)
            make_folder(path.parent)
            make_file(partial)
            partial.write_bytes(b"".join((_TITLE, *lines)))
            partial.rename(path)
        except OSError as error:
            log.info("%s cannot be written: %s", path, error)
            with suppress(OSError):
                partial.unlink()

    def _path(self, game: int) -> str:
        """Return the path of a game's copy. A Path would intern its parts, which over many games costs megabytes."""
        return f"{self.folder}/{game // _GAMES_A_FOLDER:04}/{game}.txt"


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _lines(path: Path | str) -> list[bytes]:
    try:
        with open(path, "rb") as file:
            return file.readlines()[1:]
    except OSError:
        return []


def _head_among(lines: list[bytes], game: int) -> Head | None:
    for line in (*lines[-1:], *lines[:1]):
        with suppress(Damaged):
            if (head := read_head(line)).id == game:
                return head
    return None


def _chunks_among(lines: list[bytes], game: int) -> tuple[bytes, ...]:
    # In a file that is cut short, the last line may be a chunk.
    return tuple(lines[1:-1] if _head_among(lines[-1:], game) else lines[1:])
