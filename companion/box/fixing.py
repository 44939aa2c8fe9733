"""Corrections: one thing at a time, or all of them in a row to catch up."""

from collections.abc import Callable
from functools import partial

from companion.box.desk import Desk
from companion.box.scene import Item, Scene
from companion.box.widgets import Value, edit, menu
from companion.referee.corrections import HEAD_START, SIT_OUT, WINNER
from companion.referee.dialog import Fix

OWN_ROWS = (SIT_OUT, HEAD_START, WINNER)


def fixes(desk: Desk) -> list[Fix]:
    table = desk.at_table()
    return [] if table.match.state.winners else list(table.game.dialog.fixes(table.match.state))


def topics_page(desk: Desk) -> Scene:
    topics = dict.fromkeys(fix.topic for fix in fixes(desk) if fix.topic not in OWN_ROWS)
    return menu(desk, "Fix it now", (Item(topic, partial(open_topic, desk, topic)) for topic in topics))


def open_topic(desk: Desk, topic: str) -> None:
    found = [fix for fix in fixes(desk) if fix.topic == topic]
    if len(found) == 1:
        _edit(desk, found[0], desk.go_to_game)
    else:
        desk.open(_topic_page, topic)


def catch_up(desk: Desk) -> None:
    """A keeps what the box has, so only what has changed takes more than a press."""
    prefixes = [fix.prefix for fix in fixes(desk) if fix.catch_up]

    def ask(at: int) -> None:
        # Each answer may change what the later ones are.
        current = {fix.prefix: fix for fix in fixes(desk)}
        if at == len(prefixes):
            desk.go_to_game()
            desk.notice = "Caught up"
        elif prefixes[at] in current:
            _edit(desk, current[prefixes[at]], partial(ask, at + 1), f"{at + 1}/{len(prefixes)}")
        else:
            ask(at + 1)

    ask(0)


def _topic_page(desk: Desk, topic: str) -> Scene:
    items = (
        Item(fix.label, partial(_edit, desk, fix, desk.go_to_game), note=fix.show(fix.current) if fix.current else "")
        for fix in fixes(desk)
        if fix.topic == topic
    )
    return menu(desk, topic, items)


def _edit(desk: Desk, fix: Fix, then: Callable[[], None], tag: str = "") -> None:
    def done(value: str) -> None:
        # Going back a page finds what was entered there since.
        now = next((each.current for each in fixes(desk) if each.prefix == fix.prefix), fix.current)
        if value != now:
            desk.enter([fix.entry(value)])
        then()

    edit(desk, Value(fix.label, fix.values, fix.current, fix.show, tag=tag), done)
