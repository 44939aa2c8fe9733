"""What the lines of each kind of reader mean."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hw.events import Throw
from hw.reader.history import History, PixelsHistory, ShakerHistory
from hw.reader.stream import readable
from hw.wiring import DiceWiring

MAX_FACES = 12
# What a die may show besides numbers and multipliers. Only such a list tells "red" from a reader's "ready".
_WORDS = ("red", "yellow", "green", "blue", "trophy", "doo-doo", "stop")
_NUMBER = re.compile(r"(x?)([0-9]{1,3})")


@dataclass(frozen=True)
class Format:
    """How one kind of reader writes its throws."""

    pattern: str  # Its groups hold the faces.
    single: bool | None = None  # None: a line with one face is one die of a throw.
    settle: float = 0.0
    total: bool = False  # Its one number is the sum of all the dice.
    filler: str = ""  # A pattern for what stands between the faces.
    history: type[History] = History
    send: str = ""  # What the reader must be told before it reports.
    prompt: bytes = b""  # Part of the line in which it asks for that.


_DIE_LABEL = r"dic?e ?[0-9]{1,2} ?[:=] ?"
_YOU_ROLLED = r"you rolled(?: an?)?:? ([0-9]+(?:(?:, and|,| and)(?: an?)? [0-9]+)*) ?[.!]*"
_LABELLED_DICE = rf"((?:{_DIE_LABEL}[0-9]+[,;| ]*)+)(?:(?:total|sum) ?[:=] ?[0-9]+)?"

# Each pattern includes the words around the faces, because these readers also send numbers that are not throws.
FORMATS = {
    "companion": Format(r"^(?:(?:roll|dice) ?:|roll )?(.+)$", single=False),
    "pixels": Format(r"^roll .*: ?on_face value: ?([0-9]+)$", single=True, history=PixelsHistory),
    "godice": Format(r"\bstable: ?([0-9]+)(?: ?\([^()]*\))?$", single=True, send="s", prompt=b"Press 's' to"),
    "sentence": Format(rf"^(?:{_YOU_ROLLED}|{_LABELLED_DICE})$", filler=rf"{_DIE_LABEL}|\b(?:and|an?)\b|[;|]"),
    "pips": Format(r"^pips ([0-9]+)$", single=False, settle=0.7, total=True, send="setpar serout All"),
    "shaker": Format(r"^dice: ?(.+)$", single=False, history=ShakerHistory),
}


class Parser:
    """Finds the throws in one reader's lines, which it must be given in their order.

    `search` replaces the search for the format's pattern. It returns what the groups catch in a text, joined by spaces.
    """

    def __init__(self, dice: DiceWiring, search: Callable[[str], str] | None = None) -> None:
        known = FORMATS.get(dice.format)
        form = known or Format(dice.format)
        self.settle = form.settle if dice.settle is None else dice.settle
        self._form = form
        self._pattern = re.compile(form.pattern, re.IGNORECASE)
        self._search = search or self._search_here
        self._history = form.history()
        self._own_pattern = known is None
        self._single = form.single if dice.one_at_a_time is None else dice.one_at_a_time
        self._more_words = dice.more_words

    def parse(self, line: bytes) -> Throw | None:
        """Return the throw that a whole line reports, or None if it reports none."""
        if (text := readable(line)) is None:
            return None
        # A pattern of the user's was written against the line as it is, double spaces and all.
        text = text.strip() if self._own_pattern else " ".join(text.lower().split())
        if not self._history.admits(text):
            return None
        caught = self._search(text).lower()
        if self._form.filler:
            caught = re.sub(self._form.filler, " ", caught)
        words = caught.replace(",", " ").split()
        if not 0 < len(words) <= MAX_FACES or not all(faces := tuple(map(self._face, words))):
            return None
        single = len(faces) == 1 if self._single is None else self._single
        return Throw(faces, single, total=self._form.total and not single)

    def _search_here(self, text: str) -> str:
        match = self._pattern.search(text)
        return " ".join(filter(None, match.groups())) if match else ""

    def _face(self, word: str) -> str:
        """Return the word's usual spelling, or "" if no die shows it."""
        if number := _NUMBER.fullmatch(word.replace("×", "x")):
            return f"{number[1]}{int(number[2])}"
        faces = (*_WORDS, *self._more_words())
        return next((face for face in faces if face.replace("-", "") == word.replace("-", "")), "")


def fitting_formats(lines: Sequence[bytes], dice: DiceWiring) -> list[str]:
    """Return the names of the built-in formats that find throws in these lines, the best first."""
    throws = {}
    for name in FORMATS:
        parser = Parser(replace(dice, format=name))
        throws[name] = sum(parser.parse(line) is not None for line in lines)
    # Any bare number is a throw to "companion", so a format that knows its reader's own words goes before it.
    return sorted(filter(throws.get, throws), key=lambda name: (name == "companion", -throws[name]))
