"""The database file, on a disk that may be full, read-only or damaged."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from companion.store import database
from companion.store.database import FAULTS, StoreError, is_damage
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
        self._failing = False
        self._database = database.empty()
        try:
            self._open(writes)
        except FAULTS as error:
            self._rescue(error)

    def read(self, query: str, values: Row, decode: Callable[[Iterable[Row]], T]) -> T:
        try:
            return decode(self._database.execute(query, values).fetchall())
        except FAULTS as error:
            self._rescue(error)
        return decode(self._database.execute(query, values).fetchall())

    def write(self, statements: list[tuple[str, Row]]) -> None:
        """All of them or none, and durable on return. Raises one of FAULTS, or StoreError."""
        try:
            self._transact(statements)
        except FAULTS as error:
            if not is_damage(error):
                self._failing = True
                raise
            self._rescue(error)
            self._transact(statements)
        self._failing = False

    def close(self) -> None:
        self._database.close()

    def _open(self, writes: bool) -> None:
        if writes:
            try:
                self._open_to_write()
                return
            except FAULTS as error:
                if is_damage(error):
                    raise
        self._open_to_read()

    def _open_to_read(self) -> None:
        replacement = database.replacement_of(self.path)
        path = replacement if replacement.exists() else self.path
        if not path.exists():
            return
        database.check_length(path)
        try:
            self._read_from(database.connect(path, "mode=ro"))
        except sqlite3.OperationalError as error:
            # Someone is writing, and only the locks make it safe to read beside them.
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise
            self._read_from(database.connect_untouched(path))

    def _read_from(self, opened: sqlite3.Connection) -> None:
        self._use(opened)
        if not database.check_version(opened, self.path):
            self._use(database.empty())

    def _open_to_write(self) -> None:
        if database.replacement_of(self.path).exists():
            self._swap_in_replacement()
        database.create_file(self.path)
        # SQLite would quietly open it for reading only.
        if not os.access(self.path, os.W_OK):
            raise PermissionError(0, "the database may not be written")
        database.check_length(self.path)
        # After one failure, presses no longer wait for another program that has the file locked.
        self._use(database.connect(self.path, "mode=rw", patient=not self._failing))
        database.prepare_to_write(self._database, self.path)
        self._writable = True

    def _use(self, opened: sqlite3.Connection) -> None:
        self._database.close()
        self._database, self._writable = opened, False

    def _transact(self, statements: list[tuple[str, Row]]) -> None:
        if self._damaged:
            self._write_replacement()
        if not self._writable:
            try:
                self._open_to_write()
            except FAULTS:
                self._open_to_read()
                raise
        try:
            self._database.execute("BEGIN IMMEDIATE")
            for statement, values in statements:
                self._database.execute(statement, values)
            self._database.execute("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self._database.rollback()
            # Start afresh next time: a connection remembers that its disk was read-only.
            self._writable = False
            raise
        if self._failing:
            database.be_patient(self._database)

    def _rescue(self, error: Exception) -> None:
        """Go on from memory with all that can be read, if it is the file that is at fault."""
        from companion.store.rescue import salvage

        if not is_damage(error):
            raise self._unreadable(error) from error
        log.warning("%s is damaged (%r): using what can still be read", self.path, str(error))
        try:
            self._use(salvage(self.path))
        except OSError as failure:
            raise self._unreadable(failure) from failure
        self._damaged = True
        self.rescues += 1

    def _write_replacement(self) -> None:
        from companion.store.rescue import write_replacement

        self._must_repair()
        write_replacement(self.path, self._database)
        self._damaged = False

    def _swap_in_replacement(self) -> None:
        from companion.store.rescue import swap_in_replacement

        self._must_repair()
        log.warning("The damaged database is kept as %s", swap_in_replacement(self.path))

    def _must_repair(self) -> None:
        if not self._repairs:
            raise OSError(0, "the database is damaged, and starting the box will repair it")

    def _unreadable(self, error: Exception) -> StoreError:
        if os.access(self.path, os.R_OK):
            return StoreError(f"{self.path} cannot be read: {error}")
        return StoreError(f"{self.path} may not be read by this user: `companion doctor` has the cure")
