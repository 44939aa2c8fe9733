"""One database file of version 2: its schema, and reading and writing its rows."""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from companion.errors import CompanionError
from companion.store.durable.lines import Damaged
from companion.store.durable.packed import Head, PackedGame, head_line, read_head
from companion.store.durable.tags import Tag, tags_of
from companion.store.durable.values import Values, sound_values, stored_keys, value_line

FILE_NAME = "companion.db"
VERSION = 2
# A check on each tag could not show that one is missing. So they are kept twice, and both tables must answer alike.
_TAG_TABLES = ("tags", "tags_again")
SCHEMA = (
    "CREATE TABLE heads (id INTEGER PRIMARY KEY, line BLOB)",
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, line BLOB)",
    "CREATE TABLE kept (name TEXT PRIMARY KEY, line BLOB) WITHOUT ROWID",
    *(f"CREATE TABLE {name} (name, item, games, PRIMARY KEY (name, item)) WITHOUT ROWID" for name in _TAG_TABLES),
)
_COUNT = "INSERT INTO {} VALUES (?1, ?2, ?3) ON CONFLICT (name, item) DO UPDATE SET games = games + ?3"
_DROP_UNUSED = "DELETE FROM {} WHERE name = ? AND item = ? AND games = 0"
# A chunk's id is its game's times this, plus its place in the game.
_CHUNKS_A_GAME = 2**20
FAULTS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError, MemoryError)
"""All that a bad disk or a bad file raises. The last two come of a garbled name and a garbled length."""


class StoreError(CompanionError):
    """The data folder can't be used."""


class Database:
    """An open database of version 2. Every method raises one of FAULTS if the file or the disk is bad."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._data_version: int | None = None

    def changed_by_others(self) -> bool:
        """Tell whether another connection has written since the last call."""
        [(now,)] = self._rows("PRAGMA data_version")
        changed, self._data_version = bool(now != self._data_version), now
        return changed

    def values(self) -> Values:
        """Return the values that pass their check."""
        return sound_values(line for (line,) in self._rows("SELECT line FROM kept"))

    def last_id(self) -> int:
        last = self._rows("SELECT line FROM heads ORDER BY id DESC LIMIT 1")
        return read_head(last[0][0]).id if last else 0

    def head(self, game: int) -> Head | None:
        for (line,) in self._rows("SELECT line FROM heads WHERE id = ?", game):
            if (head := read_head(line)).id != game:
                raise Damaged(f"game {head.id} is in the place of game {game}")
            return head
        return None

    def game(self, game: int) -> PackedGame | None:
        """Return a game. Its chunks are not checked yet."""
        with self._transaction("BEGIN"):
            head = self.head(game)
            rows = self._rows("SELECT line FROM parts WHERE id BETWEEN ? AND ? ORDER BY id", *_chunk_ids(game, 0))
        return head and PackedGame(head, tuple(line for (line,) in rows))

    def listed(self, name: str, above: int, below: int, limit: int) -> list[int]:
        """Return the ids in a list that are between `above` and `below`, the newest first."""
        query = "SELECT item FROM {} WHERE name = ? AND item > ? AND item < ? ORDER BY item DESC LIMIT ?"
        with self._transaction("BEGIN"):
            return [game for (game,) in self._from_tags(query, name, above, below, limit)]

    def tally(self, name: str, above: int, without: Collection[int]) -> Counter[str]:
        """Return a tally of the games whose ids are `above` one, `without` some of them."""
        with self._transaction("BEGIN"):
            rows = self._from_tags("SELECT item, games FROM {} WHERE name = ?", name)
            below = [game for (game,) in self._rows("SELECT id FROM heads WHERE id <= ?", above)]
            left_out = [self.head(game) for game in {*below, *without}]
        tally = Counter({item.decode(): games for item, games in rows})
        return tally - Counter(str(item) for head in left_out for own, item in tags_of(head) if own == name)

    def check_version(self) -> None:
        if self._rows("PRAGMA user_version") != [(VERSION,)]:
            raise Damaged("its version is not that of its tables")

    def check_tags(self, head: Head) -> None:
        """Raise Damaged unless both tables have each of a game's tags."""
        with self._transaction("BEGIN"):
            for tag in tags_of(head):
                if not self._from_tags("SELECT games FROM {} WHERE name = ? AND item = ?", *tag):
                    raise Damaged(f"game {head.id} has lost a tag")

    def write(self, games: Iterable[PackedGame], values: Values, before: PackedGame | None = None) -> None:
        """Write games and values in one transaction.

        `before` is an earlier version of one of the games, whose chunks need no writing again.
        """
        with self._transaction("BEGIN IMMEDIATE"):
            tags = Counter[Tag]()
            for game in games:
                old = self.head(game.head.id)
                self._write_game(game, game.chunks_in_common(before) if before and before.head == old else 0)
                tags.update(tags_of(game.head))
                tags.subtract(tags_of(old))
            for table in _TAG_TABLES:
                self._run_for_each(_COUNT.format(table), [(*tag, more) for tag, more in tags.items() if more])
                self._run_for_each(_DROP_UNUSED.format(table), [tag for tag, more in tags.items() if more < 0])
            for key, value in values.items():
                own, outdated = stored_keys(key, value)
                self.connection.execute("DELETE FROM kept WHERE name = ?", (json.dumps(outdated),))
                self.connection.execute("REPLACE INTO kept VALUES (?, ?)", (json.dumps(own), value_line(own, value)))

    def rewrite(self) -> None:
        """Write every page anew. A deleted row is overwritten, but a page that it was once moved from may hold it."""
        # In memory, because the service may have nowhere to put a temporary file.
        self.connection.execute("PRAGMA temp_store = MEMORY")
        self.connection.execute("VACUUM")

    def empty_the_log(self) -> bool:
        """Move the log into the database and cut it to nothing. Return False if a reader is in the way."""
        [(is_busy, *_pages)] = self._rows("PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_busy

    def _write_game(self, game: PackedGame, chunks_there: int) -> None:
        first, last = _chunk_ids(game.head.id, chunks_there)
        self.connection.execute("REPLACE INTO heads VALUES (?, ?)", (game.head.id, head_line(game.head)))
        self.connection.execute("DELETE FROM parts WHERE id BETWEEN ? AND ?", (first, last))
        self._run_for_each("INSERT INTO parts VALUES (?, ?)", list(enumerate(game.chunks[chunks_there:], first)))

    def _from_tags(self, query: str, *values: object) -> list[Any]:
        first, second = (self._rows(query.format(table), *values) for table in _TAG_TABLES)
        if first != second:
            raise Damaged("the two tables of tags differ")
        return first

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self.connection.execute(query, values).fetchall()

    def _run_for_each(self, statement: str, rows: list[Any]) -> None:
        if rows:
            self.connection.executemany(statement, rows)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        try:
            self.connection.execute(begin)
            yield
            self.connection.execute("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self.connection.rollback()
            raise


def _chunk_ids(game: int, first: int) -> tuple[int, int]:
    return game * _CHUNKS_A_GAME + first, (game + 1) * _CHUNKS_A_GAME - 1
