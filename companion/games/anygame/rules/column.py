"""A player's points, round by round."""

from itertools import chain, islice, repeat
from typing import NamedTuple

_PAGE = 64
_BLANK = (0,) * _PAGE


class Column(NamedTuple):
    """A number for each round. Successive moments share their full pages, so a long game needs little memory."""

    pages: tuple[tuple[int, ...], ...] = ()

    def at(self, round: int) -> int:
        page, line = divmod(round - 1, _PAGE)
        return self.pages[page][line] if page < len(self.pages) else 0

    def adding(self, round: int, points: int) -> "Column":
        page, line = divmod(round - 1, _PAGE)
        pages = [*self.pages, *repeat(_BLANK, page + 1 - len(self.pages))]
        pages[page] = (*pages[page][:line], pages[page][line] + points, *pages[page][line + 1 :])
        return Column(tuple(pages))

    def up_to(self, round: int) -> list[int]:
        return list(islice(chain(*self.pages, repeat(0)), round))
