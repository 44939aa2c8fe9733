"""The names that people give to players, colours, effects and tracks."""

import re
import unicodedata
from collections.abc import Iterable

from companion.errors import CompanionError
from companion.messages import Message, _
from companion.textfile import JOINERS, composed, quoted

LONGEST_NAME = 24
MOST_NAMES = 50
MOST_EFFECTS = 12
JOIN = "fix join "
"""The start of the entry that seats a latecomer. The name that follows keeps its letter case."""
# Besides the plain marks, keyboards for other scripts type full-width, ideographic and Arabic ones.
COMMAS, SEMICOLONS = ",\uff0c\u3001\u060c", ";\uff1b\u061b"


def split_names(text: str) -> list[str]:
    """Split a typed list of names at the commas of any keyboard, or else at semicolons."""
    marks = COMMAS if any(comma in text.strip()[:-1] for comma in COMMAS) else COMMAS + SEMICOLONS
    names = re.split(f"[{marks}]", text)
    return names if names[-1].strip() else names[:-1] or names


def clean_name(text: str) -> str:
    name = composed(" ".join(text.split()))
    if not name.strip(JOINERS):
        raise CompanionError(_("a name is empty"))
    if len(name) > LONGEST_NAME:
        raise _refusal(_("the name {name} is longer than the limit of {limit} characters"), name, LONGEST_NAME)
    if "," in name:
        raise _refusal(_("the name {name} holds a comma, which separates names in a record"), name)
    if any(unicodedata.category(char) in ("Cc", "Cf", "Co", "Cs") and char not in JOINERS for char in name):
        raise _refusal(_("the name {name} holds a character that cannot be shown"), name)
    return name


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    """Tidy some names, and refuse them unless they can be told apart."""
    names: dict[str, str] = {}
    for name in map(clean_name, texts):
        if name.casefold() in names:
            raise _refusal(_("the name {name} is there twice"), name)
        if len(names) == MOST_NAMES:
            raise _refusal(_("there are more than the limit of {limit} names"), limit=MOST_NAMES)
        names[name.casefold()] = name
    return tuple(names.values())


def clean_effects(texts: Iterable[str]) -> tuple[str, ...]:
    """Tidy the names of effects, and refuse any that could not be part of an entry."""
    names = clean_names(texts)
    if len(names) > MOST_EFFECTS:
        raise _refusal(_("there are more than the limit of {limit} effects"), limit=MOST_EFFECTS)
    for name in names:
        if ":" in name:
            raise _refusal(_("the effect {name} holds a colon, which marks a header line in a record"), name)
    return names


def _refusal(fault: Message, name: str = "", limit: int = 0) -> CompanionError:
    return CompanionError(fault.format(name=quoted(name), limit=limit))
