"""The ways in which a header or an entry can be wrong."""

from collections.abc import Collection, Iterable

from companion.errors import CompanionError
from companion.messages import _, joined
from companion.textfile import quoted


class BadHeader(CompanionError):
    """The header's `key` has a value that the game can't be played with."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class Malformed(CompanionError):
    """The words are no entry of this game, at any moment."""


class Illegal(CompanionError):
    """A proper entry that `rule` forbids now. The game's rulings put it into words, with the `facts`."""

    def __init__(self, rule: str, **facts: object) -> None:
        super().__init__(rule)
        self.rule = rule
        self.facts = facts


def either(words: Iterable[str]) -> str:
    *others, last = words
    return _("{others} or {last}").format(others=joined(others, ", "), last=last) if others else last


def one_of(word: str, known: Collection[str], what: str) -> str:
    """Return `word` if it is among the `known`. Raises Malformed."""
    if word not in known:
        raise _unexpected(word, what, either(known))
    return word


def number(word: str, allowed: range, what: str) -> int:
    """Read `word` as a number in the `allowed` range. Raises Malformed."""
    digits = word[1:] if word.startswith(("-", "+")) else word
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 9 and int(word) in allowed):
        raise _unexpected(word, what, _("a number from {least} to {most}").format(least=allowed[0], most=allowed[-1]))
    return int(word)


def amount(word: str) -> int:
    """Read any whole number. Whether the game can hold it is for a rule to say."""
    return number(word, range(-999_999, 1_000_000), _("an amount"))


def unknown_entry(forms: Iterable[str]) -> Malformed:
    return Malformed(_("this is not an entry of the game: expected {choices}").format(choices=either(forms)))


def missing_line(key: str, example: str) -> BadHeader:
    return BadHeader(key, _('the header needs a line such as "{key}: {value}"').format(key=key, value=example))


def _unexpected(word: str, what: str, choices: str) -> Malformed:
    fault = _("{word} is not {what}: expected {choices}")
    return Malformed(fault.format(word=quoted(word), what=what, choices=choices))
