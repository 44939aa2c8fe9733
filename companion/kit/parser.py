"""The one place that reads an entry's words."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.kit.rules.moves import ANYWAY, REQUIRED, Entry, Move, entry_of
from companion.vocabulary.refusals import unknown_entry

_LONGEST_VERB = 3


def parse(game: Any, verbs: Mapping[str, Move], words: Sequence[str]) -> Entry:
    """Read an entry from its words. The longest verb wins, so that `roll stop` is no `roll` with a bad die."""
    for length in range(min(_LONGEST_VERB, len(words)), 0, -1):
        move = verbs.get(" ".join(words[:length]))
        if move and (parts := _share_out(move, words[length:])) is not None:
            given = zip(move.parameters, parts, strict=False)
            return entry_of(move, tuple(each.argument.read(game, part) for each, part in given))
    raise unknown_entry(move.usage for move in verbs.values())


def parse_fix(game: Any, fixes: Mapping[str, Move], moves: Mapping[str, Move], words: Sequence[str]) -> Entry:
    """Read a correction from the words that follow "fix"."""
    return parse(game, moves, words[1:]).anyway() if words and words[0] == ANYWAY else parse(game, fixes, words)


def house_rule_set_by(entry: str) -> tuple[str, str] | None:
    """Return the key and the value of a `fix rule`, or None for any other entry."""
    match entry.split(maxsplit=3):
        case ["fix", "rule", key, value]:
            return key, value
    return None


def _share_out(move: Move, words: Sequence[str]) -> Sequence[str] | None:
    """Split the words among a move's arguments. Return None if there are too few or too many."""
    spare = len(words) - len(move.parameters)
    if spare <= 0:
        return words if all(each.default is not REQUIRED for each in move.parameters[len(words) :]) else None
    for at, each in enumerate(move.parameters):
        if each.argument.takes_rest:
            return [*words[:at], " ".join(words[at : at + spare + 1]), *words[at + spare + 1 :]]
    return None
