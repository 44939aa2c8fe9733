"""Getting what can be read out of a damaged database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.store import database
from companion.store.rows import READERS, Row, put_statement

_ORDERS = {"games": ("id", "id DESC"), "actions": ("game, number", "game DESC, number DESC"), "kept": ("1", "1 DESC")}
_PAGE_SIZE, _PAGE_COUNT = 4096, slice(28, 32)


def salvage(path: Path) -> sqlite3.Connection:
    """A database in memory with every row that still makes sense. The file is only read."""
    rescued = database.empty()
    # The file with its log is the more recent, so it comes second and has the last word.
    for opener in (_with_new_first_page, database.connect_untouched):
        with suppress(sqlite3.Error, OSError), closing(opener(path)) as source:
            source.text_factory = lambda raw: raw.decode(errors="replace")
            # This makes SQLite put up with a file that has been cut short.
            source.execute("PRAGMA writable_schema = ON")
            for table in READERS:
                for row in _rows(source, table, rescued):
                    with suppress(sqlite3.Error):
                        READERS[table](row)
                        rescued.execute(put_statement(table, row), row)
    return rescued


@contextmanager
def keep_log(path: Path) -> Iterator[None]:
    """Closing the last connection deletes the log, which is part of the evidence."""
    log, spare = Path(f"{path}-wal"), Path(f"{path}-wal.kept")
    with suppress(OSError):
        os.link(log, spare)
    yield
    with suppress(OSError):
        spare.unlink() if log.exists() else spare.rename(log)


def replace_file(path: Path, rescued: sqlite3.Connection) -> Path:
    """Set the damaged file aside, with its log, and put the rescued rows in its place. Returns where it went."""
    fresh = path.with_suffix(".rescued")
    fresh.unlink(missing_ok=True)
    database.create_file(fresh)
    with closing(sqlite3.connect(fresh)) as target:
        rescued.backup(target)
    aside = next(name for number in count(1) if not (name := path.with_name(f"damaged-{number}.db")).exists())
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            os.rename(f"{path}{ending}", f"{aside}{ending}")
    fresh.rename(path)
    return aside


def _with_new_first_page(path: Path) -> sqlite3.Connection:
    """The first page says where the tables begin, and that is the same in every store."""
    with closing(database.empty()) as model:
        raw = bytearray(model.serialize()[:_PAGE_SIZE]) + path.read_bytes()[_PAGE_SIZE:]
    raw[_PAGE_COUNT] = bytes(4)
    source = sqlite3.connect(":memory:")
    source.deserialize(raw)
    return source


def _rows(source: sqlite3.Connection, table: str, rescued: sqlite3.Connection) -> Iterator[Row]:
    """A scan ends at the first bad page. Then come at the table from its other end, and game by game."""
    forwards, backwards = (f"SELECT * FROM {table} ORDER BY {order}" for order in _ORDERS[table])
    try:
        yield from source.execute(forwards)
        return
    except sqlite3.Error:
        pass
    with suppress(sqlite3.Error):
        yield from source.execute(backwards)
    if table != "kept":
        found, last = rescued.execute("SELECT count(*), coalesce(max(id), 0) FROM games").fetchone()
        # A garbled id could be any number at all.
        for game in range(1, min(last, found + 10_000) + 1):
            with suppress(sqlite3.Error):
                yield from source.execute(
                    f"SELECT * FROM {table} WHERE {'id' if table == 'games' else 'game'} = {game}"
                )
