"""The game itself: its question, and the win."""

from functools import partial

from companion.box.desk import Desk
from companion.box.pages.play.asking import question_screen
from companion.box.pages.play.face import dressed
from companion.box.pages.play.timing import timed
from companion.box.pages.play.unfolded import unfolded_question
from companion.box.pages.play.winning import win_page
from companion.box.pages.widgets import Text, read, tell
from companion.box.scene import Item, Scene
from companion.messages import _
from companion.referee.hindsight import last_name
from companion.referee.match import AnyMatch
from companion.session.speech import ARE_YOU_SURE
from companion.session.table import Table
from companion.store import SavedGame
from companion.vocabulary.dialog import Answer
from companion.vocabulary.pad import Side


def play_page(desk: Desk) -> Scene:
    table = desk.at_table()
    if table.match.is_over:
        return win_page(desk, partial(_back, desk))
    view, back = desk.view(), partial(_back, desk)
    question = table.game.ask(view)
    screen = dressed(desk, question_screen(table.game, table.match.state, question, desk.names))
    leave = None if table.match.actions else partial(_leave_unplayed, desk, table)
    unfolded = partial(unfolded_question, table.game.ask, view, desk.names, partial(_answer, desk), leave)
    acts = tuple(partial(_answer, desk, answer) for answer in question.answers)
    return timed(desk, Scene(screen, acts, back, unfolded=unfolded), back)


def resume(desk: Desk, saved: SavedGame, replayed: AnyMatch | None = None) -> None:
    """Put a stored game on the table, and say where it had got to."""
    table = desk.session.resume(saved, replayed)
    desk.show_game()
    if table.trouble:
        tell(desk, _("⚠ Old game"), table.trouble)
    elif table.match.cursor and not table.draft:
        # With a half-entered answer the screen itself shows where play had got to.
        desk.reminder = _("Last: {move}").format(move=last_name(table.match))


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
    desk.announce(answer.warning.text, ARE_YOU_SURE)
    ending = [Item(_("go ahead"), go_ahead, Side.A), Item(_("no"), desk.close, Side.LEFT)]
    read(desk, [Text(_("⚠ Sure?"), answer.warning.text)], ending)


def _back(desk: Desk) -> None:
    table = desk.at_table()
    if table.draft:
        table.set_draft(table.draft[:-1])
    elif table.match.cursor:
        desk.undo()
    elif table.match.actions:
        desk.notice = _("This is the start")
    else:
        _leave_unplayed(desk, table)


def _leave_unplayed(desk: Desk, table: Table) -> None:
    """A game that nobody has moved in was begun by mistake. If it was a rematch, go back to the win before it."""
    desk.session.discard()
    desk.go_home()
    if before := desk.session.history.latest_in(table.saved.series):
        resume(desk, before)
