"""What the box has to show, sound and say next, beside the page on top."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.session.speech import Speech
from companion.vocabulary.dialog import Line


@dataclass
class Outbox:
    notice: str = ""
    """A line from the box itself, such as what was undone. It lasts until the next press."""
    reminder: str = ""
    """The last entry of a game that has been resumed. It lasts until the next press too."""
    refusal: Line | None = None
    """The last one since the game moved, for "Why?"."""
    beats: int = 0
    """How much of a celebration is still to be shown."""
    sound: str = ""
    """The tune for the buzzer."""

    speech: Speech | None = None
    """The last announcement."""
    announcements: int = 0
    """Counts them, so that a listener knows a new one."""
    orders_are_new: bool = False
    """The orders are still to be carried out, which those from before an undo or a restart are not."""
    sample: Sequence[str] | None = None
    """Sentences for the speaker alone, to try it."""
    voice_fault: str = ""

    turn_changes: int = 0
    """Counts them, so that a press or a tap that was meant for the turn before can be ignored."""
    entered_at: dict[int, float] = field(default_factory=dict)
    """When each action of the game on the table was made, for those made since it was put there."""
    goodbye_at: float = -math.inf
    """When the box said that it is switching off."""
