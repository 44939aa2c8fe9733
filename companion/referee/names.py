"""The names that people give to players, colours, effects and tracks."""

import unicodedata
from collections.abc import Iterable

from companion.errors import CompanionError
from companion.textfile import JOINERS, composed, quoted

LONGEST_NAME = 24
MOST_NAMES = 50
MOST_EFFECTS = 12


def clean_name(text: str) -> str:
    name = composed(" ".join(text.split()))
    if not name.strip(JOINERS):
        raise CompanionError("a name is empty")
    if len(name) > LONGEST_NAME:
        raise CompanionError(f"the name {quoted(name)} is longer than the limit of {LONGEST_NAME} characters")
    if "," in name:
        raise CompanionError(f"the name {quoted(name)} holds a comma, which separates names in a record")
    if any(unicodedata.category(char) in ("Cc", "Cf", "Co", "Cs") and char not in JOINERS for char in name):
        raise CompanionError(f"the name {quoted(name)} holds a character that cannot be shown")
    return name


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    """Names that can be told apart."""
    names: dict[str, str] = {}
    for name in map(clean_name, texts):
        if name.casefold() in names:
            raise CompanionError(f"the name {quoted(name)} is there twice")
        if len(names) == MOST_NAMES:
            raise CompanionError(f"there are more than the limit of {MOST_NAMES} names")
        names[name.casefold()] = name
    return tuple(names.values())


def clean_effects(texts: Iterable[str]) -> tuple[str, ...]:
    """Names of effects, which become part of entries."""
    names = clean_names(texts)
    if len(names) > MOST_EFFECTS:
        raise CompanionError(f"there are more than the limit of {MOST_EFFECTS} effects")
    for name in names:
        if ":" in name:
            raise CompanionError(f"the effect {quoted(name)} holds a colon, which marks a header line in a record")
    return names
