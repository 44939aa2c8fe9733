"""The database files of a data folder: the one in use, and those that it has replaced."""

import os
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from companion.store.durable import opening
from companion.store.durable.database import FAULTS, SCHEMA, VERSION, Database, StoreError
from companion.store.durable.folder import is_nearly_full, make_file, sync
from companion.store.durable.lines import Damaged
from companion.store.durable.opening import OnDamage, Readable
from companion.store.durable.packed import PackedGame
from companion.store.durable.values import Values
from companion.store.migrate.earlier import VERSION_1, move_out_of_the_way
from companion.store.migrate.version1 import Version1

# The second is from a repair that the first release had not finished.
_OF_VERSION_1 = (VERSION_1, "companion.rescued")
# In bytes. Buttons wait while the database is rewritten, and this is some thousands of games.
_LARGEST_TO_REWRITE = 8 * 10**6
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    # A table or a column is gone.
    sqlite3.SQLITE_ERROR,
    # These three come of rows that were sound when they were written.
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)


class Files:
    """The database in use, and those that were set aside."""

    def __init__(self, path: Path, on_old_damage: OnDamage) -> None:
        self.path = path
        self.is_fit = False
        """False while a new database has to be made: there is none, or it is damaged, or of version 1."""
        self.is_version_1 = False
        self._on_old_damage = on_old_damage
        self._opened: Readable | None = None
        self._aside: list[Readable] | None = None
        self._writing: tuple[list[int], int] | None = None
        """The inodes of its files and its size, while it is open for writing."""

    @property
    def current(self) -> Database | None:
        """The database, unless it waits to be replaced."""
        return self._opened if self.is_fit and isinstance(self._opened, Database) else None

    @property
    def unfit(self) -> list[Readable]:
        """The database that waits to be replaced, if it can be read at all."""
        return [self._opened] if self._opened and not self.is_fit else []

    def older(self) -> list[Readable]:
        """Return the databases that were or will be set aside. They may hold a game which nothing else does."""
        if self._aside is None:
            self._aside = [] if self.is_version_1 else self._open_those_set_aside()
        return [*self.unfit, *self._aside]

    def open(self) -> None:
        """Open the database to read.

        Raises one of FAULTS for a file that is no store, and StoreError for one that this program may not use.
        """
        self._opened = opening.open_to_read(self.path, self._on_old_damage)
        self.is_version_1 = isinstance(self._opened, Version1)
        self.is_fit = not self.is_version_1

    def close(self) -> None:
        for each in filter(None, (self._opened, *(self._aside or ()))):
            each.connection.close()
        self._opened = self._aside = self._writing = None

    def check_still_there(self) -> None:
        """Raise Damaged if a file was replaced or cut short, because SQLite would write on in a deleted one."""
        if self._writing:
            (inodes, size), self._writing = self._writing, self._identity()
            if self._writing[0] != inodes or self._writing[1] < size:
                raise Damaged("a file was replaced or cut short")

    def write(self, games: Iterable[PackedGame], values: Values, before: PackedGame | None, *, patient: bool) -> None:
        """Write games and values. Unless it is `patient`, it doesn't wait for a program that has the file locked."""
        try:
            if not (self._writing and (database := self.current)):
                self.close()
                self._opened = database = opening.open_to_write(self.path, patient=patient)
                self._writing = self._identity()
            database.write(games, values, before)
        except FAULTS:
            # Start afresh next time: a connection remembers that its disk was read-only.
            self._writing = None
            self._read_again()
            raise
        if not patient:
            database.connection.execute(f"PRAGMA busy_timeout = {opening.BUSY_SECONDS * 1000:.0f}")

    def is_at_fault(self, error: Exception) -> bool:
        """Tell whether a write failed because of the file itself, and not the disk under it or another program."""
        code = opening.error_code(error)
        if code == sqlite3.SQLITE_READONLY:
            # A byte of the header can forbid writing.
            return all(os.access(each, os.W_OK) for each in (self.path.parent, *_with_log(self.path)))
        return code in _DAMAGE_CODES if code else not isinstance(error, OSError | sqlite3.ProgrammingError)

    def renew(self, games: Iterable[PackedGame], values: Values) -> None:
        """Put a new database in the old one's place. Stopped at any point, the old one is whole under some name."""
        self.close()
        partial = self.path.with_suffix(".partial")
        try:
            self._make_room()
            _create(partial, games, values)
            if self.path.exists():
                self._set_aside()
            _remove(self.path)
            partial.rename(self.path)
            sync(self.path.parent)
            self.is_fit, self.is_version_1 = True, False
        finally:
            with suppress(OSError):
                _remove(partial)
            self._read_again()

    def wipe(self) -> bool:
        """Rewrite the database, empty its log, and delete those set aside. Return False if it must be tried again."""
        self.write((), {}, None, patient=True)
        if not (database := self.current):
            return False
        size = self.path.stat().st_size
        if size <= _LARGEST_TO_REWRITE and not is_nearly_full(self.path.parent, taking=2 * size):
            database.rewrite()
        is_emptied = database.empty_the_log()
        # The file may have shrunk, which would otherwise count as damage.
        self._writing = self._identity() if is_emptied else None
        if not is_emptied:
            return False
        for each in self._aside or ():
            each.connection.close()
        self._aside = None
        for pattern in ("damaged-*", "companion.partial*", *(f"{name}*" for name in _OF_VERSION_1)):
            for path in self.path.parent.glob(pattern):
                path.unlink()
        return True

    def _read_again(self) -> None:
        with suppress(*FAULTS, StoreError):
            self._opened = self._opened or opening.open_to_read(self.path, self._on_old_damage)

    def _identity(self) -> tuple[list[int], int]:
        found = [os.stat(f"{self.path}{ending}") for ending in ("", "-wal", "-shm")]
        return [each.st_ino for each in found], found[0].st_size

    def _make_room(self) -> None:
        """Empty the log of version 1 on a disk that is nearly full. Its 4 MB may be all the room that there was."""
        if self.is_version_1 and is_nearly_full(self.path.parent):
            with suppress(*FAULTS), closing(opening.connect(self.path, "mode=rw")) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _set_aside(self) -> None:
        folder = self.path.parent
        if self.is_version_1:
            move_out_of_the_way(folder)
        aside = folder / VERSION_1 if self.is_version_1 else _unused(folder, "damaged-{}.db")
        _remove(aside)
        if opening.log_size(self.path):
            # Two files can't be renamed at once, so the log has both names until the database has moved.
            _duplicate(Path(f"{self.path}-wal"), Path(f"{aside}-wal"))
        self.path.rename(aside)
        sync(folder)

    def _open_those_set_aside(self) -> list[Readable]:
        folder, found = self.path.parent, []
        for path in [*folder.glob("damaged-*.db"), *(folder / name for name in _OF_VERSION_1)]:
            with suppress(*FAULTS, StoreError):
                old = opening.open_untouched(path, self._on_old_damage)
                # What the first release set aside may hold games that have been erased since.
                if isinstance(old, Database) or path.name in _OF_VERSION_1:
                    found.append(old)
                else:
                    old.connection.close()
        return found


def _create(path: Path, games: Iterable[PackedGame], values: Values) -> None:
    _remove(path)
    make_file(path)
    settings = (f"page_size = {opening.PAGE_SIZE}", "journal_mode = MEMORY", "synchronous = OFF")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in (*(f"PRAGMA {each}" for each in settings), f"PRAGMA user_version = {VERSION}", *SCHEMA):
            connection.execute(statement)
        Database(connection).write(games, values)
        connection.execute("PRAGMA journal_mode = WAL")
    sync(path)


def _duplicate(path: Path, other: Path) -> None:
    try:
        os.link(path, other)
    except OSError:
        # A memory stick's file system has no links.
        shutil.copyfile(path, other)
        sync(other)


def _with_log(path: Path) -> list[Path]:
    return [file for ending in ("-wal", "-shm", "-journal", "") if (file := Path(f"{path}{ending}")).exists()]


def _remove(path: Path) -> None:
    for file in _with_log(path):
        file.unlink()


def _unused(folder: Path, pattern: str) -> Path:
    return next(path for number in count(1) if not (path := folder / pattern.format(number)).exists())
