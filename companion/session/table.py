"""The game on the table: a match that notes every change in the store."""

from collections.abc import Sequence
from typing import Self

from companion.games import TRACKER
from companion.kit.game import AnyGame
from companion.kit.parser import house_rule_set_by
from companion.messages import _, plural
from companion.referee.match import Action, AnyMatch, Match
from companion.session.history import History, game_of
from companion.store import SavedGame, Store
from companion.vocabulary.dialog import Draft
from companion.vocabulary.refusals import BadHeader, Illegal, Malformed
from companion.vocabulary.track import Track

_LOST = plural(
    "The last move of this game was lost. Catch up from the menu.",
    "The last {count} moves of this game were lost. Catch up from the menu.",
)
_ENTRY_REFUSED = _(
    'Today\'s rules refuse entry {number}, "{entry}". This is a copy up to there. Game {id} is kept whole.'
)
_MOVE_REFUSED = _("Today's rules refuse a move. This is a copy up to there. Game {id} is kept whole.")
_HEADER_REFUSED = _("Game {id} is kept, but today's rules can't start it: {reason}.")


def game_in(store: Store, match: AnyMatch) -> AnyGame:
    """A sheet's record names the tracker. The title, icon, help and house rules are those of the sheet."""
    if match.game.name != TRACKER or "title" not in match.header.settings:
        return match.game
    # Only here, since a starting box would wait for it.
    from companion.games.shelf.games import game_played

    return game_played(store, match.header)


class Table:
    def __init__(self, store: Store, saved: SavedGame, match: AnyMatch, trouble: str = "") -> None:
        self._store = store
        self.saved = saved
        self.match = match
        self.game = match.game = game_in(store, match)
        self.trouble = trouble
        """Why the game did not open as it was stored."""
        if match.settle():
            self._note([match.cursor], ())
        elif trouble:
            self._note([], ())

    @classmethod
    def open(cls, store: Store, saved: SavedGame) -> Self:
        """Raises CompanionError if its game is not installed, or today's rules can't even start it."""
        game, actions = game_of(saved), store.actions(saved.id)
        lost = saved.cursor - len(actions)
        try:
            match = Match(game, saved.header, actions, min(saved.cursor, len(actions)))
            return cls(store, saved, match, _LOST.format(count=lost) if lost > 0 else "")
        except BadHeader as error:
            raise BadHeader(error.key, _HEADER_REFUSED.format(id=saved.id, reason=error)) from error
        except (Illegal, Malformed):
            # Play goes on in a copy, so that the old game still lists and exports whole.
            entries = store.entries(saved)
            match = Match.from_entries(game, saved.header, entries, "copy")
            trouble = _MOVE_REFUSED.format(id=saved.id)
            if refused := entries[len(match.entries) :]:
                trouble = _ENTRY_REFUSED.format(id=saved.id, number=len(match.entries) + 1, entry=refused[0])
            return cls(store, store.add(match), match, trouble)

    @property
    def draft(self) -> Draft:
        return self.saved.draft

    @property
    def moves(self) -> tuple[int, list[Action]]:
        """The cursor and all the actions."""
        return self.match.cursor, self.match.actions

    def set_draft(self, draft: Draft) -> None:
        self._note([], draft)

    def play(self, entries: Sequence[str], take_back: int, source: str) -> None:
        self.match.play(entries, take_back, source)
        self._note([self.match.cursor], ())

    def accepts(self, entry: str) -> bool:
        try:
            self.game.apply(self.match.state, entry)
        except (Illegal, Malformed):
            return False
        return True

    def go_to(self, action: int) -> None:
        self.match.go_to(action)
        self._note([], ())

    def follow_renames(self) -> None:
        if not (saved := self._store.game(self.saved.id)):
            return
        self.saved, self.match.header = saved, saved.header
        if self._store.has_latecomers(saved.id) and (actions := self._store.actions(saved.id)) != self.match.actions:
            self.match = Match(self.game, saved.header, actions, self.match.cursor)

    def house_rules(self) -> dict[str, str]:
        """The recorded options as corrections have left them."""
        values = {each.key: self.match.header.settings.get(each.key, each.default) for each in self.game.setup.options}
        for entry in self.match.entries:
            if rule := house_rule_set_by(entry):
                values.update([rule])
        return {each.key: values[each.key] for each in self.game.setup.options if each.recorded}

    def track(self) -> Track | None:
        """As corrections have left it."""
        return self.game.tracks.current(self.match.state) if self.game.tracks else None

    def championship(self) -> tuple[int, ...]:
        return History(self._store).championship(self.saved)

    def _note(self, changed: Sequence[int], draft: Draft) -> None:
        self.saved = self._store.update(self.saved._replace(draft=draft), self.match, changed)
