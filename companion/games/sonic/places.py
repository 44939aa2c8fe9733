"""Sonic Super Team: squares named by what can be seen on the board."""

from functools import lru_cache

from companion.games.sonic.rulings import ICONS
from companion.games.sonic.state import HOME, LOOP, PLAIN, SonicState, Squares
from companion.referee.landmarks import end_of_route, place

_DOUBLE = "double"


@lru_cache(maxsize=4)
def _landmarks(track: Squares) -> Squares:
    """What people would call each square. A loop of several squares is one landmark, at its end."""
    return tuple(
        _DOUBLE if "/" in word else PLAIN if word == following == LOOP else word
        for word, following in zip(track, (*track[1:], ""), strict=True)
    )


def show_kind(word: str) -> str:
    return word if word == PLAIN or word not in ICONS else f"{ICONS[word]} {word}"


def show_square(track: Squares, square: int) -> str:
    """Counted from the start: "2 past 3rd ring"."""
    return place(_landmarks(track), square) if square < len(track) else HOME


def show_route(track: Squares, start: int, end: int) -> str:
    """Counted from where the figure sets off: "To the 2nd ring", "1 past the loop". Empty if all is plain."""
    words = end_of_route(_landmarks(track)[start + 1 : end + 1])
    return f"To {words}" if words.startswith("the") else words


def abridge(route: str) -> str:
    """A route with an icon for its landmark."""
    *words, landmark = route.split() or [""]
    return " ".join([*(word for word in words if word != "the"), ICONS.get(landmark, landmark)])


def show_spot(state: SonicState, figure: str) -> str:
    on, square = state.spot(figure)
    if not state.track or on == HOME:
        return on
    where = show_square(state.track, square)
    return where if on == state.track[square] or (on, square) == (PLAIN, 0) else f"{where}, on {on}"
