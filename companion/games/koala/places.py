"""Koala Kart: naming spaces by what can be seen there."""

from functools import lru_cache

from companion.games.koala.route import Route
from companion.games.koala.rulings import ICONS
from companion.games.koala.state import Board
from companion.referee.landmarks import end_of_route, place
from companion.referee.track import PLAIN, Track


def seen_on(board: Board, space: int) -> str:
    """The icon of a space's trap or symbol, or "plain"."""
    return ICONS.get(board.trap_on(space) or board.track.squares[space], PLAIN)


def name_space(board: Board, space: int) -> str:
    """By the printed symbols alone, which stay where they are: "2 past 3rd ❓"."""
    return place(_printed(board.track), space)


def name_end(board: Board, route: Route) -> str:
    """As seen on the way there: "the 2nd ❓", "1 past the ⚡". Empty if the route is all plain."""
    return end_of_route([seen_on(board, space) for space in route.entered])


@lru_cache(maxsize=2)
def _printed(track: Track) -> tuple[str, ...]:
    return tuple(ICONS.get(square, PLAIN) for square in track.squares)
