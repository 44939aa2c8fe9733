"""Sonic Super Team: what a track is made of, and how to find a square on it."""

from companion.games.sonic.state import (
    BONUS,
    COLOUR_OF,
    FINISH,
    HOME,
    LOOP,
    PLAIN,
    RING,
    SPIKES,
    SonicState,
    Squares,
)
from companion.referee.track import START, Piece, SquareKind, Track, TrackRules

KINDS = (
    SquareKind(PLAIN, "plain", "⬜", "white"),
    SquareKind(BONUS, "bonus", "🌟", "deepskyblue"),
    SquareKind(RING, "ring", "⭕", "gold"),
    SquareKind(SPIKES, "spikes", "🔺", "tomato"),
    SquareKind(LOOP, "loop", "➰", "mediumseagreen"),
    SquareKind("ring/spikes", "ring/spikes", "🔶", "orange"),
    SquareKind("ring/plain", "ring/plain", "🌓", "khaki"),
    SquareKind("spikes/plain", "spikes/plain", "🔷", "pink"),
)

# Our own design, and no published board.
_PRACTICE = """
    start plain plain bonus plain ring plain plain spikes plain
    bonus ring/plain plain loop loop plain plain ring/spikes plain bonus
    plain spikes plain plain ring plain spikes/plain bonus plain plain
    loop loop plain ring plain plain spikes bonus plain ring/spikes
    plain plain ring plain bonus plain loop loop plain spikes
    plain ring/plain plain bonus plain spikes/plain plain spikes plain plain
"""


def landings(track: Squares, square: int) -> list[str]:
    """What a figure that stops on `square` may stand on: one kind, or either side of a double."""
    if square >= len(track):
        return [FINISH]
    return [PLAIN] if track[square] == START else track[square].split("/")


def next_ahead(track: Squares, square: int, kind: str) -> int | None:
    """The nearest square ahead that is of this kind, or has such a side."""
    return next((ahead for ahead in range(square + 1, len(track)) if kind in landings(track, ahead)), None)


def ordinary_behind(track: Squares, square: int) -> int:
    return next((behind for behind in range(square - 1, 0, -1) if PLAIN in landings(track, behind)), 0)


def fault(track: Track) -> str | None:
    last_ordinary = ordinary_behind(track.squares, len(track.squares))
    if LOOP in track.squares[last_ordinary:]:
        square = track.squares.index(LOOP, last_ordinary)
        return f"square {square} is a loop with no way out: it needs a plain square somewhere ahead"
    return None


def race_order(state: SonicState) -> list[str]:
    return sorted(state.figures, key=lambda figure: (state.spot(figure).on != HOME, -state.spot(figure).square))


def pieces(state: SonicState) -> list[Piece]:
    """The figures that are still on the track."""
    return [
        Piece(figure.title(), state.spot(figure).square, COLOUR_OF[figure], state.owner(COLOUR_OF[figure]))
        for figure in (state.racing(race_order(state)) if state.track else ())
    ]


TRACKS: TrackRules[SonicState] = TrackRules(
    kinds=KINDS,
    shortest=1,
    is_ring=False,
    has_bridges=False,
    practice=Track(tuple(_PRACTICE.split())),
    current=lambda state: Track(state.track) if state.track else None,
    pieces=pieces,
    fault=fault,
)
