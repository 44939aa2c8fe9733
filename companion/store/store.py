"""Games, and what the menu remembers.

Changes gather in memory until `flush` makes them durable, and reading sees them at once. So the box works
the same while the disk refuses, and everything is saved when it can be.
"""

import json
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from companion.referee.match import Action, AnyMatch, entries_at
from companion.store import rows
from companion.store.database import FAULTS, StoreError
from companion.store.disk import Disk
from companion.store.rows import BOX, LARGEST_NUMBER, Row, SavedGame


class Store:
    """For one thread. Only whoever holds the folder's lock `repairs` it, or changes its games."""

    def __init__(self, folder: Path, *, writes: bool = False, repairs: bool = False) -> None:
        self._disk = Disk(folder, writes=writes, repairs=repairs)
        self.fault: str | None = None
        """Why the last flush failed."""
        # None marks something that is to be deleted.
        self._games: dict[int, SavedGame | None] = {}
        self._actions: dict[tuple[int, int], Action] = {}
        self._kept: dict[tuple[str, str], str | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._disk.close()

    @property
    def rescues(self) -> int:
        return self._disk.rescues

    def game(self, number: int) -> SavedGame | None:
        if number in self._games or not 0 < number < LARGEST_NUMBER:
            return self._games.get(number)
        found = self._disk.read("SELECT * FROM games WHERE id = ?", (number,), _read_games)
        return found[0] if found else None

    def games(self, limit: int = -1, *, series: int | None = None, unfinished: bool = False) -> list[SavedGame]:
        """The newest first."""
        # A championship's games all come after its first, which spares a look at the older ones.
        query = "SELECT * FROM games WHERE id >= ? AND series = coalesce(?, series) AND (NOT ? OR winners = '[]')"
        most = limit if limit < 0 else limit + len(self._games)
        stored = self._disk.read(
            f"{query} ORDER BY id DESC LIMIT ?", (series or 0, series, unfinished, most), _read_games
        )
        merged = {game.id: game for game in stored} | self._games
        games = [game for _, game in sorted(merged.items(), reverse=True) if game and series in (None, game.series)]
        return [game for game in games if not (unfinished and game.winners)][: None if limit < 0 else limit]

    def wins(self, series: int) -> Counter[int]:
        """By seat, over a championship. The database counts them, so a long one costs no memory."""
        unsaved = ", ".join(map(str, self._games))
        query = f"SELECT winners, count(*) FROM games WHERE id >= ? AND series = ? AND id NOT IN ({unsaved}) GROUP BY 1"
        wins = self._disk.read(query, (series, series), lambda found: sum(map(rows.read_wins, found), Counter[int]()))
        wins.update(seat for game in self._games.values() if game and game.series == series for seat in game.winners)
        return wins

    def actions(self, game: int) -> list[Action]:
        actions = self._disk.read("SELECT * FROM actions WHERE game = ? ORDER BY number", (game,), rows.read_actions)
        for number in sorted(number for owner, number in self._actions if owner == game):
            if number <= len(actions) + 1:
                actions[number - 1 : number] = [self._actions[game, number]]
        return actions

    def entries(self, game: SavedGame) -> list[str]:
        """Its record, whether or not today's rules accept it."""
        actions = self.actions(game.id)
        return entries_at(actions, min(game.cursor, len(actions)))

    def on_the_table(self) -> SavedGame | None:
        if self.get(BOX, "table") is None and self.rescues:
            # The note of which it was has been lost.
            for newest in self.games(1):
                self.put_on_the_table(newest.id)
        return self.game(self.get(BOX, "table", 0))

    def put_on_the_table(self, game: int) -> None:
        self.put(BOX, "table", game)

    def add(self, match: AnyMatch, series: int | None = None) -> SavedGame:
        """A new game, under an id that no other has had."""
        # The counter could have been lost to damage, and so could a game's row while its actions stay.
        last_ids = ("SELECT max(id) FROM games", "SELECT max(game) FROM actions")
        used = [self._disk.read(query, (), _read_number) for query in last_ids]
        number = max(*used, *self._games, int(self.get(BOX, "last-game", 0))) + 1
        self.put(BOX, "last-game", number)
        game = SavedGame(number, series or number, time.strftime("%Y-%m-%d %H:%M"), match.header)
        return self.update(game, match, range(1, len(match.actions) + 1))

    def update(self, game: SavedGame, match: AnyMatch, changed: Iterable[int] = ()) -> SavedGame:
        """Note where the match now stands, and the actions that are new or `changed`."""
        game = game._replace(cursor=match.cursor, entries=len(match.entries), winners=match.state.winners)
        self._games[game.id] = game
        self._actions.update({(game.id, number): match.actions[number - 1] for number in changed})
        return game

    def erase(self, game: int) -> None:
        self._games[game] = None
        self._actions = {key: action for key, action in self._actions.items() if key[0] != game}

    def get(self, kind: str, name: str, default: Any = None) -> Any:
        if (kind, name) in self._kept:
            text = self._kept[kind, name]
            return default if text is None else json.loads(text)
        found = self._disk.read("SELECT * FROM kept WHERE kind = ? AND name = ?", (kind, name), _read_kept)
        return found.get(name, default)

    def all_of(self, kind: str) -> dict[str, Any]:
        values = self._disk.read("SELECT * FROM kept WHERE kind = ?", (kind,), _read_kept)
        values |= {name: self.get(kind, name) for own, name in self._kept if own == kind}
        return {name: value for name, value in sorted(values.items()) if value is not None}

    def put(self, kind: str, name: str, value: Any) -> None:
        """Keep anything that JSON can hold. None forgets it."""
        # What can't be written is refused here: left waiting, it would fail every flush from now on.
        f"{kind}{name}".encode()
        self._kept[kind, name] = None if value is None else json.dumps(value)

    def flush(self) -> None:
        """Make every change durable, in one transaction. If the disk refuses, `fault` says why, and they wait."""
        if not (self._games or self._actions or self._kept):
            return
        try:
            self._disk.write(list(self._statements()))
        except (*FAULTS, StoreError) as error:
            self.fault = getattr(error, "strerror", None) or str(error)
        else:
            self.fault = None
            self._games, self._actions, self._kept = {}, {}, {}

    def flush_or_fail(self) -> None:
        """For a command, which can't wait for the disk."""
        self.flush()
        if self.fault:
            raise StoreError(f"{self._disk.path} cannot be saved: {self.fault}")

    def _statements(self) -> Iterable[tuple[str, Row]]:
        def put(table: str, row: Row) -> tuple[str, Row]:
            return rows.put_statement(table, row), row

        for number, game in self._games.items():
            if game:
                yield put("games", rows.game_row(game))
            else:
                yield "DELETE FROM games WHERE id = ?", (number,)
                yield "DELETE FROM actions WHERE game = ?", (number,)
        for key, action in self._actions.items():
            yield put("actions", rows.action_row(*key, action))
        for names, value in self._kept.items():
            if value is None:
                yield "DELETE FROM kept WHERE kind = ? AND name = ?", names
            else:
                yield put("kept", (*names, value))


def _read_games(found: Iterable[Row]) -> list[SavedGame]:
    return [rows.read_game(row) for row in found]


def _read_number(found: Iterable[Row]) -> int:
    return max(map(rows.read_number, found))


def _read_kept(found: Iterable[Row]) -> dict[str, Any]:
    return {row[1]: rows.read_kept(row) for row in found}
