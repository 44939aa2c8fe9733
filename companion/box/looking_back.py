"""Pages about what has happened: Why?, rewind, and play that was undone."""

from functools import partial

from companion.box.desk import Desk
from companion.box.scene import Item
from companion.box.widgets import Text, menu, read
from companion.referee import hindsight
from companion.referee.commentary import spell_out
from companion.referee.match import lineage
from companion.screens.model import Side
from companion.screens.words import Icon, counted, who

_MOST_ROWS = 40


def why(desk: Desk) -> None:
    game, view = desk.at_table().game, desk.view()
    lines = [desk.refusal] if desk.refusal else []
    lines += () if view.state.winners else game.dialog.ask(view).orders
    lines += (line for step in view.fresh for line in game.dialog.narrate(step))
    texts = [Text("Why?", ruling.text, ruling.source) for ruling in hindsight.reasons(game, lines)]
    read(desk, texts or [Text("Why?", "No rule has been at work since the last entry. Help has them all.")])


def standing(desk: Desk) -> None:
    table = desk.at_table()
    dialog, state = table.game.dialog, table.match.state
    scores = "\n".join(map(spell_out, dialog.scores(state)))
    read(desk, [Text("Scores", scores), Text("On the table", "\n".join(dialog.standing(state)))])


def rewind(desk: Desk) -> None:
    starts = hindsight.turn_starts(desk.at_table().match)[:_MOST_ROWS]
    items = [
        Item(f"{who(start.seat)}'s turn", partial(_ask_to_rewind, desk, start.action), note=f"{back} back")
        for back, start in enumerate(starts, 1)
    ]
    desk.show(lambda: menu(desk, "Rewind to", items))


def bring_back(desk: Desk) -> None:
    """Undo followed by a new entry leaves a line of play that redo no longer leads to."""
    match = desk.at_table().match
    ends = match.branch_ends()[:_MOST_ROWS]
    items = [
        Item(name, partial(desk.go_to, end), note=counted(len(lineage(match.actions, end)), "move"))
        for end, name in zip(ends, hindsight.names_of(match, ends), strict=True)
    ]
    desk.show(lambda: menu(desk, "Bring back, up to", items))


def _ask_to_rewind(desk: Desk, action: int) -> None:
    match = desk.at_table().match
    undone = [number for number in lineage(match.actions, match.cursor) if number > action]
    texts = [Text("This undoes", "\n".join(reversed(hindsight.names_of(match, undone))))]
    if moves := hindsight.to_move_back(match, action):
        texts.insert(0, Text("Put back", "\n".join(moves)))

    def go() -> None:
        desk.go_to(action)
        desk.notice = f"{Icon.UNDO} Back {counted(len(undone), 'move')}"

    read(desk, texts, [Item("rewind", go, Side.A)])
