"""What a game is listed and counted under. Tags follow from its head, so they need no copy outside the database.

A tag is a name and an item, and the database counts the games that have it. In a list the item is the game's id.
In a tally many games share an item, so a total is read and not added up.
"""

import json
from collections.abc import Iterator

from companion.store.durable.packed import Head

Tag = tuple[str, int | str]

ALL, UNFINISHED, UNSCORED = "all", "unfinished", "unscored"
"""Lists. So are those that the functions below name, except for `winners`."""
GAMES = "games"
"""A tally by the name of the rules."""
WINS = "wins"
"""A tally by person."""
RESULTS = "results"
"""A tally by person, game, title, whether the lowest score wins, whether they won, and score, as a JSON list."""
COMPANY = "company"
"""A tally by who played together, as ids with spaces between them."""


def series(number: int) -> str:
    return f"series {number}"


def championship(key: str) -> str:
    return f"championship {key}"


def uid(key: str) -> str:
    return f"uid {key}"


def erased(key: str) -> str:
    return f"erased {key}"


def record(fingerprint: str) -> str:
    return f"record {fingerprint}"


def won_by(person: str) -> str:
    return f"won by {person}"


def winners(number: int) -> str:
    """Name a championship's tally, whose items are "SEAT PERSON"."""
    return f"winners {number}"


def tags_of(head: Head | None) -> set[Tag]:
    """Return every tag that a game is listed or counted under."""
    if not head:
        return set()
    if head.erased:
        return {(erased(head.uid), head.id)} if head.uid else set()
    return {*((name, head.id) for name in _lists(head)), *_tallies(head)}


def _lists(head: Head) -> Iterator[str]:
    yield from (ALL, series(head.series), championship(head.championship), uid(head.uid))
    yield record(head.fingerprint) if head.over else UNFINISHED
    yield from (won_by(head.people[seat - 1]) for seat in head.winners if seat <= len(head.people))
    if not head.scored:
        yield UNSCORED


def _tallies(head: Head) -> Iterator[Tag]:
    yield GAMES, head.game
    yield COMPANY, " ".join(sorted({*head.people, *head.joined}))
    if not head.over:
        return
    for seat, person in enumerate(head.people, 1):
        won, score = seat in head.winners, head.scores[seat - 1] if seat <= len(head.scores) else None
        yield RESULTS, json.dumps([person, head.game, head.title, head.lowest_wins, won, score])
        if won:
            yield WINS, person
            yield winners(head.series), f"{seat} {person}"
