"""The game itself: its question, and the win."""

from functools import partial

from companion.box.asking import question_screen
from companion.box.desk import Desk
from companion.box.scene import Item, Scene, scene
from companion.box.table import Table
from companion.box.widgets import Text, read, tell
from companion.referee.dialog import Answer
from companion.referee.hindsight import last_name
from companion.referee.match import Match
from companion.screens.model import Layout, Screen, Side
from companion.screens.words import Icon, who
from companion.store import SavedGame


def play_page(desk: Desk) -> Scene:
    table = desk.at_table()
    if table.match.state.winners:
        return _win_page(desk, table)
    question = table.game.dialog.ask(desk.view())
    screen = question_screen(table.game, table.match.state, question, desk.names)
    return Scene(screen, tuple(partial(_answer, desk, answer) for answer in question.answers), partial(_back, desk))


def resume(desk: Desk, saved: SavedGame) -> None:
    """Put a stored game on the table, and say where it had got to."""
    table = Table.open(desk.store, saved)
    desk.sit_down(table)
    if table.draft and not _has_page(desk):
        table.set_draft(())
    if table.trouble:
        tell(desk, f"{Icon.WARNING} Old game", table.trouble)
    elif table.match.cursor and not table.draft:
        # A half-entered answer is on the screen already.
        desk.reminder = f"Last: {last_name(table.match)}"


def _has_page(desk: Desk) -> bool:
    """A draft's words are its dialog's own, and one that another version saved may mean nothing now."""
    try:
        return bool(desk.at_table().game.dialog.ask(desk.view()).answers)
    except (ValueError, LookupError):
        return False


def _answer(desk: Desk, answer: Answer) -> None:
    table = desk.at_table()

    def go_ahead() -> None:
        desk.go_to_game()
        if answer.entries:
            desk.enter(answer.entries, answer.take_back)
        else:
            table.set_draft(answer.draft)

    if answer.warning is None:
        go_ahead()
        return
    desk.refusal, desk.sound = answer.warning, "refusal"
    ending = [Item("go ahead", go_ahead, Side.A), Item("no", desk.close, Side.LEFT)]
    read(desk, [Text(f"{Icon.WARNING} Sure?", answer.warning.text)], ending)


def _back(desk: Desk) -> None:
    table = desk.at_table()
    if table.draft:
        table.set_draft(table.draft[:-1])
    elif table.match.cursor:
        desk.undo()
    elif table.match.actions:
        desk.notice = "This is the start"
    else:
        _leave_unplayed(desk, table)


def _leave_unplayed(desk: Desk, table: Table) -> None:
    """A game that nobody has moved in was begun by mistake. If it was a rematch, go back to the win before it."""
    desk.erase_game()
    for before in desk.store.games(1, series=table.saved.series):
        resume(desk, before)


def _win_page(desk: Desk, table: Table) -> Scene:
    winners = table.match.state.winners
    series = sorted(enumerate(table.championship(), 1), key=lambda each: -each[1])
    screen = Screen(
        Layout.WIN,
        " & ".join(map(who, winners)) if len(winners) < 4 else f"{len(winners)} players",
        "wins!" if len(winners) == 1 else "win!",
        prompt="Games won: " + ", ".join(f"{who(seat)}\N{NO-BREAK SPACE}{wins}" for seat, wins in series if wins),
        scores=table.game.dialog.scores(table.match.state),
        beat=desk.beats,
        names=desk.names,
    )
    items = [Item("play again", partial(rematch, desk), Side.A), Item("home", desk.go_home, Side.LEFT)]
    return scene(screen, items, partial(_back, desk))


def rematch(desk: Desk) -> None:
    table = desk.at_table()
    desk.begin(Match(table.game, table.next_header()), table.saved.series)
