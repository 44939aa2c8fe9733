"""All that the box's pages share: the session, the pages that are open, and what to show or sound next."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any

from companion.box.scene import Act, Item, OpenPage, Page, Scene
from companion.kit.game import AnyGame
from companion.messages import _
from companion.messages.words import Names
from companion.referee.match import READER, AnyMatch
from companion.session import Session
from companion.session.language import choose_language, follow_choice
from companion.session.speech import UNDONE, Speech
from companion.session.table import Table
from companion.session.timekeeper import Timekeeper
from companion.store import Imported, Store
from companion.system.config import Settings
from companion.system.faults import Fault
from companion.system.hotspot import Hotspot
from companion.system.parts_chooser import PartsChooser
from companion.vocabulary.dialog import Line, View
from companion.vocabulary.header import Option

_CELEBRATION_BEATS = 6


@dataclass
class Services:
    """What the box can ask of the machine round it."""

    clock: Callable[[], float] = time.monotonic
    switch_off: Callable[[], None] | None = None
    test_pattern: Callable[[], tuple[str, ...]] | None = None
    more_items: Callable[["Desk"], list[Item]] = lambda desk: []
    """Rows for the box's menu from a package that the box can't import, such as the phone page."""
    random: Random = field(default_factory=Random)
    hotspot: Hotspot | None = None
    chooser: PartsChooser | None = None
    whereabouts: Callable[[], list[str]] = list
    """Lines that say where the box is on the network."""
    faults: list[Fault] = field(default_factory=list)
    """Those that it started with."""


class Desk:
    def __init__(self, store: Store, settings: Settings, services: Services) -> None:
        self.store = store
        self.settings = settings
        self.services = services
        self.session = Session(store, settings)
        self.prefs = self.session.prefs
        follow_choice(self.prefs, settings)
        self.timekeeper = Timekeeper(store, services.clock)
        self.pages: list[OpenPage] = []
        self.menu: OpenPage | None = None
        """The referee's menu, as it was last opened."""
        self.source = "buttons"
        """Where the present input came from."""
        self.notice = ""
        self.reminder = ""
        self.refusal: Line | None = None
        """The last one since the game moved, for "Why?"."""
        self.sound = ""
        self.speech: Speech | None = None
        """The last announcement. `announcements` counts them."""
        self.announcements = 0
        self.sample: Sequence[str] | None = None
        """Sentences for the speaker alone, to try it."""
        self.voice_fault = ""
        self.orders_are_new = False
        """They are still to be carried out, which those from before an undo or a restart are not."""
        self.goodbye_at = -math.inf
        self.backed_at = -math.inf
        """When B was last pressed."""
        self.beats = 0
        self.turn_changes = 0
        self._entered_at: dict[int, float] = {}
        """By action of the game on the table, since it was put there."""
        self._entered_in = 0

    @property
    def table(self) -> Table | None:
        return self.session.table

    @table.setter
    def table(self, table: Table | None) -> None:
        self.session.table = table

    @property
    def playing(self) -> bool:
        """Under the open pages lies the game, and not the home screen."""
        return self.session.playing

    @playing.setter
    def playing(self, playing: bool) -> None:
        self.session.playing = playing

    @property
    def names(self) -> Names:
        return self.session.names

    @property
    def moment(self) -> tuple[int, int] | None:
        """Changes whenever the game on the table does."""
        return (self.table.saved.id, self.table.match.cursor) if self.table else None

    def at_table(self) -> Table:
        return self.session.at_table()

    def view(self) -> View[Any]:
        return self.session.view()

    def catch_up(self) -> bool:
        """As the session does. A restore may have brought a language."""
        if changed := self.session.catch_up():
            follow_choice(self.prefs, self.settings)
        return changed

    def open(self, page: Callable[..., Scene], *arguments: object) -> None:
        self.pages.append(OpenPage(partial(page, self, *arguments)))

    def opener(self, page: Callable[..., Scene], *arguments: object) -> Callable[[], None]:
        return partial(self.open, page, *arguments)

    def show(self, page: Page, on_leaving: Act | None = None) -> None:
        self.pages.append(OpenPage(page, on_leaving=on_leaving))

    def close(self) -> None:
        del self.pages[-1:]

    def close_menu(self) -> None:
        """From however deep. What lay under it stays open."""
        if self.menu in self.pages:
            del self.pages[self.pages.index(self.menu) :]

    def go_home(self) -> None:
        self.pages, self.playing = [], False

    def go_to_game(self) -> None:
        self.pages, self.playing = [], self.table is not None

    def show_game(self) -> None:
        """After the session has put another game on the table, or gone to another moment of it."""
        self.refusal = None
        self.go_to_game()
        self.orders_are_new = bool(self.table and not self.table.match.actions)
        self.say_again()

    def announce(self, *remarks: str, orders: bool = False, turn: bool = False, cut_in: bool = False) -> None:
        if self.table:
            self.announcements += 1
            view = self.view()
            # A half-entered answer is no fact yet. Dice that the reader has seen are, also when they are said again.
            if self.source != READER and not (self.speech and self.speech.view.draft == view.draft):
                view = replace(view, draft=())
            self.speech = Speech(self.table.game, self.names, view, remarks, orders, turn, cut_in)

    def say_again(self, *remarks: str) -> None:
        """The orders and whose turn it is, in place of whatever is being said."""
        if self.playing:
            self.announce(*remarks, orders=self.orders_are_new, turn=True, cut_in=True)

    def set_language(self, language: str) -> None:
        choose_language(self.prefs, language)
        self.say_again()

    def sit_down(self, table: Table) -> None:
        """Make a game the one on the table. The one before stays in the store."""
        self.session.sit_down(table)
        self.show_game()

    def begin(self, match: AnyMatch, series: int | None = None, imported: Imported | None = None) -> None:
        self.session.begin(match, series, imported)
        self.show_game()

    def erase_game(self) -> None:
        self.session.erase()
        self.go_home()

    def enter(self, entries: Sequence[str], take_back: int = 0) -> None:
        """Raises Illegal or Malformed, and then nothing has changed."""
        with self._entering():
            self.session.enter(entries, self.source, take_back)

    def fix(self, *entries: str) -> bool:
        with self._entering():
            return self.session.fix_all(entries, self.source)

    def set_rule(self, game: AnyGame, option: Option, value: str) -> None:
        with self._entering():
            self.session.set_rule(game, option, value, self.source)

    def celebrate(self) -> None:
        """There is no fanfare for a game that nobody has won."""
        has_winners = self.at_table().match.state.winners
        self.sound, self.beats = ("win", _CELEBRATION_BEATS) if has_winners else ("turn", 0)

    def undo(self) -> None:
        with self._rewinding():
            self.notice = _("↶ Undone: {move}").format(move=self.session.undo())
        self.say_again(UNDONE)

    def redo(self) -> None:
        with self._rewinding():
            self.notice = _("↷ Redone: {move}").format(move=self.session.redo())
        self.orders_are_new = True
        self.say_again()

    def go_to(self, action: int) -> None:
        with self._rewinding():
            self.session.rewind(action)

    def seconds_since(self, action: int) -> float | None:
        """None for one from before the box was last started, or the game last resumed."""
        at = self._entered_at.get(action) if self._entered_in == self.at_table().saved.id else None
        return None if at is None else self.services.clock() - at

    def _note_the_time(self) -> None:
        table = self.at_table()
        if self._entered_in != table.saved.id:
            self._entered_in, self._entered_at = table.saved.id, {}
        self._entered_at[table.match.cursor] = self.services.clock()

    @contextmanager
    def _entering(self) -> Iterator[None]:
        """If an entry is made inside, sound the win or the change of turn that it brings."""
        moment, turn = self.moment, self.table and self.table.match.state.turn
        winners = self.table and self.table.match.state.winners
        yield
        if self.moment == moment:
            return
        self._note_the_time()
        view, self.refusal, is_over = self.view(), None, self.at_table().match.is_over
        # A correction of a finished game may leave its winners as they were.
        if is_over and not (winners and winners == view.state.winners):
            self.celebrate()
            self.go_to_game()
        elif view.state.turn != turn:
            self.sound = "turn"
        # After a skip or a late card the same seat may be on turn again.
        turn_is_new = is_over or any(step.before.turn != step.after.turn for step in view.fresh)
        self.turn_changes += turn_is_new
        self.orders_are_new = True
        self.announce(orders=True, turn=turn_is_new or view.state.turn != turn)

    @contextmanager
    def _rewinding(self) -> Iterator[None]:
        match = self.at_table().match
        turn = match.state.turn
        yield
        self.turn_changes += match.state.turn != turn
        self.show_game()
