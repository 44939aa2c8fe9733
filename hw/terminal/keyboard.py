"""What the keys of a keyboard do to the mock box."""

import re
from collections.abc import Callable

from hw.errors import HardwareError
from hw.events import Key
from hw.mock.mocks import Mocks

_ESCAPE, _CONTROL_C = "\x1b", "\x03"
_ENTER, _BACKSPACE = ("\r", "\n", "\r\n"), ("\x7f", "\b")
_ARROWS = {"A": Key.UP, "B": Key.DOWN, "C": Key.RIGHT, "D": Key.LEFT}
_BUTTONS = dict.fromkeys((*_ENTER, " ", "a"), Key.A) | dict.fromkeys((*_BACKSPACE, "b"), Key.B) | {"m": Key.HOLD_A}
_LONGEST_THROW = 32

# An escape sequence is one keystroke, or the letter that ends it would press a button.
_KEYSTROKE = re.compile(r"\x1b\[\[?[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)
_ARROW = re.compile(r"\x1b(?:\[[0-9;]*|O)([ABCD])")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]{0,16}|O)?\Z")


class Keyboard:
    """Turns typed text into presses and throws on the mocks. Unless it is `playable`, it can only quit."""

    def __init__(
        self, mocks: Mocks, dice: Callable[[], str | None], quit: Callable[[], None], playable: bool = True
    ) -> None:
        self._playable = playable
        self.unfinished = ""  # The start of an escape sequence, or else the Escape key.
        self._mocks = mocks
        self._dice = dice
        self._quit = quit
        self._typed: str | None = None  # None unless a throw is being typed.
        self._notice = ""

    def lines(self) -> list[str]:
        """Return the lines under the panel: the keys that this wiring has, and what the last one did."""
        if not self._playable:
            return ["q: quit"]
        if self._mocks.wiring.three_buttons:
            buttons = "Down arrow: next   Enter/Space/a: OK (A)   Backspace/b: undo (B)"
        else:
            buttons = "Arrows: the stick   Enter/Space/a: A   Backspace/b: B (undo)"
        dice = "t: throw dice   d: type a throw   " if self._mocks.reader else ""
        status = self._notice if self._typed is None else f"Throw (Enter sends, Esc cancels): {self._typed}_"
        return [buttons, f"m: hold A (menu)   {dice}q: quit", status]

    def feed(self, text: str) -> None:
        """Handle typed text. Empty text means that no more has come, so an unfinished sequence was the Escape key."""
        if not text:
            self.unfinished = ""
            self._stroke(_ESCAPE)
            return
        text = self.unfinished + text
        self.unfinished = match[0] if (match := _UNFINISHED.search(text)) else ""
        for stroke in _KEYSTROKE.findall(text.removesuffix(self.unfinished)):
            self._stroke(stroke)

    def _stroke(self, stroke: str) -> None:
        self._notice = ""
        try:
            if stroke == _CONTROL_C or (stroke in "qQ" and not self._playable):
                self._quit()
            elif not self._playable:
                return
            elif self._typed is not None:
                self._edit(self._typed, stroke)
            elif arrow := _ARROW.fullmatch(stroke):
                self._press(_ARROWS[arrow[1]])
            else:
                self._command(stroke.lower())
        except HardwareError as error:
            self._notice = str(error)

    def _command(self, stroke: str) -> None:
        if stroke in _BUTTONS:
            self._press(_BUTTONS[stroke])
        elif stroke == "q":
            self._quit()
        elif stroke == "d" and self._mocks.reader:
            self._typed = ""
        elif stroke == "t" and self._mocks.reader:
            if line := self._dice():
                self._send(line)
            else:
                self._notice = "The box is not waiting for a throw."

    def _press(self, key: Key) -> None:
        if key in self._mocks.wiring.keys:
            self._mocks.press(key, scripted=False)
        else:
            self._notice = f"This box has no {key} button."

    def _edit(self, typed: str, stroke: str) -> None:
        if stroke in _ENTER or stroke == _ESCAPE:
            self._typed = None
            if stroke != _ESCAPE and typed.strip():
                self._send(typed)
        elif stroke in _BACKSPACE:
            self._typed = typed[:-1]
        elif stroke.isprintable():
            self._typed = (typed + stroke)[:_LONGEST_THROW]

    def _send(self, line: str) -> None:
        if reader := self._mocks.reader:
            reader.driver.ignored.clear()
            reader.send(line)
            if reader.driver.ignored:
                self._notice = "That is not a throw. Type faces, such as: red green, or: 4 x3"
            else:
                self._notice = f"The reader sent: {line}"
