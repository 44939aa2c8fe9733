"""Naming a square by what can be seen there, since the squares of a real board have no numbers."""

from collections.abc import Sequence
from itertools import groupby

from companion.messages import Message, _, forms
from companion.messages.words import ordinal
from companion.vocabulary.track import PLAIN, START_LABEL

_THE = forms(_("the {landmark}"), brief="{landmark}")
_THE_NTH = forms(_("the {nth} {landmark}"), brief=_("{nth} {landmark}"))
_TO = forms(_("to the {landmark}"), brief=_("to {landmark}"))
_TO_NTH = forms(_("to the {nth} {landmark}"), brief=_("to {nth} {landmark}"))
_PAST = forms(_("{steps} past the {landmark}"), brief=_("{steps} past {landmark}"))
_SHORT_PAST_NTH = _("{steps} past {nth} {landmark}")
_PAST_NTH = forms(_("{steps} past the {nth} {landmark}"), brief=_SHORT_PAST_NTH)


def end_of_route(labels: Sequence[str]) -> str:
    """Say where a move ends, given what is seen on each square that it enters: "1 past the turbo".

    The text is empty if the move meets nothing but PLAIN squares.
    """
    return _name_end(labels, _THE, _THE_NTH)


def destination(labels: Sequence[str]) -> str:
    """Say where a move ends, as part of an order: "to the 2nd ring", "1 past the turbo"."""
    return _name_end(labels, _TO, _TO_NTH)


def place(labels: Sequence[str], square: int) -> str:
    """Say where a square is on the whole board, counted from the start: "2 past 3rd ring"."""
    mark = next(index for index in range(square, -1, -1) if index == 0 or labels[index] != PLAIN)
    steps, landmark = square - mark, labels[mark]
    if mark == 0:
        return _("{steps} past start").format(steps=steps) if steps else START_LABEL
    if labels.count(landmark) == 1:
        return (_PAST if steps else _THE).format(steps=steps, landmark=landmark)
    nth = ordinal(labels[: mark + 1].count(landmark))
    short, spoken = (_SHORT_PAST_NTH, _PAST_NTH) if steps else (_("{nth} {landmark}"), _THE_NTH)
    return forms(short, spoken=spoken).format(steps=steps, nth=nth, landmark=landmark)


def read_back(labels: Sequence[str]) -> list[str]:
    """List a whole track as one would check it along the board: "start", "3 plain", "ring"."""
    runs = ((label, len(list(run))) for label, run in groupby(labels))
    return [f"{count}\N{NO-BREAK SPACE}{label}" if count > 1 or label == PLAIN else str(label) for label, count in runs]


def _name_end(labels: Sequence[str], on_first: Message, on_later: Message) -> str:
    marked = [index for index, label in enumerate(labels) if label != PLAIN]
    if not marked:
        return ""
    landmark, steps = labels[marked[-1]], len(labels) - 1 - marked[-1]
    first, later = (_PAST, _PAST_NTH) if steps else (on_first, on_later)
    nth = labels.count(landmark)
    return (first if nth == 1 else later).format(steps=steps, nth=ordinal(nth), landmark=landmark)
