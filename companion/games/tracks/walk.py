"""A track that is being taught: the squares walked so far, and where bridges start and end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from companion.vocabulary.track import START, Track

BRIDGE_FROM, BRIDGE_TO = "bridge-from", "bridge-to"
Square = tuple[str, ...]
"""A square's kind, followed by any ends of bridges that lie on it."""


@dataclass(frozen=True)
class Walk:
    """The steps that have been taught so far. Each change returns a new walk."""

    words: tuple[str, ...] = ()
    """A word for each step: the kind of the next square, or the end of a bridge on the present one."""

    @classmethod
    def of(cls, squares: Iterable[Square]) -> Self:
        return cls(tuple(word for square in squares for word in square)[1:])

    @property
    def squares(self) -> list[Square]:
        squares: list[Square] = [(START,)]
        for word in self.words:
            if word in (BRIDGE_FROM, BRIDGE_TO):
                squares[-1] += (word,)
            else:
                squares.append((word,))
        return squares

    @property
    def last(self) -> int:
        """The number of the square that the piece stands on."""
        return len(self.squares) - 1

    @property
    def track(self) -> Track:
        bridges = zip(self.ends(BRIDGE_FROM), self.ends(BRIDGE_TO), strict=False)
        return Track(tuple(square[0] for square in self.squares), tuple(bridges))

    def ends(self, end: str) -> list[int]:
        """Return the numbers of the squares with this `end` of a bridge, which is BRIDGE_FROM or BRIDGE_TO."""
        return [number for number, square in enumerate(self.squares) for word in square if word == end]

    def loose_ends(self, end: str) -> list[int]:
        """Return those of `ends` that have no partner.

        They are the last, as bridges end in the order that they start.
        """
        return self.ends(end)[len(self.track.bridges) :]

    def step(self, word: str) -> "Walk":
        return Walk((*self.words, word))

    def step_back(self) -> "Walk":
        return Walk(self.words[:-1])

    def changed(self, number: int, instead: Sequence[Square]) -> "Walk":
        """Return the walk with one square replaced by any number of others."""
        squares = self.squares
        squares[number : number + 1] = instead
        return Walk.of(squares)

    def continued(self, longer: "Walk") -> "Walk":
        """Add the squares that only the `longer` walk has. This walk's own stay, since they may have been mended."""
        return Walk.of([*self.squares, *longer.squares[self.last + 1 :]])
