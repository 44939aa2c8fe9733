"""A board as the family describes it: a row of squares, with bridges where the game has them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from companion.messages import Message, _
from companion.textfile import quoted
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import BadHeader, either

S = TypeVar("S")
START = "start"
PLAIN = "plain"
START_LABEL, PLAIN_LABEL = _("start"), _("plain")
MOST_SQUARES = 500
MOST_BRIDGES = 50
_AROUND = 4


class Track(NamedTuple):
    squares: tuple[str, ...]
    """The kind of each square. Square 0 is the start."""
    bridges: tuple[tuple[int, int], ...] = ()

    def settings(self) -> dict[str, str]:
        """Return the lines that put the track into a header."""
        runs = ((word, len(list(run))) for word, run in groupby(self.squares))
        lines = {"track": " ".join(word if count == 1 else f"{word}*{count}" for word, count in runs)}
        if self.bridges:
            lines["bridges"] = " ".join(f"{low}-{high}" for low, high in self.bridges)
        return lines


class SquareKind(NamedTuple):
    word: str
    """Its name in a record."""
    label: str
    icon: str
    colour: str
    """A CSS colour."""


_START = SquareKind(START, START_LABEL, "🏁", "white")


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


@dataclass(frozen=True, eq=False)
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
    """Lists the pieces in the order of the race, and then the traps."""
    fault: Callable[[Track], str | None] = lambda track: None
    """Why a track can't be played, beyond what holds for every game. It names the square."""

    def kind(self, word: str) -> SquareKind:
        return next((kind for kind in self.kinds if kind.word == word), _START)

    def picture(self, squares: Sequence[str], at: int) -> str:
        """Draw a row of icons round one square, which is in brackets."""
        goes_round = self.is_ring and len(squares) > 2 * _AROUND
        near = (each % len(squares) if goes_round else each for each in range(at - _AROUND, at + _AROUND + 1))
        icons = {
            each: "·" if squares[each] == PLAIN else self.kind(squares[each]).icon
            for each in near
            if 0 <= each < len(squares)
        }
        return " ".join(f"[{icon}]" if each == at else icon for each, icon in icons.items())

    def read(self, header: Header) -> Track | None:
        """Return the track in a header, if it has one."""
        if "track" in header.settings:
            return self.parse(header.settings["track"], header.settings.get("bridges", ""))
        if "bridges" in header.settings:
            raise BadHeader("bridges", _('bridges need a "track" line'))
        return None

    def parse(self, squares: str, bridges: str = "") -> Track:
        return self.checked(Track(_parse_squares(squares), _parse_bridges(bridges)))

    def checked(self, track: Track) -> Track:
        """Return `track` if it can be played. Raises BadHeader."""
        self._check_squares(track.squares)
        self._check_bridges(track)
        if fault := self.fault(track):
            raise BadHeader("track", fault)
        return track

    def _check_squares(self, squares: Sequence[str]) -> None:
        if not squares:
            raise _bad_square(_('square 0 must be "start"'), 0)
        if squares[0] != START:
            raise _bad_square(_('square 0 must be "start", not {word}'), 0, squares[0])
        words = [kind.word for kind in self.kinds]
        for index, word in enumerate(squares[1:], 1):
            if word == START:
                raise _bad_square(_('square {square} is a second "start": only square 0 is the start'), index)
            if word not in words:
                raise _bad_square(_("square {square} is {word}: expected {kinds}"), index, word, kinds=either(words))
        if len(squares) > MOST_SQUARES:
            raise _bad_square(_("square {square} is past the limit of {square} squares"), MOST_SQUARES)
        if len(squares) < self.shortest:
            fault = _("the track is too short: it ends at square {square}, and needs {least} squares with the start")
            raise _bad_square(fault, len(squares) - 1, least=self.shortest)

    def _check_bridges(self, track: Track) -> None:
        if track.bridges and not self.has_bridges:
            raise _bad_bridge(_("this game has no bridges"))
        if len(track.bridges) > MOST_BRIDGES:
            raise _bad_bridge(_("there are more than the limit of {limit} bridges"), limit=MOST_BRIDGES)
        last = len(track.squares) - 1
        for low, high in track.bridges:
            ends = f"{low}-{high}"
            if high > last:
                raise _bad_bridge(_("bridge {ends} is off the board: the last square is {last}"), ends=ends, last=last)
            if low >= high:
                raise _bad_bridge(_("bridge {ends} must run from a lower square to a higher one"), ends=ends)


def _bad_square(fault: Message, square: int, word: str = "", **facts: object) -> BadHeader:
    return BadHeader("track", fault.format(square=square, word=quoted(word), **facts))


def _bad_bridge(fault: Message, **facts: object) -> BadHeader:
    return BadHeader("bridges", fault.format(**facts))


def _words(text: str, joiners: str) -> list[str]:
    """Split at spaces, commas and line breaks, but not at the spaces that people leave round `joiners`."""
    text = " ".join(re.sub("[,;]", " ", text.lower()).split())
    return re.sub(f" ?([{joiners}]) ?", r"\1", text).split()


def _parse_squares(text: str) -> tuple[str, ...]:
    squares: list[str] = []
    for item in _words(text.replace("×", "*"), "*/"):
        word, star, times = item.partition("*")
        if star and not re.fullmatch("0*[1-9][0-9]*", times):
            raise _bad_square(_("square {square} is {word}: expected a count, as in plain*3"), len(squares), item)
        # Four digits are already too many, so a huge count costs nothing.
        count = int(times.lstrip("0")[:4]) if star else 1
        if len(squares) + count > MOST_SQUARES:
            fault = _("{word} at square {square} goes past the limit of {limit} squares")
            raise _bad_square(fault, len(squares), item, limit=MOST_SQUARES)
        squares += [word] * count
    return tuple(squares)


def _parse_bridges(text: str) -> tuple[tuple[int, int], ...]:
    bridges = set()
    for item in _words(text.replace("–", "-"), "-"):
        ends = re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", item)
        if not ends:
            raise _bad_bridge(_("{word} is not a bridge: expected two squares, as in 12-21"), word=quoted(item))
        bridges.add((int(ends[1]), int(ends[2])))
    return tuple(sorted(bridges))
