"""Opening a database file that may be of any version, damaged, or on a disk that can't be written."""

import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from companion.store.durable.database import SCHEMA, VERSION, Database, StoreError
from companion.store.durable.lines import Damaged
from companion.store.migrate.version1 import COLUMNS, Version1

PAGE_SIZE = 4096
BUSY_SECONDS = 5.0
# The log is emptied into the database at this size. That takes three syncs, so a smaller log would cost time.
_LOG_PAGES = 96
# A small cache saves memory, and the system caches the file anyway.
_SMALL_CACHE = "cache_size = -128"
_WRITING = (
    "journal_mode = WAL",
    "synchronous = FULL",
    f"wal_autocheckpoint = {_LOG_PAGES}",
    f"journal_size_limit = {(_LOG_PAGES + 8) * PAGE_SIZE}",
    # So that an erased game is gone from the file too.
    "secure_delete = ON",
    _SMALL_CACHE,
)
# A version past this is a garbled byte, and must not keep the box from starting.
_HIGHEST_VERSION_EVER = 100

Readable = Database | Version1
OnDamage = Callable[[Exception], None]
"""Called for each bad row that the reader of version 1 skips."""


def open_to_read(path: Path, on_damage: OnDamage) -> Readable:
    """Open a database of either version for reading only."""
    try:
        return _recognise(connect(path, "mode=ro"), path, on_damage)
    except sqlite3.OperationalError as error:
        # Someone is writing, and only the locks make it safe to read beside them.
        if error_code(error) == sqlite3.SQLITE_BUSY:
            raise StoreError(f"{path} cannot be read: {error}") from error
        return open_untouched(path, on_damage)


def open_untouched(path: Path, on_damage: OnDamage) -> Readable:
    """Open a database with its log for reading, without making a file or taking a lock."""
    if not log_size(path):
        # There is no log, and SQLite would insist on making one unless it is told that the file can't change.
        return _recognise(connect(path, "immutable=1"), path, on_damage)
    connection = connect(path, "mode=ro&vfs=unix-none")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return _recognise(connection, path, on_damage)


def open_to_write(path: Path, *, patient: bool) -> Database:
    """Open a database of version 2 for writing. Unless it is `patient`, it doesn't wait for a lock."""
    # SQLite would quietly open a file that may not be written for reading only.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(0, "the database may not be written")
    connection = connect(path, "mode=rw", patient=patient)
    try:
        for setting in _WRITING:
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    return Database(connection)


def connect(path: Path, options: str, *, patient: bool = True) -> sqlite3.Connection:
    # SQLite takes an empty file for a new one, and deletes its log.
    if not path.exists() or path.stat().st_size < PAGE_SIZE:
        raise Damaged("the file is gone or cut short")
    uri = f"file:{quote(os.fsencode(path.absolute()))}?{options}"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=BUSY_SECONDS if patient else 0)
    connection.text_factory = bytes
    return connection


def error_code(error: Exception) -> int:
    """Return SQLite's primary code, or 0 for an error from elsewhere."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def log_size(path: Path) -> int:
    try:
        return os.stat(f"{path}-wal").st_size
    except FileNotFoundError:
        return 0


def _recognise(connection: sqlite3.Connection, path: Path, on_damage: OnDamage) -> Readable:
    """Return the reader for a database's version.

    One flipped bit makes another version of the number, so the tables count too. Each version must change them.
    """
    try:
        # Without this, SQLite would read nothing of a file that is cut short.
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute(f"PRAGMA {_SMALL_CACHE}")
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        schema = {text for (text,) in connection.execute("SELECT sql FROM sqlite_master")}
        if schema == {statement.encode() for statement in SCHEMA} and (version ^ VERSION).bit_count() <= 1:
            return Database(connection)
        columns = b" ".join(row[1] for row in connection.execute("PRAGMA table_info(games)"))
        if version == 1 or (columns == COLUMNS.encode() and (version ^ 1).bit_count() == 1):
            return Version1(connection, on_damage)
        if VERSION < version <= _HIGHEST_VERSION_EVER:
            raise StoreError(f"{path} is from a newer Tabletop Companion (version {version} of the store): upgrade")
        raise Damaged("its tables are not a store's")
    except BaseException:
        connection.close()
        raise
