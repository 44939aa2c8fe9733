"""The database file, on a disk that may be full, read-only or damaged."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from companion.store import database
from companion.store.database import StoreError
from companion.store.rows import Row

T = TypeVar("T")
log = logging.getLogger(__name__)


class Disk:
    def __init__(self, folder: Path, *, writes: bool, repairs: bool) -> None:
        self.path = folder / database.FILE_NAME
        self.rescues = 0
        """How often the file has been found damaged. Whatever is in memory should then be saved again."""
        self._repairs = repairs
        self._writable = False
        self._damaged = False
        self._database = database.empty()
        try:
            self._open(writes)
        except (sqlite3.Error, OSError) as error:
            if not (isinstance(error, sqlite3.Error) and database.is_damage(error)):
                raise self._unreadable(error) from error
            self._rescue(error)

    def read(self, query: str, values: Row, decode: Callable[[Iterable[Row]], T]) -> T:
        try:
            return decode(self._database.execute(query, values).fetchall())
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise self._unreadable(error) from error
            self._rescue(error)
        return decode(self._database.execute(query, values).fetchall())

    def write(self, statements: list[tuple[str, Row]]) -> None:
        """All of them or none, and durable on return. Raises sqlite3.Error or OSError."""
        try:
            self._transact(statements)
        except sqlite3.Error as error:
            if not (self._repairs and database.is_damage(error)):
                raise
            self._rescue(error)
            self._transact(statements)

    def close(self) -> None:
        self._database.close()

    def _open(self, writes: bool) -> None:
        if writes:
            try:
                self._open_to_write()
                return
            except OSError:
                pass
            except sqlite3.Error as error:
                if database.is_damage(error):
                    raise
        try:
            self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return
        try:
            self._read_from(database.connect(self.path, "mode=ro"))
        except sqlite3.OperationalError:
            self._read_from(database.connect_untouched(self.path))

    def _read_from(self, opened: sqlite3.Connection) -> None:
        self._use(opened)
        if not database.check_version(opened, self.path):
            self._use(database.empty())

    def _open_to_write(self) -> None:
        database.create_file(self.path)
        # SQLite would quietly open it for reading only.
        if not os.access(self.path, os.W_OK):
            raise PermissionError(0, "the database may not be written")
        self._use(database.connect(self.path, "mode=rw"))
        database.prepare_to_write(self._database, self.path)
        self._writable = True

    def _use(self, opened: sqlite3.Connection) -> None:
        self._database.close()
        self._database, self._writable = opened, False

    def _transact(self, statements: list[tuple[str, Row]]) -> None:
        if self._damaged:
            self._replace_file()
        if not self._writable:
            try:
                self._open_to_write()
            except (sqlite3.Error, OSError):
                self._open(writes=False)
                raise
        try:
            self._database.execute("BEGIN IMMEDIATE")
            for statement, values in statements:
                self._database.execute(statement, values)
            self._database.execute("COMMIT")
        except sqlite3.Error:
            with suppress(sqlite3.Error):
                self._database.rollback()
            # Start afresh next time: a connection remembers that its disk was read-only.
            self._writable = False
            raise

    def _rescue(self, error: sqlite3.Error) -> None:
        from companion.store.rescue import keep_log, salvage

        log.warning("%s is damaged (%s): using what can still be read", self.path, error)
        rescued = salvage(self.path)
        with keep_log(self.path):
            self._use(rescued)
        self._damaged = True
        self.rescues += 1

    def _replace_file(self) -> None:
        from companion.store.rescue import replace_file

        if not self._repairs:
            raise OSError(0, "the database is damaged, and starting the box will repair it")
        log.warning("The damaged database is kept as %s", replace_file(self.path, self._database))
        self._damaged = False

    def _unreadable(self, error: Exception) -> StoreError:
        if os.access(self.path, os.R_OK):
            return StoreError(f"{self.path} cannot be read: {error}")
        return StoreError(f"{self.path} may not be read by this user: `companion doctor` has the cure")
