"""The events that the drivers report, by calling `emit(event)` from any thread."""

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
    """A button was pressed. `at` is in seconds on the pins' own clock, so compare it only with other presses."""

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
    """The reader reported dice, whose `faces` are lower-case words.

    `single` marks a reader that reports one die at a time. With `total`, the one face is the sum of all the dice.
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
    """A sentence could not be spoken. The kind "silent" means that `aplay` failed, as it does with no sound card."""

    kind: Literal["missing", "crashed", "slow", "silent"]
    program: str


@dataclass(frozen=True, slots=True)
class VoiceBack:
    """A sentence was spoken after a fault, as when a USB speaker comes up later than the box."""


Event = Press | Repeat | Stuck | Throw | ReaderLink | VoiceFault | VoiceBack
Emit = Callable[[Event], None]
