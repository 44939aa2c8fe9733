"""Filters for readers whose earlier lines decide whether a line is a throw.

Each takes lines in lower case, with single spaces.
"""

import re

_PIXELS_HEADING = re.compile(r">>>> (.*)")
_PIXELS_STATE = re.compile(r"roll (.*): ?([a-z_]+) value: ?[0-9]+")
_MOST_DICE = 32


class History:
    """The filter for a reader whose lines stand alone. It admits every line."""

    def admits(self, line: str) -> bool:
        """Take note of any line, and say whether it may be a throw."""
        return True


class PixelsHistory(History):
    """Leaves out a Pixels die that was only picked up and put down, which also comes to rest on a face.

    Other dice may report in between, so each is followed by its name.
    """

    def __init__(self) -> None:
        self._heading = ""
        self._in_hand: list[str] = []

    def admits(self, line: str) -> bool:
        if heading := _PIXELS_HEADING.fullmatch(line):
            self._heading = heading[1]
        if not (report := _PIXELS_STATE.fullmatch(line)):
            return False
        # One bridge names the die in each line, and the other in a heading above its lines.
        die = self._heading if report[1] == "state" else report[1]
        was_in_hand = die in self._in_hand
        self._in_hand = [other for other in self._in_hand[-_MOST_DICE:] if other != die]
        if report[2] == "handling":
            self._in_hand.append(die)
        return not was_in_hand


class ShakerHistory(History):
    """Leaves out the values that a cup sends while it is shaken.

    The cup falls silent during a long shake, so waiting for a pause would not find the throw.
    """

    def __init__(self) -> None:
        self._is_shaking = False

    def admits(self, line: str) -> bool:
        if line.startswith("status:"):
            self._is_shaking = line == "status:shaking"
        return not self._is_shaking
