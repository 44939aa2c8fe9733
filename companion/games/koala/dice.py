"""Koala Kart: a throw, from the buttons or from the reader."""

import re
from collections.abc import Sequence

from companion.games.koala.fixes import Koala
from companion.games.koala.rules import MULTIPLIERS, TOTALS
from companion.kit import Answer, Question, View, _, page_link
from companion.vocabulary.pad import DIRECTIONS, Side

_ROW = (Side.LEFT, Side.UP, Side.DOWN)
_HALVES = {"low": (1, 2, 3), "high": (4, 5, 6)}
_FIVE_SIX = "five-six"
_FACE = re.compile("(?P<number>[1-6])|[x×*](?P<before>[1-3])|(?P<after>[1-3])[x×]|stop")


def stop_answer(game: Koala) -> Answer:
    """Return the answer STOP, which has the same side on every page."""
    return game.entry(game.roll_stop).answer(_("🛑 STOP"), Side.RIGHT)


def read_dice(view: View[Koala], faces: tuple[str, ...]) -> tuple[str, ...]:
    """Return the entry for the reader's faces, or none if they don't fit."""
    game, found = view.state, [face for word in faces if (face := _FACE.fullmatch(word.lower()))]
    if not game.may_roll or len(found) != len(faces) or len(faces) > 2:
        return ()
    if any(face[0] == "stop" for face in found):
        return (game.entry(game.roll_stop),)
    numbers = [int(face["number"]) for face in found if face["number"]]
    multipliers = [int(face["before"] or face["after"]) for face in found if not face["number"]]
    if len(found) != 2 or not numbers or (game.adds_dice and multipliers):
        return ()
    # Unmarked faces may come in either order, since the distance is the same.
    throw = (*numbers, *multipliers)
    if not multipliers and throw not in game.throws():
        throw = throw[::-1]
    return (game.entry(game.roll, *throw),) if throw in game.throws() else ()


def read_total(view: View[Koala], total: int) -> tuple[str, ...]:
    """Return the entry for a reader's sum of both dice, or none unless the dice are added."""
    game = view.state
    return (game.entry(game.total, total),) if game.may_roll and game.adds_dice and total in TOTALS else ()


def first_die(view: View[Koala]) -> Question:
    """Ask for the first die. Three multipliers, or a die's two halves, leave sides free for STOP and "more"."""
    if not view.state.adds_dice:
        return Question(_faces(view, MULTIPLIERS, "×"), _("Throw the dice"))
    sides = zip(_HALVES.items(), (Side.UP, Side.DOWN), strict=True)
    halves = (page_link(view, word, " ".join(map(str, half)), side, folded=True) for (word, half), side in sides)
    return Question((*halves, stop_answer(view.state)), _("First die?"))


def rest_of_throw(view: View[Koala], words: list[str]) -> Question | None:
    """Ask for what is still unknown of a throw, or return None if `words` no longer fit the game.

    The die that is known is among the words: "×2" if the dice are multiplied, and "+2" if they are added.
    """
    game, known = view.state, next((word for word in words if word[1:].isdigit()), "")
    is_adding = not known.startswith("×")
    if not game.may_roll or is_adding != game.adds_dice:
        return None
    if not known:
        return Question(_faces(view, _HALVES[words[-1]], "+"), _("First die?")) if words[-1] in _HALVES else None

    def face(number: int, side: Side) -> Answer:
        throw = (int(known[1:]), number) if game.adds_dice else (number, int(known[1:]))
        return game.entry(game.roll, *throw).answer(str(number), side)

    prompt = _("{die}. The other die?").format(die=known.lstrip("+"))
    if words[-1] == _FIVE_SIX:
        return Question((face(5, Side.LEFT), face(6, Side.UP), stop_answer(game)), prompt)
    faces = (face(number, side) for number, side in enumerate(DIRECTIONS, 1))
    return Question((*faces, page_link(view, _FIVE_SIX, "5, 6, 🛑", Side.A, folded=True)), prompt)


def _faces(view: View[Koala], numbers: Sequence[int], sign: str) -> tuple[Answer, ...]:
    words = zip((f"{sign}{number}" for number in numbers), _ROW, strict=True)
    # A phone has room for three multipliers by six faces, but not for six by six.
    links = (page_link(view, word, word.lstrip("+"), side, folded=sign == "×", heading=word) for word, side in words)
    return (*links, stop_answer(view.state))
