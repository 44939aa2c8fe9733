"""Opening the database, and its schema."""

import os
import sqlite3
import stat
from pathlib import Path
from urllib.parse import quote

from companion.errors import CompanionError

FILE_NAME = "companion.db"
VERSION = 1
PAGE_SIZE = 4096
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, series INTEGER NOT NULL, started TEXT NOT NULL, header TEXT NOT NULL,
    cursor INTEGER NOT NULL, draft TEXT NOT NULL, entries INTEGER NOT NULL, winners TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS actions (
    game INTEGER, number INTEGER, parent INTEGER NOT NULL, source TEXT NOT NULL,
    took_back TEXT NOT NULL, added TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS kept (kind TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, name)) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_BUSY_SECONDS = 5.0
# A version past this is a garbled byte, and must not keep the box from starting.
_HIGHEST_VERSION_EVER = 100
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    # A table or a column is gone.
    sqlite3.SQLITE_ERROR,
    # Rows that were sound when they were written.
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)
FAULTS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError)
"""All that a bad disk or a bad file raises. The last is from an error message that quotes garbled bytes."""


class StoreError(CompanionError):
    """The data folder can't be used."""


class Damaged(sqlite3.DatabaseError):
    """A row holds something that was never written."""


def is_damage(error: Exception) -> bool:
    """Whether the file itself is at fault, and not the disk under it or the program that uses it."""
    if code := getattr(error, "sqlite_errorcode", 0):
        return code & 0xFF in _DAMAGE_CODES
    # Text that isn't UTF-8 is an OperationalError with no code.
    return isinstance(error, Damaged | sqlite3.OperationalError | UnicodeDecodeError)


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def replacement_of(path: Path) -> Path:
    """What was rescued from a damaged file, for the moment before it takes that file's place."""
    return path.with_suffix(".rescued")


def empty() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.execute(f"PRAGMA page_size = {PAGE_SIZE}")
    database.executescript(_SCHEMA)
    return database


def connect(path: Path, options: str, *, patient: bool = True) -> sqlite3.Connection:
    uri = f"file:{quote(os.fsencode(path.absolute()))}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=_BUSY_SECONDS * patient)


def be_patient(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")


def connect_untouched(path: Path) -> sqlite3.Connection:
    """Reads the log too, yet makes no file and takes no lock: for a disk that can't be written."""
    if not _log_size(path):
        # Or SQLite would insist on making one.
        return connect(path, "immutable=1")
    database = connect(path, "mode=ro&vfs=unix-none")
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def create_file(path: Path) -> None:
    """SQLite's own files shut the group out, and the service shares this folder with its owner's login."""
    if not path.exists():
        path.touch()
        if path.parent.stat().st_mode & stat.S_IWGRP:
            path.chmod(path.stat().st_mode | stat.S_IRGRP | stat.S_IWGRP)


def prepare_to_write(database: sqlite3.Connection, path: Path) -> None:
    is_new = not check_version(database, path)
    database.execute(f"PRAGMA page_size = {PAGE_SIZE}")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    # Or a rescue would find erased games on the pages that they left.
    database.execute("PRAGMA secure_delete = ON")
    # The system caches the file anyway.
    database.execute("PRAGMA cache_size = -64")
    if is_new:
        database.executescript(_SCHEMA)


def check_length(path: Path) -> None:
    """SQLite takes an empty file for a new one, and deletes its log, which may hold many games."""
    if _log_size(path) and path.stat().st_size < PAGE_SIZE:
        raise Damaged("the file is cut short")


def _log_size(path: Path) -> int:
    try:
        return log_of(path).stat().st_size
    except FileNotFoundError:
        return 0


def check_version(database: sqlite3.Connection, path: Path) -> int:
    """0 for a file that has no tables yet."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if not 0 <= version <= _HIGHEST_VERSION_EVER:
        raise Damaged(f"there is no version {version}")
    if version > VERSION:
        raise StoreError(f"{path} is from a newer Tabletop Companion (version {version} of the store): upgrade")
    return version
