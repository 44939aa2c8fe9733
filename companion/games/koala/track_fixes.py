"""Koala Kart: corrections to the track and to the karts' places. They see the board alone, so they change no score."""

from collections.abc import Callable

from companion.games.koala.state import SHORTEST_TRACK, SPACES, Board, KoalaState, Rule, Trap
from companion.referee.refusals import Illegal, amount, one_of
from companion.referee.seats import parse_seat
from companion.referee.track import MOST_BRIDGES, MOST_SQUARES, PLAIN, Track

MOST_STEPS = 36
FORMS = (
    *("fix place SEAT SPACE", "fix steps N", "fix space KIND SPACE", "fix insert SPACE", "fix remove SPACE"),
    *("fix bridge A B", "fix no-bridge A B", "fix track off"),
)


def parse(words: list[str], state: KoalaState) -> Callable[[Board], Board | None] | None:
    """What these words do to a board, if they are a correction to one. Bad words are refused even without a track."""
    match words:
        case ["place", seat_word, space_word]:
            seat, space = parse_seat(seat_word, state.seats), amount(space_word)
            return lambda board: board.moved(seat, require_space(board, space))
        case ["steps", count]:
            steps = amount(count)
            return lambda board: _steps(board, steps)
        case ["space", kind_word, space_word]:
            kind, space = one_of(kind_word, SPACES, "a kind of space"), amount(space_word)
            return lambda board: _repaint(board, space, kind)
        case ["insert" | "remove" as change, space_word]:
            space = amount(space_word)
            return lambda board: (_insert if change == "insert" else _remove)(board, space)
        case ["bridge" | "no-bridge" as change, one, other]:
            low, high = sorted((amount(one), amount(other)))
            return lambda board: _bridge(board, (low, high), change == "bridge")
        case ["track", "off"]:
            return lambda board: None
    return None


def require_space(board: Board, space: int) -> int:
    if not 0 <= space < board.length:
        raise Illegal(Rule.OFF_TRACK, last=board.length - 1)
    return space


def _steps(board: Board, steps: int) -> Board:
    """The drive that was rolled for is this long, whatever the dice said."""
    if not 1 <= steps <= MOST_STEPS:
        raise Illegal(Rule.COUNT)
    return board._replace(drive=board.drive._replace(steps=steps)) if board.drive.steps else board


def _repaint(board: Board, space: int, kind: str) -> Board:
    if not require_space(board, space):
        raise Illegal(Rule.TRACK_SHAPE)
    squares = board.track.squares
    return board._replace(track=board.track._replace(squares=(*squares[:space], kind, *squares[space + 1 :])))


def _insert(board: Board, after: int) -> Board:
    squares, new = board.track.squares, require_space(board, after) + 1
    return _renumbered(board, (*squares[:new], PLAIN, *squares[new:]), lambda space: space + (space >= new))


def _remove(board: Board, gone: int) -> Board:
    """What stood on the space now stands on the one before. So does its trap, if there is room."""
    if not require_space(board, gone):
        raise Illegal(Rule.TRACK_SHAPE)
    if board.trap_on(gone - 1):
        board = board.cleared(gone)
    squares = board.track.squares
    return _renumbered(board, (*squares[:gone], *squares[gone + 1 :]), lambda space: space - (space >= gone))


def _renumbered(board: Board, squares: tuple[str, ...], new: Callable[[int], int]) -> Board:
    if not SHORTEST_TRACK <= len(squares) <= MOST_SQUARES:
        raise Illegal(Rule.TRACK_SHAPE)
    bridges = {(new(low), new(high)) for low, high in board.track.bridges if new(low) < new(high)}
    return Board(
        Track(squares, tuple(sorted(bridges))),
        tuple(map(new, board.places)),
        tuple(Trap(new(space), kind) for space, kind in board.laid),
        tuple(map(new, board.driven)),
        board.drive._replace(ramps=tuple(tuple(map(new, ramp)) for ramp in board.drive.ramps)),
    )


def _bridge(board: Board, ends: tuple[int, int], exists: bool) -> Board:
    bridges = {*board.track.bridges, ends} if exists else set(board.track.bridges) - {ends}
    if require_space(board, ends[0]) == require_space(board, ends[1]) or len(bridges) > MOST_BRIDGES:
        raise Illegal(Rule.TRACK_SHAPE)
    return board._replace(track=board.track._replace(bridges=tuple(sorted(bridges))))
