"""A record that comes from elsewhere, and the notes in its first line that say when it was played and in what."""

import re
from datetime import datetime
from typing import NamedTuple, Self

from companion.referee.match import AnyMatch
from companion.store.durable.packed import Head, PackedGame
from companion.store.results import latecomers

_ID, _MINUTE = "[0-9a-f]{16}", r"\d{4}-\d\d-\d\d \d\d:\d\d"
_PATTERNS = {
    "id": _ID,
    "started": _MINUTE,
    "ended": rf"{_MINUTE}:\d\d",
    "seconds": r"\d{1,9}",
    "championship": _ID,
    "best of": "[357]",
}


class Origin(NamedTuple):
    """A game's id, dates and championship, as its record's first line gives them."""

    uid: str = ""
    started: str = ""
    ended: str = ""
    seconds: int = 0
    championship: str = ""
    best_of: int = 0

    def notes(self) -> list[str]:
        """Return the facts that are known, each as "key: value"."""
        return [f"{key}: {fact}" for key, fact in zip(_PATTERNS, self, strict=True) if fact]

    @classmethod
    def read(cls, record: str) -> Self:
        """Read the facts from a record's first line. A note in any other form is only a comment."""
        top = re.search(r"(?im)^[ \t]*#[ \t]*Tabletop Companion record.{0,400}", record)
        notes = " ".join(top[0].lower().split()) if top else ""

        def said(key: str) -> str:
            found = re.search(rf"(?a); ?{key}: ?({_PATTERNS[key]}) ?(;|$)", notes)
            return found[1] if found else ""

        uid, started, ended, seconds, championship, best_of = map(said, _PATTERNS)
        return cls(uid, real_date(started), real_date(ended), int(seconds or 0), championship, int(best_of or 0))


class Imported(NamedTuple):
    """What `Store.add` needs beside the match. For a long record it is slow to make, and any thread can make it."""

    origin: Origin = Origin()
    packed: PackedGame = PackedGame(Head(0, 0))
    joins: tuple[int, ...] = ()
    """The actions that name a latecomer, who has no id yet."""

    @classmethod
    def of(cls, match: AnyMatch, record: str) -> Self:
        """Prepare the import of a match that was parsed from `record`."""
        joins = tuple(number for number, action in enumerate(match.actions, 1) if latecomers(action.added))
        return cls(Origin.read(record), PackedGame(Head(0, 0)).with_actions(match.actions), joins)


def real_date(text: str) -> str:
    """Return the text if it is a date that exists, and else nothing."""
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return ""
    return text
