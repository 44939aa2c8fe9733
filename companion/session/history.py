"""The stored games. Listing and exporting one needs no rules, so both work for a game that has been uninstalled."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.errors import CompanionError
from companion.games import find_game, known_game, load_faults
from companion.kit.game import AnyGame
from companion.messages import _
from companion.referee.match import Action, AnyMatch, Match, entries_at
from companion.referee.record import format_record
from companion.store import SavedGame, Store


class Played(NamedTuple):
    """A copy of a game, which shares nothing that can change with the box."""

    saved: SavedGame
    actions: list[Action]
    notes: Sequence[str] = ()
    """For its record: when it was played, and in which championship."""

    @property
    def entries(self) -> list[str]:
        return entries_at(self.actions, min(self.saved.cursor, len(self.actions)))

    def record(self) -> str:
        return format_record(self.saved.header, self.entries, self.notes)

    def replayed(self) -> AnyMatch | None:
        """None for a game that does not replay as it was stored. `Table.open` then rescues it, or says why not."""
        if self.saved.cursor <= len(self.actions):
            with suppress(CompanionError):
                return Match(game_of(self.saved), self.saved.header, self.actions, self.saved.cursor)
        return None


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    def on_the_table(self) -> SavedGame | None:
        return self._store.on_the_table()

    def played(self, number: int | None = None) -> Played | None:
        """A game by its id, or the one on the table."""
        saved = self.on_the_table() if number is None else self._store.game(number)
        return Played(saved, self._store.actions(saved.id), self._store.history.notes(saved.id)) if saved else None

    def unfinished_first(self, count: int) -> list[SavedGame]:
        """The newest first of the unfinished games, and then of the finished ones."""
        games = self._store.games(count, unfinished=True)
        if len(games) < count:
            games += [game for game in self._store.games(count + len(games)) if game not in games]
        return games[:count]

    def latest_in(self, series: int) -> SavedGame | None:
        return next(iter(self._store.games(1, series=series)), None)

    def championship(self, game: SavedGame) -> tuple[int, ...]:
        """The wins in the game's championship of whoever has each of its seats, wherever they sat before."""
        past, wins = self._store.history.game(game.id), self._store.history.championship(game.series).wins
        return tuple(wins[person] for person in past.people) if past else (0,) * len(game.header.players)


def game_of(saved: SavedGame) -> AnyGame:
    if reason := why_missing(saved):
        raise CompanionError(reason)
    return find_game(saved.header.game)


def why_missing(saved: SavedGame) -> str:
    """Why a stored game has no rules to be played by. Empty if it has."""
    name = saved.header.game
    if known_game(name):
        return ""
    if name in load_faults():
        text = _("Game {id} is kept, but can't be opened: {game} failed to load ({cause}).")
        return text.format(id=saved.id, game=name, cause=load_faults()[name])
    return _("Game {id} is kept, but can't be opened until {game} is installed again.").format(id=saved.id, game=name)
