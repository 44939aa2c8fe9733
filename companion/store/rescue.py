"""Getting what can be read out of a damaged database, and putting that in its place."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from companion.store import database, pages
from companion.store.rows import put_statement, read_action, read_game, read_kept

# No two tables have the same number of columns.
_TABLES = {8: ("games", read_game), 6: ("actions", read_action), 3: ("kept", read_kept)}
# Left in, these would join on to whatever is played next in place of the one that was lost.
_DROP_ACTIONS_AFTER_A_GAP = """
DELETE FROM actions WHERE (game, number) IN (
    SELECT game, number FROM (
        SELECT game, number, row_number() OVER (PARTITION BY game ORDER BY number) AS place FROM actions
    ) WHERE number != place
)
"""


def salvage(path: Path) -> sqlite3.Connection:
    """A database in memory with every row that still makes sense. The file is only read."""
    rescued = database.empty()
    rescued.execute("BEGIN")
    for row in pages.scan(path):
        with suppress(KeyError, database.Damaged):
            table, read = _TABLES[len(row)]
            read(row)
            rescued.execute(put_statement(table, row), row)
    rescued.execute(_DROP_ACTIONS_AFTER_A_GAP)
    rescued.execute("COMMIT")
    return rescued


def write_replacement(path: Path, rescued: sqlite3.Connection) -> None:
    """It gets its name only when it is whole. From then on a pulled plug can't stop it from being swapped in."""
    partial = path.with_suffix(".partial")
    try:
        partial.unlink(missing_ok=True)
        database.create_file(partial)
        with closing(sqlite3.connect(partial)) as target:
            rescued.backup(target)
        partial.rename(database.replacement_of(path))
    finally:
        with suppress(OSError):
            partial.unlink()
    _sync(path.parent)


def swap_in_replacement(path: Path) -> Path:
    """Set the damaged file aside, with its log, and return where it went. It can take up from any point."""
    aside = next(name for number in count(1) if not (name := path.with_name(f"damaged-{number}.db")).exists())
    for ending in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            os.rename(f"{path}{ending}", f"{aside}{ending}")
    database.replacement_of(path).rename(path)
    _sync(path.parent)
    return aside


def _sync(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
