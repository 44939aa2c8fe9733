"""Splits bytes into whole lines, and turns a stream of readings into throws. It has no clock and no thread."""

import re
from math import inf

from hw.events import Throw

MAX_LINE_BYTES = 256
_LINE_END = re.compile(rb"[\r\n]")


def readable(line: bytes) -> str | None:
    """Return the line as text, or None if it is noise."""
    try:
        text = line.decode("utf-8-sig").replace("\t", " ")
    except UnicodeDecodeError:
        return None
    return text if text.isprintable() else None


class Lines:
    """Splits bytes into lines. A line is given only when its end has come, since half of "17" is a valid roll too."""

    def __init__(self) -> None:
        self._begun = b""
        self._is_spoilt = False  # The rest of this line is to be dropped.

    def drop_current(self) -> None:
        """Drop the line that is under way, up to its end."""
        self._is_spoilt = True

    def drop_noise(self) -> None:
        """Drop the unfinished line if it is noise.

        Call it after a silence: a board that restarts leaves stray bytes, which would spoil its first line.
        """
        if readable(self._begun) is None:
            self._begun, self._is_spoilt = b"", False

    def feed(self, chunk: bytes) -> list[bytes]:
        """Take more bytes, and return the lines that they complete."""
        *endings, rest = _LINE_END.split(chunk)
        lines = []
        for ending in endings:
            self._extend(ending)
            if self._begun and not self._is_spoilt:
                lines.append(self._begun)
            self._begun, self._is_spoilt = b"", False
        self._extend(rest)
        return lines

    def _extend(self, part: bytes) -> None:
        self._is_spoilt |= len(self._begun) + len(part) > MAX_LINE_BYTES
        self._begun = (self._begun + part)[-MAX_LINE_BYTES:]


class Settler:
    """Turns a reading into a throw once nothing else has been read for `seconds`.

    That serves a shaker, which sends until it rests, and a camera, which repeats what it sees. The same reading counts
    again after a pause or other readings, since two sixes in a row are real.
    """

    def __init__(self, seconds: float) -> None:
        self.deadline: float | None = None
        self._seconds = seconds
        self._reading: Throw | None = None
        self._read_at = -inf
        self._reported: Throw | None = None

    def read(self, reading: Throw, now: float) -> None:
        if now - self._read_at >= self._seconds:
            self._reading = self._reported = None
        if reading == self._reported:
            self.deadline = None
        else:
            # One odd frame among repeats is a flicker. Two in a row mean that the die has moved.
            if self._reading != self._reported:
                self._reported = None
            if reading != self._reading:
                self.deadline = now + self._seconds
        self._reading, self._read_at = reading, now

    def settled(self, now: float) -> Throw | None:
        """Return the reading that has settled by `now`, if there is one. Each is returned once."""
        if self.deadline is None or now < self.deadline:
            return None
        self.deadline, self._reported = None, self._reading
        return self._reading
