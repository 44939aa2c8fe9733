"""Turns the bytes of one connection to a reader into throws. It has no clock: the caller gives the time."""

from collections.abc import Callable
from math import inf

from hw.events import Emit, Throw
from hw.reader.formats import FORMATS, Format, Parser
from hw.reader.pace import Gate
from hw.reader.pattern import SEARCH_SECONDS, OwnPattern
from hw.reader.stream import Lines, Settler
from hw.wiring import DiceWiring

NOISE_SECONDS = 1.0
# Many boards restart when their port opens and miss the first `send`, so it is repeated after this long.
SEND_AGAIN_SECONDS = 3.0
# A chunk with more line ends than this is a flood, and only its newest lines are read. CR and LF each count.
_MOST_LINE_ENDS = 400
_MOST_SEARCH_SECONDS = 2 * SEARCH_SECONDS


class Conversation:
    """Emits the throws in a reader's bytes, and says what to send to the reader.

    `heard` is called with each whole line that is read, and whether it was a throw.
    """

    def __init__(
        self, dice: DiceWiring, pattern: OwnPattern | None, emit: Emit, heard: Callable[[bytes, bool], None]
    ) -> None:
        form = FORMATS.get(dice.format) or Format(dice.format)
        send = form.send if dice.send is None else dice.send
        self.lines = Lines()
        self._send = (send if send.endswith(("\r", "\n")) else send + "\n").encode() if send else b""
        self._send_at = -inf if send else inf
        self._prompt = form.prompt if send else b""
        self._pattern = pattern
        self._parser = Parser(dice, pattern.search if pattern else None)
        self._settler = Settler(self._parser.settle)
        self._gate = Gate()
        self._emit = emit
        self._heard = heard
        self._heard_at = inf
        self._has_sent = self._has_skipped = False

    @property
    def deadline(self) -> float:
        """The time at which `hear` or `reply` has something to do, even if no byte comes."""
        return min(at for at in (self._send_at, self._settler.deadline, self._gate.deadline) if at is not None)

    @property
    def holds_a_throw(self) -> bool:
        """Whether a throw is being held back because of a flood."""
        return self._gate.deadline is not None

    @property
    def warning(self) -> str | None:
        """Why lines have been skipped, if any have."""
        if self._pattern and self._pattern.was_too_slow:
            return "The pattern in `format` took too long over a line, which was skipped: don't repeat a repeat in it."
        if self._has_skipped or self._gate.has_dropped:
            return "The reader sends faster than dice are thrown, so lines were skipped: slow it down, or set `settle`."
        return None

    def hear(self, chunk: bytes, now: float) -> None:
        """Take the bytes that have come, and emit any throws. Call it with no bytes when the deadline has passed."""
        self._emit_through_gate(self._settler.settled(now), now)
        if not chunk:
            return
        if now - self._heard_at >= NOISE_SECONDS:
            self.lines.drop_noise()
        self._heard_at = now
        lines, searched = self.lines.feed(self._newest(chunk)), self._seconds_searched()
        for number, line in enumerate(lines, 1):
            if number < len(lines) and self._seconds_searched() - searched >= _MOST_SEARCH_SECONDS:
                self._has_skipped = True
            else:
                self._read(line, now)

    def reply(self, now: float) -> bytes:
        """Return the bytes to send to the reader now, if any."""
        if now < self._send_at:
            return b""
        self._send_at = inf if self._has_sent else now + SEND_AGAIN_SECONDS
        self._has_sent = True
        return self._send

    def _newest(self, chunk: bytes) -> bytes:
        """Cut a flood down to its newest lines, before any work is spent on each line."""
        parts = chunk.replace(b"\r", b"\n").rsplit(b"\n", _MOST_LINE_ENDS + 1)
        if len(parts) <= _MOST_LINE_ENDS + 1:
            return chunk
        self._has_skipped = True
        self.lines.drop_current()
        return chunk[len(parts[0]) :]

    def _seconds_searched(self) -> float:
        return self._pattern.seconds if self._pattern else 0.0

    def _read(self, line: bytes, now: float) -> None:
        throw = self._parser.parse(line)
        self._heard(line, throw is not None)
        if throw:
            self._send_at = inf
            if self._parser.settle:
                self._settler.read(throw, now)
            else:
                self._emit_through_gate(throw, now)
        elif self._prompt and self._prompt in line:
            self._send_at = now

    def _emit_through_gate(self, throw: Throw | None, now: float) -> None:
        if throw:
            self._gate.offer(throw)
        if passed := self._gate.passed(now):
            self._emit(passed)
