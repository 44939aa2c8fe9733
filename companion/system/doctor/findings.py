"""What a check has to say."""

from enum import StrEnum
from typing import NamedTuple

from companion.textfile import printable


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


class Finding(NamedTuple):
    """One line of the doctor's report."""

    level: Level
    topic: str
    text: str  # For a fault: the cause, then the cure.

    def __str__(self) -> str:
        return f"{self.level:<6}{self.topic:<9}{printable(self.text)}"
