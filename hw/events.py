"""What the drivers report. They only ever call `emit(event)`, from any thread."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Key(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    A = "a"
    B = "b"
    HOLD_A = "hold-a"


@dataclass(frozen=True, slots=True)
class Press:
    """`at` is in seconds on the pins' own clock: compare it only with other presses."""

    key: Key
    at: float


@dataclass(frozen=True, slots=True)
class Repeat:
    """The direction that was pressed last is still held."""

    key: Key


@dataclass(frozen=True, slots=True)
class Stuck:
    """A button has been closed for too long to be a press, or has come free again."""

    key: Key
    stuck: bool


@dataclass(frozen=True, slots=True)
class Throw:
    """Faces as lower-case words. `single` marks a reader that reports one die at a time.

    With `total`, the one face is the sum of however many dice were thrown.
    """

    faces: tuple[str, ...]
    single: bool
    total: bool = False


@dataclass(frozen=True, slots=True)
class ReaderLink:
    """The dice reader has come or gone."""

    connected: bool
    port: str


@dataclass(frozen=True, slots=True)
class VoiceFault:
    """A sentence was not heard. "silent" is for the player, which finds no sound card."""

    kind: Literal["missing", "crashed", "slow", "silent"]
    program: str


@dataclass(frozen=True, slots=True)
class VoiceBack:
    """A sentence was heard again, as when a USB speaker comes up after the box."""


Event = Press | Repeat | Stuck | Throw | ReaderLink | VoiceFault | VoiceBack
Emit = Callable[[Event], None]
