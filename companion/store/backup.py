"""A store as one zip file, and reading one back.

Both go through every game, so a running box leaves them to a worker.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from companion.errors import CompanionError
from companion.files import is_ours_to_replace, replacing
from companion.messages import _
from companion.store import soundness
from companion.store.durable.packed import ACTIONS_A_CHUNK, PackedGame, head_line, read_head
from companion.store.durable.values import BOX, OF_THIS_BOX, PERSON, Key, Value, read_value, value_line
from companion.store.merging.merge import never_had
from companion.store.soundness import LARGEST_PIECE, expect
from companion.store.store import Store

VERSION = 2
LARGEST_BACKUP = 500 * 10**6
"""The most bytes that a backup may unpack to."""
ZIP_MARK = b"PK\3\4"

_FORMAT = "Tabletop Companion backup"
_ABOUT, _VALUES, _GAMES = "backup.json", "kept.txt", "games.txt"
_LARGEST_ABOUT = 10_000
# A zip begins with the header of its first member, whose name comes after 30 bytes.
_BEGINNING = ZIP_MARK + b".{26}" + _GAMES.encode()
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, *soundness.FAULTS)
_NOT_A_BACKUP = _("This is not a Tabletop Companion backup.")


class BackupError(CompanionError):
    """A backup is refused, or can't be written."""


def write_backup(store: Store, target: Path, *, replace: bool = False) -> int:
    """Write a backup, and return how many games it holds. An older one at the path stays until this one is whole.

    No other kind of file is ever replaced. Nor is a backup that holds what the store never had, unless told to.
    """
    try:
        if not is_ours_to_replace(target, _BEGINNING):
            raise BackupError(_("{file} is there already, and is no backup. Give another name.").format(file=target))
        if not replace and target.exists() and target.stat().st_size:
            _check_nothing_is_lost(store, target)
        with replacing(target) as file:
            return sum(1 for _game in writing(store, file))
    except OSError as error:
        raise BackupError(_("The backup cannot be written: {cause}").format(cause=error.strerror)) from error


def _check_nothing_is_lost(store: Store, target: Path) -> None:
    cure = _("Give another name, or add --replace to overwrite it.")
    try:
        missing = never_had(store.disk, store.roster, Backup(target))
    except BackupError as error:
        raise BackupError(f"{target}: {error} {cure}") from error
    if missing:
        refusal = _("{file} holds what this box never had, such as {thing}. `companion restore` would add it. {cure}")
        raise BackupError(refusal.format(file=target, thing=missing, cure=cure))


def writing(store: Store, file: IO[bytes]) -> Iterator[None]:
    """Write a backup, and yield after each game. The file need not be one that can seek.

    Raises BackupError rather than write what a restore would refuse.
    """
    disk, games, number, last, size = store.disk, 0, 0, 0, _LARGEST_ABOUT
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(_GAMES, "w") as member:
            disk.refresh()
            while number < disk.last_id:
                number += 1
                if (game := disk.game(number)) and not game.head.erased:
                    # Under today's names, so that a spelling which was mended is in no later backup.
                    head = game.head._replace(players=store.history.header(game.head).players)
                    lines = b"".join((head_line(head), *game.chunks))
                    with _refusing(_("game {id}").format(id=number)):
                        soundness.check_game(PackedGame(head, game.chunks), last)
                        expect(len(lines) <= LARGEST_PIECE)
                    games, last, size = games + 1, number, size + member.write(lines)
                    _check_size(size)
                    yield
                disk.refresh()
        # After the games, so that it has everyone who is in them.
        with _refusing(_("the people, tracks and sheets")):
            values = b"".join(_value_lines(store))
            expect(len(values) <= LARGEST_PIECE)
            table = disk.values.get(BOX, "table", 0)
            soundness.check_ids(last, number, table)
        _check_size(size + len(values))
        archive.writestr(_VALUES, values)
        about = {"format": _FORMAT, "version": VERSION, "games": games, "last-game": number, "table": table}
        archive.writestr(_ABOUT, json.dumps(about))


