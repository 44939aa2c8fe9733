"""What the table sees when something is refused, or goes wrong."""

import logging

from companion.box.desk import Desk
from companion.box.scene import Item, scene
from companion.box.widgets import Text, read
from companion.errors import CompanionError, where_raised
from companion.referee.refusals import Illegal
from companion.screens.model import Layout, Screen, Side
from companion.screens.words import Icon

log = logging.getLogger(__name__)


def refuse(desk: Desk, error: CompanionError) -> None:
    text, source = str(error), ""
    if isinstance(error, Illegal) and desk.table:
        desk.refusal = desk.table.game.explain(error)
        text, source = desk.refusal.text, desk.table.game.ruling(error.rule).source
    desk.sound = "refusal"
    read(desk, [Text(f"{Icon.STOP} No", text[:1].upper() + text[1:], source)])


def after_a_bug(desk: Desk, error: Exception) -> None:
    """Leave the page that failed for one that needs nothing of any game, with the home screen under it."""
    log.error("A bug, please report it with `companion export`: %r at %s", error, where_raised(error))
    table = desk.table if desk.playing else None
    desk.notice = desk.reminder = ""
    desk.go_home()

    def step_back() -> None:
        # Without naming it, since the game's words may be what fails.
        if table and table.draft:
            table.set_draft(())
        elif table and table.match.last_action:
            table.go_to(table.match.last_action.parent)
        desk.go_to_game()

    items = [Item("home", desk.go_home, Side.A)] + [Item("undo", step_back, Side.LEFT)] * bool(table)
    screen = Screen(Layout.TEXT, f"{Icon.WARNING} Oops", prompt="The box made a mistake. Your game is safe.")
    desk.show(lambda: scene(screen, items))
