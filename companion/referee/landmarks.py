"""Naming a square by what can be seen there, since the squares of a real board have no numbers."""

from collections.abc import Sequence
from itertools import groupby

from companion.referee.track import PLAIN, START
from companion.screens.words import ordinal


def end_of_route(labels: Sequence[str]) -> str:
    """Where a move ends, given what is seen on each square that it enters: "the 2nd ring", "1 past the turbo".

    Empty if the move meets nothing but plain squares.
    """
    marked = [index for index, label in enumerate(labels) if label != PLAIN]
    if not marked:
        return ""
    label = labels[marked[-1]]
    count = labels.count(label)
    landmark = f"the {label}" if count == 1 else f"the {ordinal(count)} {label}"
    past = len(labels) - 1 - marked[-1]
    return f"{past} past {landmark}" if past else landmark


def place(labels: Sequence[str], square: int) -> str:
    """Where a square is on the whole board, counted from the start: "2 past 3rd ring"."""
    mark = next(index for index in range(square, -1, -1) if index == 0 or labels[index] != PLAIN)
    if mark == 0:
        landmark = START
    elif labels.count(labels[mark]) == 1:
        landmark = f"the {labels[mark]}"
    else:
        landmark = f"{ordinal(labels[: mark + 1].count(labels[mark]))} {labels[mark]}"
    return f"{square - mark} past {landmark}" if square > mark else landmark


def read_back(labels: Sequence[str]) -> list[str]:
    """A whole track as one would check it along the board: "start", "3 plain", "ring"."""
    runs = ((label, len(list(run))) for label, run in groupby(labels))
    return [f"{count}\N{NO-BREAK SPACE}{label}" if count > 1 or label == PLAIN else label for label, count in runs]
