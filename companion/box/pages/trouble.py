"""What the table sees when something is refused, or goes wrong."""

import logging

from companion.box.announcer import announce
from companion.box.desk import Desk
from companion.box.scene import Item, scene
from companion.box.widgets import Text, read
from companion.errors import REPORT_BUG, CompanionError, where_raised
from companion.messages import _, forms, pgettext
from companion.screens.model import Layout, Screen
from companion.session.speech import REFUSED
from companion.vocabulary.pad import Side
from companion.vocabulary.refusals import Illegal

log = logging.getLogger(__name__)


def refuse(desk: Desk, error: CompanionError) -> None:
    """Show and sound a refusal, with its ruling if a rule of the game is the cause."""
    text: str = forms("{error}").format(error=error)
    source = ""
    if isinstance(error, Illegal) and desk.session.table:
        desk.outbox.refusal = desk.session.table.game.explain(error)
        text, source = desk.outbox.refusal.text, desk.session.table.game.ruling(error.rule).source.label
        announce(desk, REFUSED, text)
    desk.outbox.sound = "refusal"
    read(desk, [Text(_("🛑 No"), text, source)])


def after_a_bug(desk: Desk, error: Exception) -> None:
    """Leave the page that failed for one that needs nothing of any game, with the home screen under it."""
    log.error("%s: %r at %s", REPORT_BUG, error, where_raised(error))
    table = desk.session.table if desk.session.playing else None
    desk.outbox.notice = desk.outbox.reminder = ""
    desk.go_home()

    def step_back() -> None:
        # This avoids `Session.undo`, which asks the game to name the move: that may be the very code that fails.
        if table and table.draft:
            table.set_draft(())
        elif table and table.match.last_action:
            table.go_to(table.match.last_action.parent)
        desk.go_to_game()

    items = [Item("home", pgettext("the first screen", "home"), desk.go_home, Side.A)]
    if table:
        items.append(Item("undo", _("undo"), step_back, Side.LEFT))
    screen = Screen(Layout.TEXT, _("⚠ Oops"), prompt=_("The box made a mistake. Your game is safe."))
    desk.pages.show(lambda: scene(screen, items))
