"""The stored games. Listing and exporting one needs no rules, so both work for a game that has been uninstalled."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.errors import CompanionError
from companion.games import find_game, known_game, load_faults
from companion.kit.game import AnyGame
from companion.messages import _
from companion.referee.match import Action, AnyMatch, Match, entries_at
from companion.referee.record import format_record
from companion.store import Championship, Imported, Page, Person, SavedGame, Store


class Played(NamedTuple):
    """A game with its moves. It shares nothing that can change with the box, so any thread may read it."""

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
        """Replay it. One that doesn't replay as it was stored gives None, and `Table.open` then deals with it."""
        if self.saved.cursor <= len(self.actions):
            with suppress(CompanionError):
                return Match(game_of(self.saved), self.saved.header, self.actions, self.saved.cursor)
        return None


class SavedGames:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._history = store.history

    def get(self, number: int) -> SavedGame | None:
        return self._store.game(number)

    def on_the_table(self) -> SavedGame | None:
        """Return the game that the box opens on."""
        return self._store.on_the_table()

    def all(self) -> Iterator[SavedGame]:
        """Yield every game, the oldest first."""
        return self._history.all()

    def page(self, before: int, size: int) -> Page:
        """Return the newest games whose ids are below `before`, or of all if that is 0."""
        return self._history.page(before, size)

    def unfinished_first(self, count: int) -> list[SavedGame]:
        """Return so many games: the newest of the unfinished, and then of the finished."""
        games = self._store.games(count, unfinished=True)
        if len(games) < count:
            games += [game for game in self._store.games(count + len(games)) if game.over]
        return games[:count]

    def championship(self, game: SavedGame) -> Championship:
        return self._history.championship(game.series)

    def wins(self) -> list[tuple[Person, int]]:
        """Return everyone's wins over all games, the most first."""
        return self._history.wins()

    def played(self, number: int | None = None) -> Played | None:
        """Return a game with its moves: the one with this id, or else the one on the table."""
        saved = self.on_the_table() if number is None else self.get(number)
        return Played(saved, self._store.actions(saved.id), self._history.notes(saved.id)) if saved else None

    def add_record(self, match: AnyMatch, imported: Imported, *, again: bool = False) -> tuple[SavedGame, bool]:
        """Make a record the game that the box opens on. Return that game, and whether the box had it already.

        A second copy of a game is made only if it is wanted `again`.
        """
        known = None if again else self._store.recognise(match, imported)
        saved = known or self._store.add(match, imported=imported)
        self._store.put_on_the_table(saved.id)
        return saved, bool(known)

    def date(self) -> float:
        """Return the time by which games are dated, in seconds since 1970."""
        return self._store.clock.now()

    def set_date(self, now: float | None) -> None:
        """Date games by this time, or with None by the system's clock."""
        self._store.set_date(now)


def game_of(saved: SavedGame) -> AnyGame:
    """Return the rules of a stored game, and refuse if they are not installed."""
    if reason := why_missing(saved):
        raise CompanionError(reason)
    return find_game(saved.header.game)


def why_missing(saved: SavedGame) -> str:
    """Say why a stored game has no rules to be played by, or return nothing if it has."""
    name = saved.header.game
    if known_game(name):
        return ""
    if name in load_faults():
        text = _("Game {id} is kept, but can't be opened: {game} failed to load ({cause}).")
        return text.format(id=saved.id, game=name, cause=load_faults()[name])
    return _("Game {id} is kept, but can't be opened until {game} is installed again.").format(id=saved.id, game=name)
