"""A person, and how one is kept."""

import re
from typing import Any, NamedTuple

from companion.messages.pictures import ALL_PICTURES, character_picture
from companion.store.durable.lines import short_hash
from companion.textfile import folded

PICTURES = ALL_PICTURES[:12]
"""New people get these in turn. The others belong to the games' characters, and can be chosen too."""


class Person(NamedTuple):
    """Someone who plays."""

    id: str
    """A random id, which stays through a rename, a backup and a restore."""
    name: str
    picture: str
    hidden: bool
    added: bool
    """False for someone known only from a game, such as a game's own character."""


Facts = dict[str, Any]
"""A person as they are stored."""


def name_mark(name: str) -> str:
    """Return a hash by which a former name is recognised, so that a mended spelling need not be kept."""
    return f"#{short_hash(folded(name))}"


def is_mark(text: str) -> bool:
    """Tell whether a text is a `name_mark`, and not a name that release 0.2 spelt out."""
    return bool(re.fullmatch("#[0-9a-f]{16}", text))


def new_person(name: str, place: int, *, added: bool) -> Facts:
    """Return a new person's facts.

    `former` holds the marks of the names that they have had, and `merged` the id of whom they have become part of.
    """
    return {
        "name": name,
        "picture": character_picture(name) or PICTURES[place % len(PICTURES)],
        "hidden": False,
        "added": added,
        "place": place,
        "former": [],
        "merged": "",
    }
