"""Sheet files: a sheet's keys in TOML, with what set-up needs beside them. docs/shelf.md has the format."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from companion.errors import CompanionError
from companion.games.anygame.sheet import KEYS, NONE, SEATS, Sheet, read_value
from companion.messages import _
from companion.textfile import composed, printable, quoted, read_text
from companion.tomlfile import LARGEST_FILE, check_keys, parse_shared
from companion.vocabulary.refusals import BadHeader, Malformed, number, one_of

VERSION = 1
ASK = "ask"
TEAMS = PAIRS, TWO, TOGETHER = "pairs", "two", "together"
FILE_KEYS = ("title", "icon", "seats", "teams", *(key for key in KEYS if key not in ("title", "sides")), "help")
_ALL_KEYS = ("version", *FILE_KEYS)
_SEATS_FOR = {PAIRS: SEATS[3::2], TWO: SEATS[1:]}
_LISTS = {"boxes": ", ", "minus": ", ", "titles": ", ", "counters": ", ", "effects": ", ", "help": "\n"}
"""The keys that may be given as a list, and what joins its items."""
_MISTAKEN = {
    "sides": 'sides: a file can\'t know who sits where: expected teams = "pairs", "two" or "together" in its place',
    "players": 'players: set-up asks who plays: expected seats = "2..4" in its place',
    "name": '"name" is not a key of a sheet: did you mean "title"?',
    "squares": "this is a track, and no sheet: use `companion track`",
}
_LONGEST_EMOJI = 10
# A line of an exported help, which ends after a space if it can.
_LINE = re.compile(r".{1,99}(?: |$)|.{99}")


@dataclass(frozen=True)
class SheetFile:
    sheet: Sheet
    """It has no sides. Set-up makes them from `teams`."""
    icon: str = ""
    seats: range = SEATS
    teams: str = ""
    asks_rounds: bool = False
    help: str = ""

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """Read the keys of a file or a form. Raises CompanionError, which is a BadHeader if one key is to blame."""
        check_keys(values, "sheet", _ALL_KEYS)
        texts = {key: _as_text(key, value) for key, value in values.items()}
        if asks_rounds := texts.get("rounds", "").strip().lower() == ASK:
            del texts["rounds"]
        elif (rounds := texts.get("rounds", "").strip()).isalpha() and rounds.lower() != NONE:
            raise BadHeader(
                "rounds", _('{word} is not understood: expected a number, or "ask"').format(word=quoted(rounds))
            )
        own = {key: _read(key, read, texts[key]) for key, read in _OWN_KEYS.items() if key in texts}
        file = cls(Sheet.read(texts), asks_rounds=asks_rounds, **own)
        if not file.player_counts:
            fault = _('pairs need 4, 6, 8 or 10 players, and two teams at least 2: expected more seats than "{seats}"')
            raise BadHeader("teams", fault.format(seats=file.values()["seats"]))
        return file

    @property
    def title(self) -> str:
        return self.sheet.title

    @property
    def player_counts(self) -> range:
        """The numbers of players, among its `seats`, that its teams can be made of."""
        possible = _SEATS_FOR.get(self.teams, SEATS)
        counts = [count for count in possible if count in self.seats]
        return range(counts[0], counts[-1] + 1, possible.step) if counts else range(0)

    def titled(self, title: str) -> Self:
        return replace(self, sheet=replace(self.sheet, title=read_value("title", title)))

    def values(self) -> dict[str, str]:
        """Return the keys as `of` reads them. Defaults are left out."""
        values = self.sheet.lines() | {"icon": self.icon, "teams": self.teams, "help": self.help}
        values |= {"seats": f"{self.seats[0]}..{self.seats[-1]}"} if self.seats != SEATS else {}
        values |= {"rounds": ASK} if self.asks_rounds else {}
        return {key: values[key] for key in FILE_KEYS if values.get(key)}


def read_sheet(path: Path) -> SheetFile:
    text = read_text(path, LARGEST_FILE)
    try:
        return parse_sheet(text)
    except CompanionError as error:
        raise CompanionError(f"{path}: {error}") from error


def parse_sheet(text: str) -> SheetFile:
    values = parse_shared(text, "sheet", _ALL_KEYS, VERSION, mistaken=_MISTAKEN)
    try:
        return SheetFile.of(values)
    except BadHeader as error:
        raise CompanionError(f"{error.key}: {error}") from error


def format_sheet(file: SheetFile) -> str:
    lines = ["# A sheet for Tabletop Companion.", f"version = {VERSION}"]
    for key, value in file.values().items():
        if key == "help":
            paragraphs = ("\\\n".join(map(_escaped, _LINE.findall(each))) for each in value.split("\n"))
            lines += ['help = """', *paragraphs, '"""']
        else:
            is_number = key not in ("title", "tie", *_LISTS) and re.fullmatch("-?[0-9]+", value)
            lines.append(f"{key} = {value if is_number else json.dumps(value, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"


def _escaped(line: str) -> str:
    return line.replace("\\", "\\\\").replace('"', '\\"')


def _as_text(key: str, value: object) -> str:
    parts = value if isinstance(value, list) and key in _LISTS else [value]
    if not all(type(part) in (str, int) for part in parts):
        raise BadHeader(key, _("expected a whole number, or text in quotes"))
    return _LISTS.get(key, "").join(map(str, parts))


def _read(key: str, read: Callable[[str], Any], text: str) -> Any:
    try:
        return read(composed(text.strip()))
    except Malformed as error:
        raise BadHeader(key, str(error)) from error


def _icon(text: str) -> str:
    """Read an icon, without Unicode's request for the coloured form, which keyboards add unseen."""
    icon = text.replace("\ufe0f", "")
    kinds = [unicodedata.category(char) for char in icon]
    is_emoji = ("So" in kinds or "Me" in kinds) and not any(kind[0] in "LZ" for kind in kinds)
    # The symbols of one emoji have joiners between them, except for the two letters of a flag.
    is_one = kinds.count("So") <= 1 + icon.count("\u200d") or re.fullmatch("[\U0001f1e6-\U0001f1ff]{2}", icon)
    if icon and not (is_emoji and is_one and len(icon) <= _LONGEST_EMOJI and printable(icon) == icon):
        raise Malformed(_('{text} is no icon: expected one emoji, such as "🎯"').format(text=quoted(text)))
    return icon


def _seats(text: str) -> range:
    ends = [number(end.strip(), SEATS, _("a number of players")) for end in re.split(r"\.\.|[-–]", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise Malformed(_('expected the fewest players and then the most, as in "2..4"'))
    return range(ends[0], ends[-1] + 1)


def _teams(text: str) -> str:
    return "" if text.lower() == NONE else one_of(text.lower(), TEAMS, _("a kind of teams"))


def _help(text: str) -> str:
    lines = "\n".join(" ".join(line.split()) for line in text.splitlines())
    if printable(lines) != lines:
        raise Malformed(_("it holds a character that cannot be shown: expected plain text"))
    return lines


_OWN_KEYS: dict[str, Callable[[str], Any]] = {"icon": _icon, "seats": _seats, "teams": _teams, "help": _help}
