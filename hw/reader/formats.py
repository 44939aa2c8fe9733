"""What the lines of each kind of reader mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hw.events import Throw
from hw.wiring import DiceWiring

MAX_FACES = 12
_NUMBER = re.compile(r"(x?)([0-9]{1,3})")


@dataclass(frozen=True)
class Format:
    pattern: str  # Its groups hold the faces.
    single: bool | None = None  # None: a line with one face is one die of a throw.
    settle: float = 0.0


# Each is anchored at both ends, because these readers also send numbers that are not throws.
FORMATS = {
    "companion": Format(r"^(?:(?:roll|dice) ?:|roll )?(.+)$", single=False),
    "pixels": Format(r"^roll state: ?on_face value: ?([0-9]+)$", single=True),
    "godice": Format(r"^\W*stable: ?([0-9]+)(?: ?\([^()]*\))?$", single=True),
    "sentence": Format(r"^you rolled(?: an?)?:? ([0-9]+(?:(?:, and|,| and)(?: an?)? [0-9]+)*) ?[.!]*$"),
    "pips": Format(r"^pips ([0-9]+)$", single=True, settle=0.7),
}
_FILLER_WORDS = frozenset({"and", "a", "an"})


class Parser:
    def __init__(self, dice: DiceWiring) -> None:
        known = FORMATS.get(dice.format)
        form = known or Format(dice.format)
        self.settle = form.settle if dice.settle is None else dice.settle
        self._pattern = re.compile(form.pattern, re.IGNORECASE)
        self._own_pattern = known is None
        self._single = form.single if dice.one_at_a_time is None else dice.one_at_a_time
        self._words, self._more_words = dice.words, dice.more_words
        self._filler = _FILLER_WORDS if dice.format == "sentence" else frozenset()

    def parse(self, line: bytes) -> Throw | None:
        """The throw that a whole line reports, if it is one."""
        try:
            text = line.decode("utf-8-sig").replace("\t", " ")
        except UnicodeDecodeError:
            return None
        if not text.isprintable():
            return None
        # A pattern of the user's was written against the line as it is, double spaces and all.
        match = self._pattern.search(text.strip() if self._own_pattern else " ".join(text.split()))
        if not match:
            return None
        words = " ".join(group for group in match.groups() if group).lower().replace(",", " ").split()
        faces = tuple(self._face(word) for word in words if word not in self._filler)
        if not 0 < len(faces) <= MAX_FACES or not all(faces):
            return None
        return Throw(faces, len(faces) == 1 if self._single is None else self._single)

    def _face(self, word: str) -> str:
        """The word's usual spelling, or nothing if no die shows it."""
        if number := _NUMBER.fullmatch(word.replace("×", "x")):
            return f"{number[1]}{int(number[2])}"
        faces = (*self._words, *self._more_words())
        return next((face for face in faces if face.replace("-", "") == word.replace("-", "")), "")


def fitting_formats(lines: Sequence[bytes], dice: DiceWiring) -> list[str]:
    """The built-in formats that find throws in these lines, the best first."""
    throws = {}
    for name in FORMATS:
        parser = Parser(replace(dice, format=name))
        throws[name] = sum(parser.parse(line) is not None for line in lines)
    # Any bare number is a throw to "companion", so a format that knows its reader's own words goes before it.
    return sorted(filter(throws.get, throws), key=lambda name: (-throws[name], name == "companion"))
