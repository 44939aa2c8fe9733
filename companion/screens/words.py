"""Placeholders for names in a screen's text, and the icons that every game may use."""

import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

COLOURS = ("red", "yellow", "green", "blue")
# Private-use characters, which no name may hold.
_FIRST_SEAT = 0xE001
_FIRST_COLOUR = 0xE100
_FIRST_INITIAL = 0xE200


class Icon(StrEnum):
    """Each is drawn in icons/, and is an ordinary emoji anywhere else."""

    DIE = "🎲"
    TROPHY = "🏆"
    FLAG = "🏁"
    CARD = "🃏"
    SKIP = "💤"
    OUT = "🚪"
    STOP = "🛑"
    STAR = "⭐"
    UNDO = "↶"
    REDO = "↷"
    WARNING = "⚠"
    TICK = "✓"
    REVERSE = "🔄"


def who(seat: int) -> str:
    """Stands for the name of the player in `seat`."""
    return chr(_FIRST_SEAT + seat - 1)


def colour_name(colour: str) -> str:
    """Stands for what the family calls one of the four sticker colours."""
    return chr(_FIRST_COLOUR + COLOURS.index(colour))


def colour_initial(colour: str) -> str:
    return chr(_FIRST_INITIAL + COLOURS.index(colour))


class Names(NamedTuple):
    players: tuple[str, ...] = ()
    colours: tuple[str, ...] = COLOURS

    def fill(self, text: str) -> str:
        """`text` with names in place of its placeholders."""
        table = dict(enumerate(self.players, _FIRST_SEAT)) | dict(enumerate(self.colours, _FIRST_COLOUR))
        table |= {code: name[0].upper() for code, name in enumerate(self.colours, _FIRST_INITIAL)}
        return text.translate(table)

    def shortened(self, length: int) -> "Names":
        return Names(shorten(self.players, length), shorten(self.colours, max(length, len("yellow"))))


def shorten(names: Sequence[str], length: int) -> tuple[str, ...]:
    """The `names` in at most `length` characters each, still distinct: Mari and Mart in three are Mai and Mat."""
    short = [name[:length].rstrip() for name in names]
    for index, name in enumerate(names):
        twins = [other for other in names if other != name and other[:length] == name[:length]]
        if twins and len(name) > length:
            # The first letter at which it parts from its twins tells them apart.
            parting = (char for at, char in enumerate(name) if all(twin[at : at + 1] != char for twin in twins))
            short[index] = name[: length - 1] + next((char for char in parting if char != " "), name[length - 1])
    if len(set(short)) < len(short):
        return tuple(f"{name[: length - 1]}{seat}" for seat, name in enumerate(names, 1))
    return tuple(short)


def without_icons(text: str) -> str:
    """For speech, and for anywhere else that an emoji would be in the way."""
    return " ".join("".join(char for char in text if unicodedata.category(char) != "So").split())


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def ordinal(count: int) -> str:
    ending = "th" if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{ending}"
