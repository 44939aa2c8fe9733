"""All that the pages share: the store, the game on the table, and the pages that are open."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion.box.prefs import Prefs
from companion.box.scene import Item, OpenPage, Page, Scene
from companion.box.table import Table
from companion.config import Settings
from companion.errors import CompanionError
from companion.referee.dialog import Line, View
from companion.referee.hindsight import last_name
from companion.referee.match import AnyMatch
from companion.screens.words import Icon, Names
from companion.store import Store

_CELEBRATION_BEATS = 6


@dataclass
class Services:
    """What the box can ask of the machine round it."""

    clock: Callable[[], float] = time.monotonic
    switch_off: Callable[[], None] | None = None
    test_pattern: Callable[[], tuple[str, ...]] | None = None
    more_items: Callable[["Desk"], list[Item]] = lambda desk: []
    """Rows for the box's menu from a room above, such as the phone page."""


class Desk:
    def __init__(self, store: Store, settings: Settings, services: Services) -> None:
        self.store = store
        self.settings = settings
        self.services = services
        self.prefs = Prefs(store, settings)
        self.table: Table | None = None
        self.playing = False
        """Under the open pages lies the game, and not the home screen."""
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
        self.beats = 0
        self.turn_changes = 0

    @property
    def names(self) -> Names:
        return Names(self.table.match.header.players if self.table else (), self.prefs.colours)

    @property
    def moment(self) -> tuple[int, int] | None:
        """Changes whenever the game on the table does."""
        return (self.table.saved.id, self.table.match.cursor) if self.table else None

    def at_table(self) -> Table:
        if self.table is None:
            raise CompanionError("No game is on the table.")
        return self.table

    def view(self) -> View[Any]:
        table = self.at_table()
        return replace(table.match.view(), draft=table.draft, prefs=self.prefs.options(table.game))

    def open(self, page: Callable[..., Scene], *arguments: object) -> None:
        self.pages.append(OpenPage(partial(page, self, *arguments)))

    def opener(self, page: Callable[..., Scene], *arguments: object) -> Callable[[], None]:
        return partial(self.open, page, *arguments)

    def show(self, page: Page) -> None:
        self.pages.append(OpenPage(page))

    def close(self) -> None:
        del self.pages[-1:]

    def go_home(self) -> None:
        self.pages, self.playing = [], False

    def go_to_game(self) -> None:
        self.pages, self.playing = [], self.table is not None

    def sit_down(self, table: Table) -> None:
        """Make a game the one on the table. The one before stays in the store."""
        self.table, self.refusal = table, None
        if self.store.on_the_table() != table.saved:
            self.store.put_on_the_table(table.saved.id)
        self.go_to_game()

    def begin(self, match: AnyMatch, series: int | None = None) -> None:
        self.sit_down(Table.begin(self.store, match, series))

    def erase_game(self) -> None:
        self.store.erase(self.at_table().saved.id)
        self.table = None
        self.go_home()

    def enter(self, entries: Sequence[str], take_back: int = 0) -> None:
        """Raises Illegal or Malformed, and then nothing has changed."""
        table = self.at_table()
        turn = table.match.state.turn
        table.play(entries, take_back, self.source)
        self.refusal = None
        if table.match.state.winners:
            self.sound, self.beats = "win", _CELEBRATION_BEATS
            self.go_to_game()
        elif table.match.state.turn != turn:
            self.sound = "turn"
        # After a skip or a late card the same seat may be on turn again.
        self.turn_changes += any(
            step.after.winners or step.before.turn != step.after.turn for step in self.view().fresh
        )

    def undo(self) -> None:
        match = self.at_table().match
        if not match.last_action:
            raise CompanionError("There is nothing to undo.")
        name = last_name(match)
        self.go_to(match.last_action.parent)
        self.notice = f"{Icon.UNDO} Undone: {name}"

    def redo(self) -> None:
        match = self.at_table().match
        if not (action := match.next_action()):
            raise CompanionError("There is nothing to redo.")
        self.go_to(action)
        self.notice = f"{Icon.REDO} Redone: {last_name(match)}"

    def go_to(self, action: int) -> None:
        table = self.at_table()
        turn = table.match.state.turn
        table.go_to(action)
        self.refusal = None
        self.turn_changes += table.match.state.turn != turn
        self.go_to_game()
