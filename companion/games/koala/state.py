"""Koala Kart: the state of a race, and the names of its rules."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from companion.referee.seats import with_seat
from companion.referee.track import PLAIN, Track

SURPRISE = "surprise"
TURBO = "turbo"
BACKWARDS = "backwards"
FENCE = "fence"
THORNS = "thorns"
SPACES = (PLAIN, SURPRISE, TURBO, BACKWARDS)
TRAPS = (FENCE, THORNS, BACKWARDS)
FIRST_CARDS = 2
HAND_LIMIT = 3
RANGE = 7
SHORTEST_TRACK = 2 * RANGE + 1
CROSSINGS = {0: "", 1: " +line", -1: " -line"}
"""What hearts or a rod does to a lap count, and how its entry ends."""


class Rule(StrEnum):
    START = auto()
    WIN = auto()
    AGREED_LAPS = auto()
    DICE = auto()
    ADD = auto()
    STOP = auto()
    STOP_IDLE = auto()
    ONE_DRIVE = auto()
    ONE_ROLL = auto()
    DRIVE_DUE = auto()
    SURPRISE = auto()
    TURBO_SPACE = auto()
    BACKWARDS = auto()
    KEEPS_DIRECTION = auto()
    BACKWARDS_USED = auto()
    BACKWARDS_AGAIN = auto()
    LAP = auto()
    LAP_LOST = auto()
    LINE_MOMENT = auto()
    LAP_OWED = auto()
    LAP_CARD = auto()
    LAP_CARD_ONCE = auto()
    CARDS_KEPT = auto()
    OLD_CARDS = auto()
    HAND_LIMIT = auto()
    WAITING = auto()
    DISCARD = auto()
    ANY_TIME = auto()
    MOVING = auto()
    TRADE = auto()
    TRADE_CARDS = auto()
    OPPONENT = auto()
    TURBO_CARD = auto()
    TURBO_THORNS = auto()
    DART = auto()
    DART_SAME_SPACE = auto()
    HEARTS = auto()
    HEARTS_EITHER_WAY = auto()
    ROD = auto()
    ROD_AHEAD = auto()
    PULLED_OVER = auto()
    PULLED_IDLE = auto()
    RAMP = auto()
    FENCE = auto()
    FENCE_DRIVES = auto()
    THORNS = auto()
    THORNS_DRIVES = auto()
    BACKWARDS_TRAP = auto()
    LEAVE = auto()
    TRAP_ACTS_ONCE = auto()
    TRAP_OWNER = auto()
    ONE_TRAP = auto()
    NO_TRAP = auto()
    ONE_SKIP = auto()
    SKIP_FIRST = auto()
    ROLL_FIRST = auto()
    ORDER = auto()
    ROUTE = auto()
    RAMP_ROUTE = auto()
    BRIDGE = auto()
    MAIN_ROAD = auto()
    NAME_SPACE = auto()
    SERIES = auto()
    LAP_COUNT = auto()
    COUNT = auto()
    OFF_TRACK = auto()
    TRACK_SHAPE = auto()


class Driver(NamedTuple):
    laps: int = 0
    """Below 0, laps are owed."""
    best: int = 0
    """The highest that `laps` has been."""
    cards: int = FIRST_CARDS
    skip: bool = False
    backwards_next: bool = False

    @property
    def score(self) -> int:
        return max(self.laps, 0)


class Turn(NamedTuple):
    """The turn in progress."""

    playable: int = FIRST_CARDS
    """The cards still held of those that the turn began with."""
    backwards: bool = False
    due: int = 1
    """Drives to make, the one in progress included."""
    go: int | None = None
    moving: bool = False
    """Between a drive's first ramp or line and its stop."""
    waiting: int = 0
    """Cards earned with a full hand."""
    drove: bool = False
    thorned: bool = False
    traded: bool = False

    @property
    def may_roll(self) -> bool:
        return self.due > 0 and self.go is None and not self.moving


class Trap(NamedTuple):
    space: int
    kind: str


Ramp = tuple[int, ...]
"""The space that is jumped, or the two ends of a bridge in the order they are met."""


class Drive(NamedTuple):
    """What a track needs to know of the drive in progress."""

    steps: int = 0
    ramps: tuple[Ramp, ...] = ()
    lines: int = 0


class Board(NamedTuple):
    """All that is known only with a track. Nothing here decides a turn, a score or an effect."""

    track: Track
    places: tuple[int, ...]
    laid: tuple[Trap, ...] = ()
    driven: tuple[int, ...] = ()
    """The spaces entered in this turn's finished drives, in order."""
    drive: Drive = Drive()

    @property
    def length(self) -> int:
        return len(self.track.squares)

    def place(self, seat: int) -> int:
        return self.places[seat - 1]

    def moved(self, seat: int, space: int) -> "Board":
        return self._replace(places=with_seat(self.places, seat, space))

    def trap_on(self, space: int) -> str | None:
        return next((trap.kind for trap in self.laid if trap.space == space), None)

    def cleared(self, space: int) -> "Board":
        return self._replace(laid=tuple(trap for trap in self.laid if trap.space != space))


@dataclass(frozen=True, slots=True)
class KoalaState:
    laps_to_win: int
    adds_dice: bool
    drivers: tuple[Driver, ...]
    board: Board | None = None
    turn: int = 1
    now: Turn = Turn()  # noqa: RUF009 - it is immutable
    traps: tuple[int, ...] = (0,) * len(TRAPS)
    """How many of each of the TRAPS lie on the track."""
    out: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def seats(self) -> int:
        return len(self.drivers)

    @property
    def opponents(self) -> list[int]:
        return [seat for seat in range(1, self.seats + 1) if seat != self.turn and seat not in self.out]

    def driver(self, seat: int) -> Driver:
        return self.drivers[seat - 1]

    def lying(self, kind: str) -> int:
        return self.traps[TRAPS.index(kind)]

    def with_driver(self, seat: int, driver: Driver) -> "KoalaState":
        return replace(self, drivers=with_seat(self.drivers, seat, driver))

    def with_now(self, now: Turn) -> "KoalaState":
        return replace(self, now=now)

    def with_board(self, board: Board | None) -> "KoalaState":
        return replace(self, board=board)

    def with_traps(self, kind: str, count: int) -> "KoalaState":
        return replace(self, traps=with_seat(self.traps, TRAPS.index(kind) + 1, count))
