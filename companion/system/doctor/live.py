"""The live test: a pattern on the panel, and a line for everything that the buttons and the reader do."""

import time
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue

from PIL import Image

from companion.messages import CATALOGUES
from companion.messages.words import SAMPLE, Names
from companion.system.doctor.reader import reset_hint
from companion.textfile import quoted
from hw.display import HEIGHT, WIDTH
from hw.events import Event, Key, Press, ReaderLink, Repeat, Stuck, Throw, VoiceBack, VoiceFault
from hw.hardware import Hardware
from hw.pattern import panel_pattern
from hw.voice.speaker import Manner
from hw.wiring import Wiring

_POLL_SECONDS = 0.2
_CHECK_SECONDS = 2.0
_SILENT_SECONDS = 10.0
_PATTERN_GUIDE = (
    "The panel should show an arrow pointing up between two rings, in a frame with all four sides.",
    '  One strip of picture, and noise: set driver = "sh1106" under [display].',
    '  Scrambled, or a side of the frame is missing: set driver = "ssd1306".',
    "  The arrow points down: change rotate from 0 to 2, or from 2 to 0.",
)


class LiveTest:
    """Tries the hardware out with a person, for `companion doctor --live`."""

    def __init__(self, wiring: Wiring, hardware: Hardware, events: SimpleQueue[Event]) -> None:
        self._wiring = wiring
        self._hardware = hardware
        self._events = events
        self._pressed: set[Key] = set()
        self._last_panel_fault: str | None = None
        self._last_reader_fault: str | None = None
        self._last_reader_warning: str | None = None

    def run(self, seconds: float) -> Iterator[str]:
        """Run the test for `seconds`, and yield lines to print as things happen."""
        # A wrong driver may show a whole frame rightly and fail only on changes, so a dark frame is sent first.
        self._hardware.display.show(Image.new("1", (WIDTH, HEIGHT)))
        self._hardware.display.show(panel_pattern())
        self._hardware.buzzer.play("win")
        if self._wiring.voice.on:
            self._hardware.speaker.say(
                [Names().speak(SAMPLE)], Manner(CATALOGUES.language, device=self._wiring.voice.device)
            )
            yield "The speaker should say a sentence."
        if (driver := self._hardware.display.driver) != self._wiring.display.driver:
            yield f"Display: it says that it is an {driver.upper()}, and is driven as one."
        if not self._hardware.mocks:
            yield from _PATTERN_GUIDE
            yield "Press each button, and hold A."
        yield "Throw the reader's dice. Ctrl-C ends the test." if self._wiring.dice.port else "Ctrl-C ends the test."
        now = time.monotonic()
        end, next_check = now + seconds, now
        hint_at = now + min(seconds, _SILENT_SECONDS)
        while now < end or not self._events.empty():
            if now >= next_check:
                self._hardware.display.check()
                next_check = now + _CHECK_SECONDS
            yield from self._other_changes()
            with suppress(Empty):
                yield self._describe(self._events.get(timeout=max(0.0, min(_POLL_SECONDS, end - now))))
            now = time.monotonic()
            if now >= hint_at:
                hint_at = inf
                yield from self._hint_for_a_silent_reader()

    def summary(self) -> str:
        """Return the closing line, which names the buttons that were never pressed."""
        if missing := [key for key in Key if key in self._wiring.keys - self._pressed]:
            return f"Never pressed: {', '.join(missing)}. If you did press one, check its wire and its GPIO number."
        return "Every button works."

    def _describe(self, event: Event) -> str:
        match event:
            case Press(key):
                self._pressed.add(key)
                self._hardware.buzzer.play("turn")
                return f"Button: {key}"
            case Repeat(key):
                return f"Button: {key}, held"
            case Stuck(key, stuck):
                return f"Button: {key} is " + ("stuck. Free it, or check its wires." if stuck else "free again.")
            case Throw(faces, total=True):
                return f"Reader: a total: {faces[0]}"
            case Throw(faces, single):
                return f"Reader: {'one die' if single else 'a throw'}: {' '.join(faces)}"
            case ReaderLink(connected, port):
                return f"Reader: {'connected' if connected else 'unplugged'} ({port})"
            case VoiceBack():
                return "Voice: it is heard again"
            case VoiceFault(kind, program):
                return f"Voice: {program}: {kind}"

    def _hint_for_a_silent_reader(self) -> Iterator[str]:
        reader, dice = self._hardware.reader, self._wiring.dice
        if dice.port and reader and reader.connected and not reader.bytes_read and not reader.recent:
            yield f"Reader: nothing has come yet. {reset_hint(dice)} Or it may wait for a command: set send."

    def _other_changes(self) -> Iterator[str]:
        """Yield what no event reports: new faults and warnings, and the reader's lines that were not throws."""
        fault = self._hardware.display.fault
        if fault != self._last_panel_fault:
            self._last_panel_fault = fault
            yield "Display: no answer. Check its wires." if fault else "Display: it answers."
        if reader := self._hardware.reader:
            if reader.fault and reader.fault != self._last_reader_fault:
                yield f"Reader: {reader.fault}"
            self._last_reader_fault = reader.fault
            if reader.warning != self._last_reader_warning:
                self._last_reader_warning = reader.warning
                yield f"Reader: {reader.warning}"
            # Take only the lines that are there now, or a flood would keep the buttons from being reported.
            for _ in range(len(reader.ignored)):
                line = reader.ignored.popleft().decode(errors="replace")
                hint = " (noise: is baud right?)" if "\ufffd" in line else ""
                yield f"Reader: not a throw: {quoted(line)}{hint}"
