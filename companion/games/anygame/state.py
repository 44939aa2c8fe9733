"""Any game: the state of the tracker, and the names of its rules."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from companion.referee.seats import with_seat

SCORES = range(-999, 10_000)
POINTS = range(-99, 100)
DURATIONS = range(1, 6)
MOST_EFFECTS = 3
UNTIL_REMOVED, OVER = "on", "off"
USUAL_EFFECTS = ("shield", "frozen", "double", "poison")


class Rule(StrEnum):
    TURN = "turn"
    ROUND = "round"
    POINTS = "points"
    TARGET = "target"
    FINISH = "finish"
    SKIP = "skip"
    AGAIN = "again"
    REVERSE = "reverse"
    EFFECT = "effect"
    FEW_EFFECTS = "few-effects"
    NO_EFFECT = "no-effect"


class Spell(NamedTuple):
    """An effect on a player."""

    name: str
    turns: int | None
    """None until it is removed."""


class Player(NamedTuple):
    score: int = 0
    skips: bool = False
    spells: tuple[Spell, ...] = ()


@dataclass(frozen=True, slots=True)
class TrackerState:
    players: tuple[Player, ...]
    effects: tuple[str, ...]
    """The names that may be used."""
    lowest_wins: bool
    target: int | None
    turn: int = 1
    round: int = 1
    played: frozenset[int] = frozenset()
    """Who has had a turn in this round."""
    again: bool = False
    reversed: bool = False
    out: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(1, self.seats + 1) if seat not in self.out]

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, player: Player) -> Self:
        return replace(self, players=with_seat(self.players, seat, player))
