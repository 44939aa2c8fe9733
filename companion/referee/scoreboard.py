"""What a game says about each player, for any screen that shows the scores."""

from typing import NamedTuple


class Effect(NamedTuple):
    mark: str
    """An icon, perhaps with a letter or two, for the scoreboard."""
    words: str


class Bar(NamedTuple):
    colour: str
    value: int
    total: int


class Score(NamedTuple):
    """One player's place on the scoreboard."""

    seat: int
    value: str
    effects: tuple[Effect, ...] = ()
    bars: tuple[Bar, ...] = ()
    detail: str = ""
    """More in words, such as "2 cards", where there is room for it."""
    colours: tuple[str, ...] = ()
