"""Everything but the phones' tokens as one zip file, and reading one back.

Both go through every game, so a running box leaves them to a worker.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from types import UnionType
from typing import IO, Any, get_args, get_origin, get_type_hints

from companion.errors import CompanionError
from companion.messages import _
from companion.referee.names import clean_name
from companion.store.folder import sync
from companion.store.imported import real_date
from companion.store.kept import BOX, PERSON, STORE, Key, Value, read_value, value_line
from companion.store.lines import Damaged
from companion.store.person import new_person
from companion.store.saved import ACTIONS_A_PART, LARGEST_NUMBER, Head, Stored, head_line, read_head
from companion.store.store import Store

VERSION = 1
LARGEST_BACKUP = 500 * 10**6
"""Unpacked, in bytes."""
_FORMAT = "Tabletop Companion backup"
_ABOUT, _KEPT, _GAMES = "backup.json", "kept.txt", "games.txt"
ZIP_MARK = b"PK\3\4"
_LEFT_OUT = ("phone", BOX, STORE)
_LARGEST_PIECE = 32 * 10**6
"""Of one game, which is in memory whole."""
_LARGEST_KEPT = 10**6
# A store counts through its ids, so one that is absurdly high would keep it busy for ever.
_WIDEST_GAP = 100_000
_FIELDS = get_type_hints(Head)
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, Damaged, ValueError, TypeError, LookupError, RuntimeError)


class BackupError(CompanionError):
    """A backup is refused, or can't be written."""


def write_backup(store: Store, target: Path) -> int:
    """Returns how many games it holds. An older backup at the path stays until the new one is whole."""
    partial = target.parent / f".{target.name}.partial"
    try:
        if target.exists() and not (target.is_file() and _beginning(target) in (b"", ZIP_MARK)):
            raise BackupError(_("{file} is there already, and is no backup. Give another name.").format(file=target))
        with partial.open("wb") as file:
            games = sum(1 for _game in writing(store, file))
        sync(partial)
        partial.replace(target)
    except OSError as error:
        raise BackupError(_("The backup cannot be written: {cause}").format(cause=error.strerror)) from error
    finally:
        if os.path.lexists(partial):
            partial.unlink()
    return games


class Backup:
    """A backup that has been read through and found sound. The file must stay until it has been restored."""

    def __init__(self, source: Path | IO[bytes], give_way: Callable[[], None] = lambda: None) -> None:
        """Raises BackupError. It calls `give_way` after each small piece of work."""
        self._source = source
        with self._opened() as archive:
            about = _about(archive)
            self.table: int = about["table"]
            self.last_id: int = about["last-game"]
            self.values = _values(archive)
            self.size = last = 0
            """How many games it holds."""
            for game in _games(archive):
                _check_game(game, last, give_way)
                self.size, last = self.size + 1, game.head.id
            _expect(self.size == about["games"] and _fits([self.table, self.last_id], tuple[int, ...]))
            _expect(last <= self.last_id <= last + _WIDEST_GAP)

    def games(self) -> Iterator[Stored]:
        with self._opened() as archive:
            yield from _games(archive)

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            if not zipfile.is_zipfile(self._source):
                cut = _("This backup is cut short. Copy or download it again.")
                raise BackupError(cut if _beginning(self._source) == ZIP_MARK else _not_a_backup())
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


def writing(store: Store, file: IO[bytes]) -> Iterator[None]:
    """Writes a backup, and yields after each game. The file need not be one that can seek."""
    disk, games, number, size = store.disk, 0, 0, 0
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(_GAMES, "w") as member:
            disk.refresh()
            while number < disk.last_id:
                number += 1
                if (game := disk.game(number)) and not game.head.erased:
                    size += member.write(b"".join((head_line(game.head), *game.parts)))
                    games += 1
                    _check_size(size + _LARGEST_KEPT)
                    yield
                disk.refresh()
        # After the games, so that it has everyone who is in them.
        with archive.open(_KEPT, "w") as member:
            for kind in disk.kept.kinds():
                for name, value in ({} if kind in _LEFT_OUT else disk.kept.all_of(kind)).items():
                    member.write(value_line((kind, name), Value(0, json.dumps(value))))
        about = {"format": _FORMAT, "version": VERSION, "games": games, "last-game": number}
        archive.writestr(_ABOUT, json.dumps(about | {"table": disk.kept.get(BOX, "table", 0)}))