def _value_lines(store: Store) -> Iterator[bytes]:
    for (kind, name), value in store.disk.values.everything().items():
        if kind == PERSON and value and (person := store.roster.by_id(name)):
            # Someone who was merged into another goes by that one's name.
            value["name"] = person.name
        if value is not None and kind not in OF_THIS_BOX:
            soundness.check_value((kind, name), value)
            yield value_line((kind, name), Value(0, json.dumps(value)))


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    """Turn a failed check into a BackupError that names `what` was being written."""
    try:
        yield
    except soundness.FAULTS as error:
        refusal = _("No backup was written, because {thing} could not be restored from it: too large, or garbled.")
        raise BackupError(refusal.format(thing=what)) from error


class Backup:
    """A backup that has been read through and found sound. The file must stay until it has been restored."""

    def __init__(self, source: Path | IO[bytes], give_way: Callable[[], None] = lambda: None) -> None:
        """Read it, and call `give_way` after each small piece of work. Raises BackupError."""
        self._source = source
        with self._opened() as archive:
            about = _about(archive)
            self.table: int = about["table"]
            self.last_id: int = about["last-game"]
            self.values = _values(archive)
            self.size = last = 0
            """How many games it holds."""
            for game in _games(archive):
                soundness.check_game(game, last, give_way)
                self.size, last = self.size + 1, game.head.id
            expect(self.size == about["games"])
            soundness.check_ids(last, self.last_id, self.table)

    def games(self) -> Iterator[PackedGame]:
        """Yield its games, the oldest first."""
        with self._opened() as archive:
            yield from _games(archive)

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            if not zipfile.is_zipfile(self._source):
                cut = _("This backup is cut short. Copy or download it again.")
                raise BackupError(cut if _beginning(self._source) == ZIP_MARK else _NOT_A_BACKUP)
            with zipfile.ZipFile(self._source) as archive:
                yield archive
        except OSError as error:
            raise BackupError(_("The backup cannot be read: {cause}").format(cause=error.strerror)) from error
        except _UNREADABLE as error:
            raise BackupError(_("This backup is damaged.")) from error


def _beginning(source: Path | IO[bytes]) -> bytes:
    if isinstance(source, Path):
        with source.open("rb") as file:
            return file.read(len(ZIP_MARK))
    source.seek(0)
    return source.read(len(ZIP_MARK))


def _about(archive: zipfile.ZipFile) -> dict[str, Any]:
    # Nothing is ever unpacked by name, but such a file is not to be trusted.
    if any(path.anchor or ".." in path.parts for path in map(PureWindowsPath, archive.namelist())):
        raise BackupError(_("This backup holds a path that leaves the folder."))
    # zipfile never gives more of a member than the size that is stated for it.
    _check_size(sum(member.file_size for member in archive.infolist()))
    try:
        with archive.open(_ABOUT) as member:
            about = dict(json.loads(member.read(_LARGEST_ABOUT)))
    except (KeyError, ValueError, TypeError) as error:
        raise BackupError(_NOT_A_BACKUP) from error
    if about.get("format") != _FORMAT:
        raise BackupError(_NOT_A_BACKUP)
    if about["version"] > VERSION:
        raise BackupError(_("This backup is from a newer Tabletop Companion. Upgrade the box first."))
    return about


def _check_size(unpacked: int) -> None:
    if unpacked > LARGEST_BACKUP:
        refusal = _("This backup unpacks to more than the limit of {megabytes} MB.")
        raise BackupError(refusal.format(megabytes=LARGEST_BACKUP // 10**6))


def _values(archive: zipfile.ZipFile) -> dict[Key, Any]:
    expect(archive.getinfo(_VALUES).file_size <= LARGEST_PIECE)
    with archive.open(_VALUES) as member:
        values = {key: json.loads(value.text) for key, value in map(read_value, member)}
    for key, value in values.items():
        soundness.check_value(key, value)
    return values


def _games(archive: zipfile.ZipFile) -> Iterator[PackedGame]:
    # zipfile's own `readline` takes several times as long.
    with io.BufferedReader(archive.open(_GAMES), 1 << 16) as member:  # type: ignore[type-var]
        while line := member.readline(LARGEST_PIECE):
            head, chunks, room = read_head(line), [], LARGEST_PIECE
            for _first in range(0, head.actions, ACTIONS_A_CHUNK):
                chunks.append(member.readline(room))
                room -= len(chunks[-1])
                expect(chunks[-1].endswith(b"\n"))
            yield PackedGame(head, tuple(chunks))
