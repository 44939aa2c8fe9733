"""Games and actions as rows of the database, and back. Reading a row checks it."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from companion.referee.header import Header
from companion.referee.match import Action, shared
from companion.store.database import Damaged

Row = tuple[Any, ...]
T = TypeVar("T")
BOX = "box"
"""The kind under which the box keeps its own counters."""
LARGEST_NUMBER = 2**31
"""No id or counter gets this far, unless it is garbled."""


class SavedGame(NamedTuple):
    id: int
    series: int
    """The first game of the championship that it belongs to."""
    started: str
    """By the box's clock, which may be wrong: games are ordered by id."""
    header: Header
    cursor: int = 0
    draft: tuple[str, ...] = ()
    entries: int = 0
    winners: tuple[int, ...] = ()

    def describe(self) -> dict[str, Any]:
        """As JSON, for a list of games."""
        facts = {"id": self.id, "series": self.series, "started": self.started, "game": self.header.game}
        return facts | {"players": list(self.header.players), "entries": self.entries, "winners": list(self.winners)}


def _checking(read: Callable[[Row], T]) -> Callable[[Row], T]:
    @wraps(read)
    def checked(row: Row) -> T:
        try:
            return read(row)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise Damaged(f"a row cannot be read: {error}") from error

    return checked


def _expect(kind: type, *values: object) -> None:
    for value in values:
        if type(value) is not kind or (type(value) is int and not 0 <= value < LARGEST_NUMBER):
            raise ValueError(f"{value!r:.40} is out of place")


def game_row(game: SavedGame) -> Row:
    header = json.dumps({"game": game.header.game, "players": game.header.players, "settings": game.header.settings})
    draft, winners = json.dumps(game.draft), json.dumps(game.winners)
    return (game.id, game.series, game.started, header, game.cursor, draft, game.entries, winners)


@_checking
def read_game(row: Row) -> SavedGame:
    number, series, started, header, cursor, draft, entries, winners = row
    parts = json.loads(header)
    header = Header(parts["game"], tuple(parts["players"]), dict(parts["settings"]))
    draft, winners = tuple(json.loads(draft)), tuple(json.loads(winners))
    _expect(int, number, series, cursor, entries, *winners)
    _expect(str, started, header.game, *header.players, *header.settings.values(), *draft)
    if not all(1 <= seat <= len(header.players) for seat in winners):
        raise ValueError("a winner has no seat")
    return SavedGame(number, series, started, header, cursor, draft, entries, winners)


@_checking
def read_wins(row: Row) -> Counter[int]:
    """From some winners, and how many games they won."""
    winners = json.loads(row[0])
    _expect(int, *winners)
    return Counter(dict.fromkeys(winners, row[1]))


def action_row(game: int, number: int, action: Action) -> Row:
    return (game, number, action.parent, action.source, "\n".join(action.took_back), "\n".join(action.added))


@_checking
def read_action(row: Row) -> Action:
    game, number, parent, source, took_back, added = row
    _expect(int, game, number, parent)
    if not (parent < number and added):
        raise ValueError(f"action {number} leads nowhere")
    _expect(str, source, took_back, added)
    return Action(parent, shared(source), _entries(took_back), _entries(added))


def read_actions(rows: Iterable[Row]) -> list[Action]:
    """A game's actions in order."""
    actions: list[Action] = []
    for row in rows:
        if row[1] != len(actions) + 1:
            raise Damaged(f"action {len(actions) + 1} is missing")
        actions.append(read_action(row))
    return actions


@_checking
def read_kept(row: Row) -> Any:
    kind, name, text = row
    _expect(str, kind, name, text)
    value = json.loads(text)
    if kind == BOX:
        _expect(int, value)
    return value


@_checking
def read_number(row: Row) -> int:
    """0 for none."""
    number: int = row[0] or 0
    _expect(int, number)
    return number


def _entries(text: str) -> tuple[str, ...]:
    return tuple(map(shared, text.split("\n"))) if text != "" else ()


def put_statement(table: str, row: Row) -> str:
    return f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})"
