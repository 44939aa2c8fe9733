"""A database of version 1, read as if it were of version 2. Nothing here writes.

Its rows carry no check, so each is looked at for sense, and one that has none costs only itself. The ids of games
and people are made from what the file holds, so they are the same before, during and after the migration.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any

from companion.referee.match import Action, entries_at
from companion.store.durable.database import FAULTS
from companion.store.durable.lines import short_hash
from companion.store.durable.packed import LARGEST_NUMBER, Head, PackedGame
from companion.store.durable.values import BOX, PERSON, STORE, Key, Value, Values
from companion.store.person import new_person
from companion.store.results import fingerprint
from companion.vocabulary.header import Header

COLUMNS = "id series started header cursor draft entries winners"
"""The columns of its table of games."""
_NONSENSE = (*FAULTS, ValueError, TypeError, KeyError, AttributeError, RecursionError)
# An id this far past the one before it is garbled, and counting up to it would never end.
_WIDEST_GAP = 100_000


class Version1:
    """A database of version 1, with the methods by which a `Database` is read."""

    def __init__(self, connection: sqlite3.Connection, on_damage: Callable[[Exception], None]) -> None:
        self.connection = connection
        self._on_damage = on_damage
        connection.text_factory = str

    def values(self) -> Values:
        """Return its values, with a person for each remembered name and each player."""
        last, games, players = self._survey
        stored: dict[Key, Any] = dict(self._each("SELECT kind, name, value FROM kept", _read_value))
        counted = stored.get((BOX, "last-game"), 0)
        stored[BOX, "last-game"] = counted if last <= counted <= last + _WIDEST_GAP else last
        stored[STORE, "games"] = games
        remembered = stored.get(("pref", "players"))
        remembered = [name for name in remembered if isinstance(name, str)] if isinstance(remembered, list) else []
        names: dict[str, str] = {}
        for name in (*remembered, *players):
            names.setdefault(_person_id(name), name)
        for place, (person, name) in enumerate(names.items()):
            stored[PERSON, person] = new_person(name, place, added=name in remembered)
        return {key: Value(0, json.dumps(value)) for key, value in stored.items()}

    def last_id(self) -> int:
        return self._survey[0]

    def head(self, game: int) -> Head | None:
        """Return a game's head, without the facts that only its actions can give."""
        heads = self._each("SELECT * FROM games WHERE id = ?", self._read_head, game)
        return next((head for head in heads if head.id == game), None)

    def game(self, game: int) -> PackedGame | None:
        if not (head := self.head(game)):
            return None
        actions: list[Action] = []
        query = "SELECT number, parent, source, took_back, added FROM actions WHERE game = ? ORDER BY number"
        for number, action in self._each(query, _read_action, game):
            if number == len(actions) + 1:
                actions.append(action)
        if head.cursor > len(actions):
            self._on_damage(ValueError(f"game {game} has lost actions"))
        elif head.over:
            header = Header(head.game, head.players, head.settings)
            head = head._replace(fingerprint=fingerprint(header, entries_at(actions, head.cursor)))
        return PackedGame(head).with_actions(actions)

    @cached_property
    def _survey(self) -> tuple[int, int, list[str]]:
        """The last id, how many games there are, and their players, each as last spelt."""
        last, games, players = 0, 0, {}
        for number, header in self._each("SELECT id, header FROM games", lambda n, text: (n, _read_header(text))):
            if number <= last + _WIDEST_GAP:
                last, games = max(last, number), games + 1
                players.update({name.casefold(): name for name in header.players})
        return last, games, list(players.values())

    def _read_head(self, *row: Any) -> Head:
        number, series, started, text, cursor, draft, entries, winners = row
        header, draft, winners = _read_header(text), tuple(json.loads(draft)), tuple(json.loads(winners))
        _expect(int, number, series, cursor, entries, *winners)
        _expect(str, started, *draft)
        if not all(1 <= seat <= len(header.players) for seat in winners):
            raise ValueError("a winner has no seat")
        return Head(
            number,
            revision=0,
            uid=short_hash([number, started, text]),
            series=series,
            championship=short_hash([series, self._started(series)]),
            started=started,
            game=header.game,
            players=header.players,
            settings=header.settings,
            people=tuple(map(_person_id, header.players)),
            cursor=cursor,
            draft=draft,
            entries=entries,
            winners=winners,
            over=bool(winners),
        )

    def _started(self, game: int) -> list[str]:
        return list(self._each("SELECT started, header FROM games WHERE id = ?", "{} {}".format, game))

    def _each(self, query: str, read: Callable[..., Any], *values: object) -> Iterator[Any]:
        """Yield `read` of each row that makes sense, as far as SQLite gets."""
        try:
            for row in self.connection.execute(query, values):
                try:
                    yield read(*row)
                except _NONSENSE as error:
                    self._on_damage(error)
        except FAULTS as error:
            self._on_damage(error)


@lru_cache(maxsize=64)
def _person_id(name: str) -> str:
    return short_hash(name.casefold())


@lru_cache(maxsize=64)
def _read_header(text: str) -> Header:
    facts = json.loads(text)
    header = Header(facts["game"], tuple(facts["players"]), dict(facts["settings"]))
    _expect(str, header.game, *header.players, *header.settings.values())
    return header


def _read_action(number: int, parent: int, source: str, took_back: str, added: str) -> tuple[int, Action]:
    if not (isinstance(parent, int) and 0 <= parent < number and isinstance(source, str) and added):
        raise ValueError(f"action {number} leads nowhere")
    return number, Action(parent, source, tuple(took_back.split("\n")) if took_back else (), tuple(added.split("\n")))


def _read_value(kind: str, name: str, text: str) -> tuple[Key, Any]:
    _expect(str, kind, name, text)
    value = json.loads(text)
    if kind == BOX:
        _expect(int, value)
    return (kind, name), value


def _expect(kind: type, *values: object) -> None:
    for value in values:
        if type(value) is not kind or (type(value) is int and not 0 <= value < LARGEST_NUMBER):
            raise ValueError(f"{value!r:.40} is out of place")
