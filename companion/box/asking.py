"""A game's question as a screen."""

from typing import Any

from companion.referee.dialog import Question
from companion.referee.game import AnyGame
from companion.screens.model import Layout, Screen
from companion.screens.words import Names, who


def question_screen(game: AnyGame, state: Any, question: Question, names: Names) -> Screen:
    return Screen(
        Layout.QUESTION,
        title=question.title or who(state.turn),
        tag=question.tag,
        orders=tuple(line.text for line in question.orders),
        prompt=question.prompt,
        choices=question.answers,
        cursor=None if question.on_pad else 0,
        scores=game.dialog.scores(state),
        turn=state.turn,
        names=names,
    )
