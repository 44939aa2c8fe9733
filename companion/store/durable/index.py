"""Listing and counting games by tag, with those that wait in memory and those that the database has yet to get."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from heapq import merge
from itertools import chain

from companion.store.durable import tags
from companion.store.durable.database import Database
from companion.store.durable.disk import Disk
from companion.store.durable.lines import Damaged
from companion.store.durable.packed import LARGEST_NUMBER, Head
from companion.store.durable.tags import tags_of

_BATCH = 32
# While the database is being filled, the box's own thread searches no further than this, or buttons would wait.
_SEARCHED_BY_THE_BOX = 100


def is_complete(disk: Disk) -> bool:
    """Tell whether lists and tallies cover every game."""
    return not disk.repairs or disk.unfilled <= _SEARCHED_BY_THE_BOX


def listed(disk: Disk, name: str, before: int = LARGEST_NUMBER) -> Iterator[Head]:
    """Yield the heads in a list, the newest first. They are fetched as they are wanted."""
    disk.refresh()
    waiting = {number: game.head for number, game in disk.waiting.items() if number < before}
    saved = (head for head in _saved(disk, name, min(before, LARGEST_NUMBER)) if head.id not in waiting)
    heads = merge(sorted(waiting.values(), reverse=True), saved, key=lambda head: -head.id)
    return (head for head in heads if (name, head.id) in tags_of(head))


def newest(disk: Disk, name: str) -> Head | None:
    """Return the newest head in a list, if it has any."""
    return next(listed(disk, name), None)


def tally(disk: Disk, name: str) -> Counter[str]:
    """Return how many games have each item of a tally."""
    disk.refresh()
    counted = disk.ask(lambda database: database.tally(name, disk.unfilled, disk.waiting)) or Counter()
    waiting = {number: game.head for number, game in disk.waiting.items()}
    unfilled = (head for head in _unfilled(disk, disk.unfilled, searching=True) if head.id not in waiting)
    counted.update(
        str(item) for head in chain(waiting.values(), unfilled) for own, item in tags_of(head) if own == name
    )
    return counted


def _saved(disk: Disk, name: str, before: int) -> Iterator[Head]:
    """Yield the saved heads that may be in a list, the newest first.

    Damage, or filling, may move `unfilled` between any two games. The search then goes on from where it was.
    """
    while before - 1 > (unfilled := disk.unfilled):
        numbers = disk.ask(partial(Database.listed, name=name, above=unfilled, below=before, limit=_BATCH)) or []
        for before in numbers:
            if head := disk.head(before):
                yield head
            else:
                disk.found_damage(Damaged(f"game {before} is missing"))
        if len(numbers) < _BATCH and disk.unfilled == unfilled:
            break
    yield from _unfilled(disk, min(before - 1, unfilled), searching=name != tags.ALL)


def _unfilled(disk: Disk, first: int, *, searching: bool) -> Iterator[Head]:
    numbers = range(first, 0, -1)
    return filter(None, map(disk.head, numbers[:_SEARCHED_BY_THE_BOX] if searching and disk.repairs else numbers))
