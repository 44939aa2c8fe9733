"""Values: all that is stored and is not a game. They are few, so all of them stay in memory."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from companion.store.durable.lines import is_sound, seal, short_hash, unseal

BOX, STORE, PERSON, PREF, PHONE = "box", "store", "person", "pref", "phone"
"""Kinds of value: the box's counters, the store's own notes, people, preferences and paired phones."""
TIME_LEFT = "time left"
"""The timers of a game, under its uid."""
HAD = "had"
"""The marks of tracks and sheets that were replaced or removed."""
FORGOTTEN = "forgotten"
"""A forgotten value leaves a tombstone of this kind, so that an older copy can't bring it back.

It is named by a hash, since the value's own name may be what someone wanted gone.
"""
OF_THIS_BOX = (BOX, STORE, PHONE, HAD, FORGOTTEN)
"""The kinds that no backup holds."""

Key = tuple[str, str]
"""A kind and a name."""


class Value(NamedTuple):
    """One version of a value, as it is stored."""

    revision: int
    text: str
    """As JSON."""


Values = dict[Key, Value]
_NO_VALUE = Value(0, "null")


class ValueStore:
    """The values that are saved, and the changes that wait for a flush."""

    def __init__(self) -> None:
        self.saved: Values = {}
        self.waiting: dict[Key, str] = {}
        self.changes = 0
        """Rises when whoever remembers values should read them again."""

    def get(self, kind: str, name: str, default: Any = None) -> Any:
        value = json.loads(self.waiting.get((kind, name)) or self.saved.get((kind, name), _NO_VALUE).text)
        return default if value is None else value

    def all_of(self, kind: str) -> dict[str, Any]:
        names = {name for own, name in (*self.saved, *self.waiting) if own == kind}
        values = {name: self.get(kind, name) for name in sorted(names)}
        return {name: value for name, value in values.items() if value is not None}

    def everything(self) -> dict[Key, Any]:
        """Return every value. None stands for one that has been forgotten and has no tombstone yet."""
        return {key: self.get(*key) for key in sorted({*self.saved, *self.waiting}) if key[0] != FORGOTTEN}

    def was_forgotten(self, kind: str, name: str) -> bool:
        """Tell whether there was such a value, and it has been forgotten."""
        key = (kind, name)
        return self.get(kind, name) is None and (key in self.waiting or tombstone(key) in self.saved)

    def put(self, kind: str, name: str, value: Any) -> None:
        """Keep a value, or forget it if that is None."""
        # What can't be written is refused here: left waiting, it would fail every flush from now on.
        f"{kind}{name}".encode()
        if value is None and (kind, name) not in self.saved:
            self.waiting.pop((kind, name), None)
        else:
            self.waiting[kind, name] = json.dumps(value)

    def take_newest(self, *found: Values) -> None:
        """Take in the values that files hold, where they are newer than those in memory."""
        values = newest(*found, self.saved)
        if values != self.saved:
            self.changes += 1
        self.saved = values

    def to_save(self) -> Values:
        """Return the values that wait, each with its next revision."""
        before = {key: self.saved.get(key) or self.saved.get(tombstone(key), _NO_VALUE) for key in self.waiting}
        return {key: Value(before[key].revision + 1, text) for key, text in self.waiting.items()}

    def note_as_saved(self, values: Values) -> None:
        for key, value in values.items():
            own, outdated = stored_keys(key, value)
            self.saved.pop(outdated, None)
            self.saved[own] = value
        self.waiting = {}


def tombstone(key: Key) -> Key:
    """Return the key of the tombstone that a forgotten value leaves."""
    return FORGOTTEN, short_hash(key)


def stored_keys(key: Key, value: Value) -> tuple[Key, Key]:
    """Return the key that a value is stored under, and the one that it outdates. One of the two is the tombstone's."""
    is_forgotten = value.text == _NO_VALUE.text and key[0] != FORGOTTEN
    return (tombstone(key), key) if is_forgotten else (key, tombstone(key))


def value_line(key: Key, value: Value) -> bytes:
    return seal([*key, value.revision, json.loads(value.text)], "kept")


def read_value(line: bytes) -> tuple[Key, Value]:
    kind, name, revision, content = unseal(line, "kept")
    return (kind, name), Value(revision, json.dumps(content))


def sound_values(lines: Iterable[bytes]) -> Values:
    """Return the values of the lines that pass their check."""
    return newest(*(dict([read_value(line)]) for line in lines if is_sound(line, "kept")))


def newest(*versions: Values) -> Values:
    """Return the newest of each value and its tombstone. Of equal revisions, the first counts."""
    values: Values = {}
    for version in versions:
        for key, value in version.items():
            if key not in values or value.revision > values[key].revision:
                values[key] = value
    for key in list(values):
        if key[0] != FORGOTTEN and tombstone(key) in values:
            del values[min(key, tombstone(key), key=lambda each: values[each].revision)]
    return values
