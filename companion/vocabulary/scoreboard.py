"""What a game says about each player, for any screen that shows the scores."""

from typing import NamedTuple

from companion.messages import _, listed, plural
from companion.messages.words import who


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


def result_in_words(turn: int, winners: tuple[int, ...], *, is_draw: bool = False) -> str:
    """Say whose turn it is, or the result. `turn` is 0 once the game is over."""
    if is_draw:
        return _("A draw")
    if not winners:
        return _("{name}'s turn").format(name=who(turn)) if turn else _("Nobody wins")
    return plural("{names} wins", "{names} win").format(names=listed(map(who, winners)), count=len(winners))
