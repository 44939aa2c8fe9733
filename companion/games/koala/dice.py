"""Koala Kart: a throw, from the buttons or from the reader."""

import re
from collections.abc import Sequence

from companion.games.koala.late import KoalaView
from companion.games.koala.rules import MULTIPLIERS, STOP
from companion.referee.dialog import Answer, Question
from companion.screens.model import DIRECTIONS, Side
from companion.screens.words import Icon

STOP_LABEL = f"{Icon.STOP} STOP"
STOP_ANSWER = Answer(STOP_LABEL, Side.RIGHT, entries=(STOP,))
"""On the same side wherever it is offered."""
_ROW = (Side.LEFT, Side.UP, Side.DOWN)
_HALVES = {"low": (1, 2, 3), "high": (4, 5, 6)}
_FIVE_SIX = "five-six"
_FACE = re.compile("(?P<number>[1-6])|[x×*](?P<before>[1-3])|(?P<after>[1-3])[x×]|stop")


def dice_due(view: KoalaView) -> int:
    return 2 if view.state.now.may_roll else 0


def read_dice(view: KoalaView, faces: tuple[str, ...]) -> tuple[str, ...]:
    found = [face for word in faces if (face := _FACE.fullmatch(word.lower()))]
    if not dice_due(view) or len(found) != len(faces) or len(faces) > 2:
        return ()
    if any(face[0] == "stop" for face in found):
        return (STOP,)
    numbers = [int(face["number"]) for face in found if face["number"]]
    if view.state.adds_dice:
        return (f"roll {numbers[0]} {numbers[1]}",) if len(numbers) == 2 else ()
    if len(found) != 2 or not numbers:
        return ()
    first, second = *numbers, *(int(face["before"] or face["after"]) for face in found if not face["number"])
    # Unmarked faces may come in either order, since the distance is the same.
    if second not in MULTIPLIERS:
        first, second = second, first
    return (f"roll {first} {second}",) if second in MULTIPLIERS else ()


def first_die(view: KoalaView) -> Question:
    """Three faces, or two halves of six, leave room for STOP and "more"."""
    if view.state.adds_dice:
        sides = zip(_HALVES.items(), (Side.UP, Side.DOWN), strict=True)
        faces = [Answer(" ".join(map(str, half)), side, draft=(*view.draft, word)) for (word, half), side in sides]
        return Question((*faces, STOP_ANSWER), "First die?")
    return Question((*_faces(view, MULTIPLIERS, "×"), STOP_ANSWER), "Throw the dice")


def rest_of_throw(view: KoalaView, words: list[str]) -> Question | None:
    known = [word for word in words if word[1:].isdigit()]
    if not view.state.now.may_roll:
        return None
    if not known:
        half = _HALVES.get(words[-1]) if view.state.adds_dice else None
        return Question((*_faces(view, half, "+"), STOP_ANSWER), "The first die?") if half else None
    sign, other = known[0][0], known[0][1:]
    if (sign == "+") != view.state.adds_dice:
        return None

    def face(number: int, side: Side) -> Answer:
        return Answer(
            str(number), side, entries=(f"roll {other} {number}" if sign == "+" else f"roll {number} {other}",)
        )

    prompt = f"{other if sign == '+' else known[0]}. The other die?"
    if words[-1] == _FIVE_SIX:
        return Question((face(5, Side.LEFT), face(6, Side.UP), STOP_ANSWER), prompt)
    more = Answer(f"5, 6, {Icon.STOP}", Side.A, draft=(*view.draft, _FIVE_SIX))
    return Question((*(face(number, side) for number, side in enumerate(DIRECTIONS, 1)), more), prompt)


def _faces(view: KoalaView, numbers: Sequence[int], sign: str) -> list[Answer]:
    return [
        Answer(f"{sign}{number}".lstrip("+"), side, draft=(*view.draft, f"{sign}{number}"))
        for number, side in zip(numbers, _ROW, strict=True)
    ]
