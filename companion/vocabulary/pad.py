"""The pad: the five controls that choose an answer at once, and what can be put on them."""

from dataclasses import dataclass, field
from enum import StrEnum


class Side(StrEnum):
    """Where an answer is drawn, and so the control that chooses it."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"
    A = "a"


STICKERS = {"red": Side.UP, "green": Side.RIGHT, "yellow": Side.DOWN, "blue": Side.LEFT}
"""The coloured stickers round the stick."""
DIRECTIONS = (Side.UP, Side.RIGHT, Side.DOWN, Side.LEFT)


@dataclass(frozen=True)
class Choice:
    label: str
    side: Side | None = None
    """None in a list."""
    note: str = ""
    """At the right of a list's row. On the pad, two lines under left or right, if up and down are free."""
    colour: str = ""
    """A CSS colour name, for a screen that has colours."""
    repeats: bool = field(default=False, kw_only=True)
    """Holding its direction chooses it again and again, as on a dial."""
    cells: tuple[str, ...] = field(default=(), kw_only=True)
    """In a list whose screen has `columns`, what the row holds under each."""
