"""What a backup may hold. The same checks run when one is written and when it is read.

A line's CRC only shows that it is as it was written, and another program may have written it.
"""

from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from companion.store.durable.lines import Damaged
from companion.store.durable.packed import ACTIONS_A_CHUNK, LARGEST_NUMBER, Head, PackedGame
from companion.store.durable.values import PERSON, Key
from companion.store.imported import real_date
from companion.store.person import new_person
from companion.textfile import is_plain
from companion.vocabulary.names import LONGEST_NAME

LARGEST_PIECE = 32 * 10**6
"""The most bytes of one game, and of all the values together. Each is in memory whole."""
FAULTS = (Damaged, ValueError, TypeError, LookupError)
"""What the checks raise."""

# A store counts through its ids, so one that is absurdly high would keep it busy for ever.
_WIDEST_GAP = 100_000
_FIELDS = get_type_hints(Head)
_PERSON = new_person("", 0, added=False)


def check_game(game: PackedGame, last_id: int, give_way: Callable[[], None] = lambda: None) -> None:
    """Check a game that follows the one with `last_id`, and call `give_way` after each chunk of it."""
    head = game.head
    expect(all(_fits(fact, _FIELDS[name]) for name, fact in head._asdict().items()))
    expect(last_id < head.id <= last_id + _WIDEST_GAP and not head.erased and game.is_whole())
    expect(0 < len(head.players) <= len(head.people) == len(set(head.people)) and all(map(str.isalnum, head.people)))
    expect(all(1 <= seat <= len(head.people) for seat in head.winners) and min(head.cursor, head.actions) >= 0)
    expect(all(map(_is_name, head.players)) and head.ended == real_date(head.ended))
    number = 0
    for chunk in range(len(game.chunks)):
        give_way()
        expect(number == chunk * ACTIONS_A_CHUNK)
        for parent, source, took_back, added in game.chunk(chunk):
            number += 1
            expect(type(parent) is int and 0 <= parent < number and type(took_back) is type(added) is list)
            # This raises for anything but text that can be written.
            "".join((source, *took_back, added[0], *added)).encode()
    expect(number == head.actions)


def check_value(key: Key, value: Any) -> None:
    """Check a value's key, and if it is a person, their facts."""
    expect(_fits(key, tuple[str, ...]))
    if key[0] == PERSON:
        expect(all(type(value[name]) is type(example) for name, example in _PERSON.items()))
        expect(_fits(value["former"], tuple[str, ...]) and _is_name(value["name"]))


def check_ids(last_in_it: int, last_given_out: object, table: object) -> None:
    """Check the last id that was given out, and the id of the game on the table."""
    expect(_fits([table, last_given_out], tuple[int, ...]))
    expect(last_given_out in range(last_in_it, last_in_it + _WIDEST_GAP + 1))


def expect(holds: bool) -> None:
    """Raise Damaged unless a condition holds."""
    if not holds:
        raise Damaged("the backup holds something that no store would")


def _fits(fact: Any, kind: Any) -> bool:
    """Tell whether a value from JSON is of a type such as `tuple[int, ...]`."""
    if kind is str:
        return isinstance(fact, str) and fact.encode() is not None
    if kind in (int, float):
        return type(fact) in (int, kind) and abs(fact) < 2 * LARGEST_NUMBER
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_fits(fact, each) for each in inner)
    if origin is tuple:
        return isinstance(fact, tuple | list) and all(_fits(each, inner[0]) for each in fact)
    if origin is Mapping:
        return isinstance(fact, dict) and all(_fits(each, str) for each in (*fact, *fact.values()))
    return type(fact) is kind


def _is_name(name: str) -> bool:
    """Tell whether any release could have stored this name. What may be typed today is no measure of that."""
    return 0 < len(name) <= LONGEST_NAME and "," not in name and name == " ".join(name.split()) and is_plain(name)
