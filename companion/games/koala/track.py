"""Koala Kart: what its tracks are made of, what stands on them, and a track to practise on."""

from companion.games.koala.route import race_order
from companion.games.koala.rulings import ICONS
from companion.games.koala.state import BACKWARDS, SHORTEST_TRACK, SURPRISE, TURBO, KoalaState
from companion.referee.track import PLAIN, START, Piece, SquareKind, Track, TrackRules
from companion.screens.words import who

KART_COLOURS = ("crimson", "royalblue", "seagreen", "darkorange", "darkviolet", "teal")
"""Our own, to tell the seats apart where there is colour."""


def ring(length: int, symbols: dict[str, tuple[int, ...]], bridges: tuple[tuple[int, int], ...]) -> Track:
    marked = {space: kind for kind, spaces in symbols.items() for space in spaces}
    return Track((START, *(marked.get(space, PLAIN) for space in range(1, length))), bridges)


PRACTICE = ring(
    48,
    {SURPRISE: (3, 8, 14, 20, 26, 32, 38, 44), TURBO: (6, 17, 29, 41), BACKWARDS: (11, 23, 35)},
    ((19, 27),),
)
"""Our own design, and no published board."""


def _pieces(state: KoalaState) -> list[Piece]:
    if not (board := state.board):
        return []
    karts = [
        Piece(who(seat), board.place(seat), KART_COLOURS[seat - 1], seat, laps_owed=max(0, -state.driver(seat).laps))
        for seat in race_order(state, board)
    ]
    return [*karts, *(Piece(kind, space, "saddlebrown", icon=ICONS[kind]) for space, kind in sorted(board.laid))]


TRACKS: TrackRules[KoalaState] = TrackRules(
    kinds=(
        SquareKind(PLAIN, PLAIN, "", "white"),
        SquareKind(SURPRISE, SURPRISE, ICONS[SURPRISE], "gold"),
        SquareKind(TURBO, TURBO, ICONS[TURBO], "lightgreen"),
        SquareKind(BACKWARDS, BACKWARDS, ICONS[BACKWARDS], "lightcoral"),
    ),
    shortest=SHORTEST_TRACK,
    is_ring=True,
    has_bridges=True,
    practice=PRACTICE,
    current=lambda state: state.board.track if state.board else None,
    pieces=_pieces,
)
