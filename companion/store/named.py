"""Values that a family makes and names: tracks and sheets.

The store keeps a mark of each that is replaced or removed, by which a restore knows what it has had. A mark is a
hash, so it gives away neither the name nor the content.
"""

import re
from itertools import count
from typing import Any

from companion.store.durable.lines import short_hash
from companion.store.durable.values import HAD, ValueStore
from companion.textfile import folded
from companion.vocabulary.names import LONGEST_NAME

SHEET = "sheet"
TRACK = "track "
"""The start of the kind of a game's tracks. The game's name follows it."""

_NUMBER = re.compile(r" \(\d+\)$")
_LONGEST_STEM = LONGEST_NAME - len(" (999)")


def is_named(kind: str) -> bool:
    """Tell whether values of this kind are tracks or sheets."""
    return kind == SHEET or kind.startswith(TRACK)


def name_of(kind: str, value: Any) -> str:
    """Return its name as people typed it, or nothing for a value that is garbled."""
    return str(value.get(_name_field(kind), "")) if isinstance(value, dict) else ""


def mark_of(kind: str, value: Any) -> str:
    """Return a hash of its name and content, which stays the same when `under_a_free_name` numbers it."""
    content = sorted((value | {_name_field(kind): ""}).items()) if isinstance(value, dict) else value
    name = folded(name_of(kind, value))
    return short_hash([kind, _stem(name), content])


def is_numbered_twin(kind: str, one: Any, other: Any) -> bool:
    """Tell whether the names of two could be one name, of which `under_a_free_name` has numbered either or both."""
    names = [folded(name_of(kind, each)) for each in (one, other)]
    return _stem(names[0]) == _stem(names[1]) and any(map(_NUMBER.search, names))


def mark_of_name(kind: str, key: str) -> str:
    """Return the mark of something that release 0.2 removed, of which only the name is known."""
    return short_hash([kind, key])


def has_had(values: ValueStore, kind: str, key: str, value: Any) -> bool:
    """Tell whether this very track or sheet was replaced or removed here."""
    return bool(values.get(HAD, mark_of(kind, value)) or values.get(HAD, mark_of_name(kind, key)))


def under_a_free_name(values: ValueStore, kind: str, value: dict[str, Any]) -> dict[str, Any]:
    """Return the value with a name such as "Track 1 (2)"."""
    names = (f"{_stem(name_of(kind, value))} ({number})" for number in count(2))
    return value | {_name_field(kind): next(name for name in names if values.get(kind, folded(name)) is None)}


def _stem(name: str) -> str:
    return _NUMBER.sub("", name)[:_LONGEST_STEM].rstrip()


def _name_field(kind: str) -> str:
    return "title" if kind == SHEET else "name"
