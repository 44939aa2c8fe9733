"""A board as the family describes it: a row of squares, with bridges where the game has them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from companion.referee.header import Header
from companion.referee.refusals import BadHeader, either
from companion.textfile import quoted

S = TypeVar("S")
START = "start"
PLAIN = "plain"
MOST_SQUARES = 500
MOST_BRIDGES = 50


class Track(NamedTuple):
    squares: tuple[str, ...]
    """Square 0 is the start."""
    bridges: tuple[tuple[int, int], ...] = ()

    def settings(self) -> dict[str, str]:
        """The lines that put it into a header."""
        runs = ((word, len(list(run))) for word, run in groupby(self.squares))
        lines = {"track": " ".join(word if count == 1 else f"{word}*{count}" for word, count in runs)}
        if self.bridges:
            lines["bridges"] = " ".join(f"{low}-{high}" for low, high in self.bridges)
        return lines


class SquareKind(NamedTuple):
    word: str
    """As in a record."""
    label: str
    icon: str
    colour: str
    """A CSS colour."""


class Piece(NamedTuple):
    """Something that stands on a track."""

    label: str
    square: int
    colour: str
    seat: int | None = None
    """None for a trap."""
    icon: str = ""
    laps_owed: int = 0
    """How far it is behind what its player's score says, having backed over the line."""


@dataclass(frozen=True, eq=False, repr=False)
class TrackRules(Generic[S]):
    """What a game's tracks are made of, and what stands on them."""

    kinds: tuple[SquareKind, ...]
    """Plain first, then the commonest. The start is not among them."""
    shortest: int
    is_ring: bool
    has_bridges: bool
    practice: Track
    current: Callable[[S], Track | None]
    """The track as corrections have left it."""
    pieces: Callable[[S], Sequence[Piece]]
    """In the order of the race, and then the traps."""
    fault: Callable[[Track], str | None] = lambda track: None
    """Why a track can't be played, beyond what holds for every game. It names the square."""

    def kind(self, word: str) -> SquareKind:
        return next((kind for kind in self.kinds if kind.word == word), SquareKind(START, START, "🏁", "white"))

    def read(self, header: Header) -> Track | None:
        """The track in a header, if it has one."""
        if "track" in header.settings:
            return self.parse(header.settings["track"], header.settings.get("bridges", ""))
        if "bridges" in header.settings:
            raise BadHeader("bridges", 'bridges need a "track" line')
        return None

    def parse(self, squares: str, bridges: str = "") -> Track:
        return self.checked(Track(_parse_squares(squares), _parse_bridges(bridges)))

    def checked(self, track: Track) -> Track:
        """`track`, if it can be played."""
        self._check_squares(track.squares)
        self._check_bridges(track)
        if fault := self.fault(track):
            raise BadHeader("track", fault)
        return track

    def _check_squares(self, squares: Sequence[str]) -> None:
        if not squares or squares[0] != START:
            found = f", not {quoted(squares[0])}" if squares else ""
            raise BadHeader("track", f'square 0 must be "{START}"{found}')
        words = [kind.word for kind in self.kinds]
        for index, word in enumerate(squares[1:], 1):
            if word == START:
                raise BadHeader("track", f'square {index} is a second "{START}": only square 0 is the start')
            if word not in words:
                raise BadHeader("track", f"square {index} is {quoted(word)}: expected {either(words)}")
        if len(squares) > MOST_SQUARES:
            raise BadHeader("track", f"square {MOST_SQUARES} is past the limit of {MOST_SQUARES} squares")
        if len(squares) < self.shortest:
            ends = f"it ends at square {len(squares) - 1}, and needs {self.shortest} squares with the start"
            raise BadHeader("track", f"the track is too short: {ends}")

    def _check_bridges(self, track: Track) -> None:
        if track.bridges and not self.has_bridges:
            raise BadHeader("bridges", "this game has no bridges")
        if len(track.bridges) > MOST_BRIDGES:
            raise BadHeader("bridges", f"there are more than the limit of {MOST_BRIDGES} bridges")
        last = len(track.squares) - 1
        for low, high in track.bridges:
            if high > last:
                raise BadHeader("bridges", f"bridge {low}-{high} is off the board: the last square is {last}")
            if low >= high:
                raise BadHeader("bridges", f"bridge {low}-{high} must run from a lower square to a higher one")


def _words(text: str, joiners: str) -> list[str]:
    """Split at spaces, commas and line breaks, but not at the spaces that people leave round `joiners`."""
    text = " ".join(re.sub("[,;]", " ", text.lower()).split())
    return re.sub(f" ?([{joiners}]) ?", r"\1", text).split()


def _parse_squares(text: str) -> tuple[str, ...]:
    squares: list[str] = []
    for item in _words(text.replace("×", "*"), "*/"):
        word, star, times = item.partition("*")
        if star and not re.fullmatch("0*[1-9][0-9]*", times):
            raise BadHeader("track", f"square {len(squares)} is {quoted(item)}: expected a count, as in plain*3")
        # Four digits are already too many, so a huge count costs nothing.
        count = int(times.lstrip("0")[:4]) if star else 1
        if len(squares) + count > MOST_SQUARES:
            raise BadHeader(
                "track", f"{quoted(item)} at square {len(squares)} goes past the limit of {MOST_SQUARES} squares"
            )
        squares += [word] * count
    return tuple(squares)


def _parse_bridges(text: str) -> tuple[tuple[int, int], ...]:
    bridges = set()
    for item in _words(text.replace("–", "-"), "-"):
        ends = re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", item)
        if not ends:
            raise BadHeader("bridges", f"{quoted(item)} is not a bridge: expected two squares, as in 12-21")
        bridges.add((int(ends[1]), int(ends[2])))
    return tuple(sorted(bridges))
