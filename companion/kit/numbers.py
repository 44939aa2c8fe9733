"""A number that goes in digit by digit: up is 1, right is 2, down opens 3 to 6, and left 7 to 0.

Each key that was typed is a word at the end of the draft, so B rubs out one.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from companion.messages import _, joined
from companion.vocabulary.dialog import CURSOR, TYPED, Answer, Dial, Draft, untyped
from companion.vocabulary.pad import DIRECTIONS, Side

_MINUS = "-"
_GROUPS = {Side.UP: "1", Side.RIGHT: "2", Side.DOWN: "3456", Side.LEFT: "7890"}
_WITH_THE_SIGN, _WITH_THE_OTHER = _GROUPS[Side.LEFT], _GROUPS[Side.DOWN]


class Keypad(NamedTuple):
    answers: tuple[Answer, ...]
    shown: str
    """What has been typed, with a cursor while more may follow."""
    number: int | None
    """What A would enter."""


def keypad(
    draft: Draft,
    numbers: range,
    enter: Callable[[int], Answer | None],
    usual: int | None = None,
    other: Answer | None = None,
) -> Keypad:
    """Make the page for a draft that may end in typed keys. `untyped(draft)` is its address without them.

    `enter` gives the answer for a number, or None to refuse it. Its side and label are set here.
    `usual` is what A enters before anything is typed, and is allowed even if it is not among the `numbers`.
    `other` is a way off the page. Every side is taken, so until something is typed it is A among 3 to 6.
    Numbers that are all 0 or less are typed without their sign. Zeros that the step calls for may be left out.
    """
    base = untyped(draft)
    keys = [word.removeprefix(TYPED) for word in draft[len(base) :]]
    group = keys.pop() if keys and len(keys[-1]) > 1 else ""
    typed, allowed = "".join(keys), _Allowed(numbers, usual)

    def draft_of(text: str) -> Draft:
        return (*base, *(TYPED + key for key in text))

    start = min(numbers[0], numbers[-1], key=abs) if 0 not in numbers else 0
    dial = Dial(numbers, start if usual is None else usual, lambda to: draft_of(allowed.spelt(to)), typed=typed)
    others = (replace(other, side=Side.A),) if other and not typed else ()
    dial = dial._replace(others=others)

    def key(label: str, side: Side) -> Answer:
        return Answer(label, side, draft=draft_of(typed + label), dial=dial._replace(typed=typed + label))

    def closing(number: int | None, label: str) -> Iterator[Answer]:
        if number is not None and (answer := enter(number)):
            yield replace(answer, label=label, side=Side.A, dial=dial)

    def sign() -> Iterator[Answer]:
        """Offer the minus sign. It may come first, or last in place of OK, which saves a press."""
        if not typed and allowed.can_begin(_MINUS):
            yield key(_MINUS, Side.A)
        elif typed.isdigit() and (negative := allowed.meant_by(_MINUS + typed)):
            yield from closing(negative, str(negative))

    def keys_of(digits: str) -> list[Answer]:
        own = [
            key(each, side) for each, side in zip(digits, DIRECTIONS, strict=False) if allowed.can_begin(typed + each)
        ]
        return [*own, *sign()] if digits == _WITH_THE_SIGN else own

    def others_among(digits: str) -> tuple[Answer, ...]:
        return others if digits == _WITH_THE_OTHER else ()

    def groups() -> Iterator[Answer]:
        for side, digits in _GROUPS.items():
            if (own := keys_of(digits)) and len(digits) == 1:
                yield key(digits, side)
            elif own:
                label = "".join("±" if each.side is Side.A else each.label for each in own)
                label = joined([label, *(each.label for each in others_among(digits))], ", ")
                yield Answer(label, side, draft=(*draft, TYPED + digits), dial=dial)
            else:
                yield from (replace(each, side=side) for each in others_among(digits))

    number = allowed.meant_by(typed) if typed else usual
    as_typed = number is None or allowed.spelt(number) == typed
    ok = closing(number, _("OK") if as_typed or number is None else allowed.spelt(number))
    answers = (*keys_of(group), *others_among(group)) if group else (*ok, *groups())
    # A number that is refused and can't go on must not be a dead end.
    answers = answers or (Answer(_("not now: try again"), Side.A, draft=base),)
    goes_on = any(allowed.can_begin(typed + digit) for digit in "0123456789")
    return Keypad(answers, typed + CURSOR if goes_on else typed, number)


class _Allowed(NamedTuple):
    """The numbers that a keypad takes, as people type them. A range may be wide, so it is never walked through."""

    numbers: range
    usual: int | None

    @property
    def sign(self) -> int:
        return -1 if self.numbers[0] < 0 and self.numbers[-1] <= 0 else 1

    @property
    def most_digits(self) -> int:
        return len(str(max(-self.numbers[0], self.numbers[-1], abs(self.usual or 0))))

    def spelt(self, number: int) -> str:
        return str(number * self.sign)

    def has_between(self, one: int, other: int) -> bool:
        least, most = sorted((one * self.sign, other * self.sign))
        found = [*self.numbers[bisect_left(self.numbers, least) :][:1], self.usual]
        return any(each is not None and least <= each <= most for each in found)

    @lru_cache(maxsize=512)  # noqa: B019 - a few small tuples are kept
    def can_begin(self, typed: str) -> bool:
        digits, sign = typed.removeprefix(_MINUS), -1 if typed.startswith(_MINUS) else 1
        if not digits:
            return self.has_between(-1, -(10**self.most_digits))
        if digits.startswith("0"):
            return typed == "0" and self.has_between(0, 0)
        lengths = range(self.most_digits - len(digits) + 1)
        return any(
            self.has_between(sign * int(digits + "0" * more), sign * int(digits + "9" * more)) for more in lengths
        )

    def meant_by(self, typed: str) -> int | None:
        if typed == _MINUS:
            return None
        zeros = range(self.most_digits if self.numbers.step > 1 else 1)
        tried = (int(typed) * 10**more for more in zeros)
        return next((each * self.sign for each in tried if self.has_between(each, each)), None)