def _about(archive: zipfile.ZipFile) -> dict[str, Any]:
    # Nothing is ever unpacked by name, but such a file is not to be trusted.
    if any(path.anchor or ".." in path.parts for path in map(PureWindowsPath, archive.namelist())):
        raise BackupError(_("This backup holds a path that leaves the folder."))
    # zipfile never gives more of a member than the size that is stated for it.
    _check_size(sum(member.file_size for member in archive.infolist()))
    try:
        with archive.open(_ABOUT) as member:
            about = dict(json.loads(member.read(10_000)))
    except (KeyError, ValueError, TypeError) as error:
        raise BackupError(_not_a_backup()) from error
    if about.get("format") != _FORMAT:
        raise BackupError(_not_a_backup())
    if about["version"] > VERSION:
        raise BackupError(_("This backup is from a newer Tabletop Companion. Upgrade the box first."))
    return about


def _check_size(unpacked: int) -> None:
    if unpacked > LARGEST_BACKUP:
        refusal = _("This backup unpacks to more than the limit of {megabytes} MB.")
        raise BackupError(refusal.format(megabytes=LARGEST_BACKUP // 10**6))


def _not_a_backup() -> str:
    return _("This is not a Tabletop Companion backup.")


def _values(archive: zipfile.ZipFile) -> dict[Key, Any]:
    _expect(archive.getinfo(_KEPT).file_size <= _LARGEST_KEPT)
    with archive.open(_KEPT) as member:
        values = {key: json.loads(value.text) for key, value in map(read_value, member)}
    example = new_person("", 0, added=False)
    for (kind, name), facts in values.items():
        _expect(_fits([kind, name], tuple[str, ...]))
        if kind == PERSON:
            _expect(all(type(facts[key]) is type(fact) for key, fact in example.items()))
            _expect(_fits(facts["former"], tuple[str, ...]) and _is_name(facts["name"]))
    return {key: value for key, value in values.items() if key[0] not in _LEFT_OUT and value is not None}


def _games(archive: zipfile.ZipFile) -> Iterator[Stored]:
    # zipfile's own `readline` takes several times as long.
    with io.BufferedReader(archive.open(_GAMES), 1 << 16) as member:  # type: ignore[type-var]
        while line := member.readline(_LARGEST_PIECE):
            head, parts, room = read_head(line), [], _LARGEST_PIECE
            for _first in range(0, head.actions, ACTIONS_A_PART):
                parts.append(member.readline(room))
                room -= len(parts[-1])
                _expect(parts[-1].endswith(b"\n"))
            yield Stored(head, tuple(parts))


def _check_game(game: Stored, last: int, give_way: Callable[[], None]) -> None:
    """The checks only show that it is as it was written, and another program may have written it."""
    head = game.head
    _expect(all(_fits(fact, _FIELDS[name]) for name, fact in head._asdict().items()))
    _expect(last < head.id <= last + _WIDEST_GAP and not head.erased and game.is_whole())
    _expect(0 < len(head.players) <= len(head.people) == len(set(head.people)) and all(map(str.isalnum, head.people)))
    _expect(all(1 <= seat <= len(head.people) for seat in head.winners) and min(head.cursor, head.actions) >= 0)
    _expect(all(map(_is_name, head.players)) and head.ended == real_date(head.ended))
    number = 0
    for part in range(len(game.parts)):
        give_way()
        _expect(number == part * ACTIONS_A_PART)
        for parent, source, took_back, added in game.part(part):
            number += 1
            _expect(type(parent) is int and 0 <= parent < number and type(took_back) is type(added) is list)
            # Raises for anything but text that can be written.
            "".join((source, *took_back, added[0], *added)).encode()
    _expect(number == head.actions)


def _fits(fact: Any, kind: Any) -> bool:
    if kind is str:
        return isinstance(fact, str) and fact.encode() is not None
    if kind in (int, float):
        return type(fact) in (int, kind) and abs(fact) < 2 * LARGEST_NUMBER
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_fits(fact, each) for each in inner)
    if origin is tuple:
        return isinstance(fact, tuple | list) and all(_fits(each, inner[0]) for each in fact)
    if origin is Mapping:
        return isinstance(fact, dict) and all(_fits(each, str) for each in (*fact, *fact.values()))
    return type(fact) is kind


def _is_name(name: str) -> bool:
    try:
        return clean_name(name) == name
    except CompanionError:
        return False


def _expect(holds: bool) -> None:
    if not holds:
        raise Damaged("the backup holds something that no store would")
