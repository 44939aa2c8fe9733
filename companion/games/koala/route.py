"""Koala Kart: counting along a track. Where a drive leads, and who is in range."""

from typing import NamedTuple

from companion.games.koala.state import FENCE, RANGE, THORNS, Board, KoalaState, Ramp
from companion.referee.track import PLAIN, START


class Route(NamedTuple):
    entered: tuple[int, ...]
    """The spaces driven onto. The kart stops on the last."""
    lines: int
    stop: str
    """The entry that ends the drive."""
    ramps: tuple[Ramp, ...]
    """What one more ramp could jump, in the order it is met."""


def route_of(state: KoalaState, board: Board) -> Route:
    """The drive that has been rolled for, with the ramps declared so far."""
    length, way = board.length, -1 if state.now.backwards else 1
    bridges = [bridge[::way] for bridge in board.track.bridges]
    traps = dict(board.laid)
    declared = list(board.drive.ramps)
    entered: list[int] = []
    open_to_ramps: list[Ramp] = []
    # `at` goes on counting past the line, so that it tells how often the line was crossed.
    at = board.place(state.turn)
    for _ in range(board.drive.steps):
        from_here = [bridge for bridge in bridges if bridge[0] == at % length]
        if declared and declared[0] in from_here:
            near, far = declared.pop(0)
            at += far - near
        else:
            if not declared:
                open_to_ramps += from_here
            at += way
            while declared and declared[0] == (at % length,):
                declared.pop(0)
                at += way
            if not declared:
                open_to_ramps.append((at % length,))
        entered.append(at % length)
        if traps.get(at % length) in (FENCE, THORNS):
            break
    return Route(tuple(entered), abs(at // length), _stop(board, at % length), tuple(dict.fromkeys(open_to_ramps)))


def ramp_entry(ramp: Ramp) -> str:
    return f"ramp {'-'.join(map(str, ramp))}"


def gap(board: Board, seat: int, other: int) -> int | None:
    """How far `other` is ahead of `seat` on the main road, or behind if below 0. None when out of range."""
    ahead = (board.place(other) - board.place(seat)) % board.length
    if ahead <= RANGE:
        return ahead
    return ahead - board.length if board.length - ahead <= RANGE else None


def crossing(board: Board, seat: int, spaces: int) -> int:
    """What moving a kart by so many spaces does to its lap count."""
    return (board.place(seat) + spaces) // board.length


def free_spaces(board: Board) -> list[int]:
    """Where a trap may be left now, the last space driven onto first."""
    taken = dict(board.laid)
    return [space for space in dict.fromkeys(reversed(board.driven)) if space not in taken]


def race_order(state: KoalaState, board: Board) -> dict[int, int]:
    """Each seat's place in the race, the leader first. Karts that are level share a place."""
    progress = {seat: (driver.laps, board.place(seat)) for seat, driver in enumerate(state.drivers, 1)}
    places = {seat: 1 + sum(other > own for other in progress.values()) for seat, own in progress.items()}
    return dict(sorted(places.items(), key=lambda item: item[1]))


def _stop(board: Board, space: int) -> str:
    if trap := board.trap_on(space):
        return f"hit {trap}"
    symbol = board.track.squares[space]
    return f"land {PLAIN if symbol == START else symbol}"
