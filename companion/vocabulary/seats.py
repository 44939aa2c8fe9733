"""Seats round the table. They count from 1, as in a record."""

from collections.abc import Collection
from enum import StrEnum

from companion.messages import _
from companion.vocabulary.refusals import Illegal, number


class CommonRule(StrEnum):
    """Rules that hold in every game."""

    OVER = "over"
    NOBODY_LEFT = "nobody-left"
    SITS_OUT = "sits-out"
    TOO_LONG = "too-long"
    JOIN = "join"
    DRAW = "draw"
    HIGHEST = "highest"
    NO_SEAT_LEFT = "no-seat-left"


def parse_seat(word: str, seats: int) -> int:
    return number(word, range(1, seats + 1), _("a seat"))


def next_seat(seat: int, seats: int, out: Collection[int] = (), step: int = 1) -> int:
    """Return the next seat that is not sitting `out`: clockwise, or the other way with a `step` of -1."""
    for _step in range(seats):
        seat = (seat - 1 + step) % seats + 1
        if seat not in out:
            break
    return seat


def playing_seat(word: str, seats: int, out: Collection[int]) -> int:
    """Read a seat, and refuse it if its player sits out."""
    seat = parse_seat(word, seats)
    if seat in out:
        raise Illegal(CommonRule.SITS_OUT, seat=seat)
    return seat


def sitting_out(out: frozenset[int], seat: int, leaves: bool, seats: int) -> frozenset[int]:
    """Return who is out once `seat` has left or come back."""
    out = out | {seat} if leaves else out - {seat}
    if len(out) == seats:
        raise Illegal(CommonRule.NOBODY_LEFT)
    return out
