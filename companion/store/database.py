"""Opening the database, and its schema."""

import os
import sqlite3
import stat
from pathlib import Path
from urllib.parse import quote

from companion.errors import CompanionError

FILE_NAME = "companion.db"
VERSION = 1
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
_BUSY_SECONDS = 2.0


class StoreError(CompanionError):
    """The data folder can't be used."""


class Damaged(sqlite3.DatabaseError):
    """A row holds something that was never written."""


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file itself is at fault, and not the disk under it."""
    # Python reports text that isn't UTF-8 with no code, and SQLite a lost table with its most general one.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def empty() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.executescript(_SCHEMA)
    return database


def connect(path: Path, options: str) -> sqlite3.Connection:
    uri = f"file:{quote(os.fsencode(path.absolute()))}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=_BUSY_SECONDS)


def connect_untouched(path: Path) -> sqlite3.Connection:
    """Reads the log too, yet makes no file and takes no lock: for a disk that can't be written."""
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
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    # The system caches the file anyway.
    database.execute("PRAGMA cache_size = -256")
    if is_new:
        database.executescript(_SCHEMA)


def check_version(database: sqlite3.Connection, path: Path) -> int:
    """0 for a file that has no tables yet."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise StoreError(f"{path} is from a newer Tabletop Companion (version {version} of the store): upgrade")
    return version
