"""Sonic Super Team: the state of a game, and the names of its rules."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

FIGURES_OF = {
    "blue": ("sonic", "tails"),
    "red": ("amy", "knuckles"),
    "black": ("shadow", "silver"),
    "yellow": ("metal", "rouge"),
}
COLOURS = tuple(FIGURES_OF)
COLOUR_OF = {figure: colour for colour, pair in FIGURES_OF.items() for figure in pair}
FIGURES = tuple(COLOUR_OF)

PLAIN, BONUS, RING, SPIKES, LOOP, FINISH, HOME = "plain", "bonus", "ring", "spikes", "loop", "finish", "home"
LANDINGS = (PLAIN, BONUS, RING, SPIKES, LOOP, FINISH)
SPEED, SUPER, SHIELD, AIR, JUMP = "speed", "super", "shield", "air", "jump"
BOOSTS = (SPEED, SUPER, SHIELD)
SPECIAL = "special"

NUMBERS = range(1, 7)
HAND = 6
BONUS_CARDS = 20

Squares = tuple[str, ...]


class Rule(StrEnum):
    TEAMS = "teams"
    PARTNERS = "partners"
    WIN = "win"
    RIVAL_WIN = "rival-win"
    TURN = "turn"
    ABSENT = "absent"
    RUN = "run"
    OTHER_COLOUR = "other-colour"
    LAND = "land"
    FINISH = "finish"
    DEAL = "deal"
    SHUFFLE = "shuffle"
    COPIES = "copies"
    PLAIN = "plain"
    RING = "ring"
    SPIKES = "spikes"
    DRAW = "draw"
    DOUBLE = "double"
    DOUBLE_KINDS = "double-kinds"
    DOUBLE_STAYS = "double-stays"
    LOOP = "loop"
    ORDINARY = "ordinary"
    SECRET = "secret"
    DECK = "deck"
    OWN_SIDE = "own-side"
    RIVAL = "rival"
    BOOST_TIME = "boost-time"
    SPEED = "speed"
    SPEED_SUPER = "speed-super"
    SPEED_SPIKES = "speed-spikes"
    SUPER = "super"
    SUPER_PLAIN = "super-plain"
    SHIELD = "shield"
    COMBINE = "combine"
    AIR = "air"
    AIR_AHEAD = "air-ahead"
    JUMP = "jump"
    JUMP_DOUBLE = "jump-double"
    JUMP_NONE = "jump-none"
    JUMP_LANDED = "jump-landed"
    JUMP_SIDE = "jump-side"
    JUMP_ONCE = "jump-once"
    SPECIAL = "special"
    SPECIAL_TURN = "special-turn"
    REPLACED = "replaced"
    ONE_BOOST = "one-boost"
    TRUE_LANDING = "true-landing"
    HAND = "hand"
    HEAD_START = "head-start"
    PLACE = "place"
    TRACK = "track"


class Spot(NamedTuple):
    on: str = PLAIN
    square: int = 0
    """Always 0 without a track. A figure that is home keeps the last square."""


class Move(NamedTuple):
    """A move card that has been played, until its figure comes to rest."""

    colour: str
    number: int
    figure: str = ""
    """Empty until one is chosen."""
    boosts: frozenset[str] = frozenset()
    slip: int = 0
    """How many squares beyond the box's own count the table says that it lands."""


class Draw(NamedTuple):
    """A bonus card that has just been drawn, and so may be a Super Jump."""

    seat: int
    figure: str = ""
    """The figure that landed on the bonus square, or empty if the drawer may choose."""


@dataclass(frozen=True, slots=True)
class SonicState:
    teams: tuple[tuple[str, ...], ...]
    """The colours of each seat."""
    hands: tuple[int, ...]
    bonus: tuple[int, ...]
    track: Squares | None = None
    special_replaced: bool = False
    one_boost: bool = False
    spots: tuple[Spot, ...] = (Spot(),) * len(FIGURES)
    turn: int = 1
    move: Move | None = None
    draws: tuple[Draw, ...] = ()
    deal: int = 1
    played: tuple[str, ...] = ()
    """The cards that lie face up, such as "blue 4"."""
    winners: tuple[int, ...] = ()

    @property
    def seats(self) -> range:
        return range(1, len(self.teams) + 1)

    @property
    def colours(self) -> list[str]:
        return [colour for team in self.teams for colour in team]

    @property
    def figures(self) -> list[str]:
        return [figure for colour in self.colours for figure in FIGURES_OF[colour]]

    @property
    def deals(self) -> int:
        """How many deals one shuffle lasts."""
        return 4 if len(self.teams) == 2 else 2

    @property
    def runner(self) -> str:
        """The figure that has been chosen and has not landed yet, if there is one."""
        return self.move.figure if self.move and not self.looper else ""

    @property
    def looper(self) -> str:
        """The figure that has just landed in a loop, if there is one."""
        figure = self.move.figure if self.move else ""
        return figure if figure and self.spot(figure).on == LOOP else ""

    def spot(self, figure: str) -> Spot:
        return self.spots[FIGURES.index(figure)]

    def with_spot(self, figure: str, on: str, square: int) -> "SonicState":
        index = FIGURES.index(figure)
        return replace(self, spots=(*self.spots[:index], Spot(on, square), *self.spots[index + 1 :]))

    def owner(self, colour: str) -> int:
        return next(seat for seat, team in enumerate(self.teams, 1) if colour in team)

    def side(self, seat: int) -> tuple[int, ...]:
        if len(self.teams) < 4:
            return (seat,)
        return (1, 3) if seat % 2 else (2, 4)

    def side_of(self, figure: str) -> tuple[int, ...]:
        return self.side(self.owner(COLOUR_OF[figure]))

    def own_figures(self, seat: int) -> list[str]:
        return [figure for colour in self.teams[seat - 1] for figure in FIGURES_OF[colour]]

    def side_figures(self, seat: int) -> list[str]:
        return [figure for member in self.side(seat) for figure in self.own_figures(member)]

    def racing(self, figures: list[str] | tuple[str, ...]) -> list[str]:
        return [figure for figure in figures if self.spot(figure).on != HOME]

    def score(self, seat: int) -> int:
        return sum(self.spot(figure).on == HOME for figure in self.side_figures(seat))
