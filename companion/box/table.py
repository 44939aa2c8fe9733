"""The game on the table: a match that notes every change in the store."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from companion.games import find_game
from companion.referee.dialog import Draft
from companion.referee.header import Header
from companion.referee.match import AnyMatch, Match
from companion.referee.refusals import Illegal, Malformed
from companion.store import SavedGame, Store


class Table:
    def __init__(self, store: Store, saved: SavedGame, match: AnyMatch, trouble: str = "") -> None:
        self._store = store
        self.saved = saved
        self.match = match
        self.game = match.game
        self.trouble = trouble
        """Why the game did not open as it was stored."""
        if match.settle():
            self._note([match.cursor], ())
        elif trouble:
            self._note([], ())

    @classmethod
    def begin(cls, store: Store, match: AnyMatch, series: int | None = None, trouble: str = "") -> Self:
        return cls(store, store.add(match, series), match, trouble)

    @classmethod
    def open(cls, store: Store, saved: SavedGame) -> Self:
        """Raises BadHeader if today's rules can't even start it."""
        game, actions = find_game(saved.header.game), store.actions(saved.id)
        if saved.cursor > len(actions):
            lost = f"The last {saved.cursor - len(actions)} moves of this game were lost. Catch up from the menu."
            return cls(store, saved, Match(game, saved.header, actions, len(actions)), lost)
        try:
            return cls(store, saved, Match(game, saved.header, actions, saved.cursor))
        except (Illegal, Malformed):
            # Play goes on in a copy, so that the old game still lists and exports whole.
            entries = store.entries(saved)
            match = Match.from_entries(game, saved.header, entries, "copy")
            where = (
                f'entry {len(match.entries) + 1}, "{entries[len(match.entries)]}"'
                if match.entries != entries
                else "a move"
            )
            trouble = f"Today's rules refuse {where}. This is a copy up to there. Game {saved.id} is kept whole."
            return cls.begin(store, match, trouble=trouble)

    @property
    def draft(self) -> Draft:
        return self.saved.draft

    def set_draft(self, draft: Draft) -> None:
        self._note([], draft)

    def play(self, entries: Sequence[str], take_back: int, source: str) -> None:
        self.match.play(entries, take_back, source)
        self._note([self.match.cursor], ())

    def go_to(self, action: int) -> None:
        self.match.go_to(action)
        self._note([], ())

    def save_again(self) -> None:
        self._note(range(1, len(self.match.actions) + 1), self.draft)

    def house_rules(self) -> dict[str, str]:
        """The recorded options as corrections have left them."""
        values = {each.key: self.match.header.settings.get(each.key, each.default) for each in self.game.setup.options}
        for entry in self.match.entries:
            if entry.startswith("fix rule "):
                _, _, key, values[key] = entry.split(maxsplit=3)
        return {each.key: values[each.key] for each in self.game.setup.options if each.recorded}

    def next_header(self) -> Header:
        """For a rematch: the same players, with the house rules and the track as they stand now."""
        header, rules = self.match.header, self.house_rules()
        settings = {key: value for key, value in header.settings.items() if key not in (*rules, "track", "bridges")}
        track = self.game.tracks.current(self.match.state) if self.game.tracks else None
        return replace(header, settings=settings | self.game.setup.lines(rules) | (track.settings() if track else {}))

    def championship(self) -> tuple[int, ...]:
        """Each seat's wins in this series of rematches."""
        wins = self._store.wins(self.saved.series)
        return tuple(wins[seat] for seat in range(1, len(self.match.header.players) + 1))

    def _note(self, changed: Sequence[int], draft: Draft) -> None:
        self.saved = self._store.update(self.saved._replace(draft=draft), self.match, changed)
