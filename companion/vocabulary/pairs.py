"""Pairs of numbers as a header writes them, such as a board's snakes and ladders: `4-14 16-6`, or `none`."""

import re
from collections.abc import Mapping

from companion.messages import _
from companion.textfile import quoted
from companion.vocabulary.refusals import Malformed, number

NONE = "none"
MOST_PAIRS = 200
_DASH = re.compile("[-\N{HYPHEN}-\N{EM DASH}\N{MINUS SIGN}]")


class AnyPairs(tuple[str, ...]):
    """The values of an option that takes any pairs of the `numbers`. It lists only examples."""

    numbers: range


def read_pairs(text: str, numbers: range) -> dict[int, int]:
    """Read pairs into a dict from the first number of each to the second. Raises Malformed."""
    joined_up = "-".join(part.strip() for part in _DASH.split(text))
    words = [] if text.strip() == NONE else joined_up.replace(",", " ").replace(";", " ").split()
    if len(words) > MOST_PAIRS:
        raise Malformed(_("there may be up to {most} pairs").format(most=MOST_PAIRS))
    pairs: dict[int, int] = {}
    for word in words:
        if len(ends := word.split("-")) != 2 or not all(ends):
            raise Malformed(_("{word} is not a pair: expected two numbers, as in 4-14").format(word=quoted(word)))
        start, end = (number(each, numbers, _("a square")) for each in ends)
        if pairs.setdefault(start, end) != end:
            raise Malformed(_("two pairs begin at {start}").format(start=start))
    return pairs


def write_pairs(pairs: Mapping[int, int]) -> str:
    return " ".join(f"{start}-{end}" for start, end in pairs.items()) or NONE
