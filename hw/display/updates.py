"""The cheapest transfers that turn one frame into the next. The bus is what a press waits for."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from PIL import Image

from hw.display import PAGES, WIDTH

Frame = tuple[bytes, ...]  # One row of bytes for each page.
Span = tuple[int, int]  # Columns, the end excluded.

# On I2C an address and a control byte open every transfer. On SPI a transfer costs time instead, and no less.
_TRANSFER_OVERHEAD = 2
_SH1106_FIRST_COLUMN = 2  # Its memory is 132 columns wide, and the glass shows the middle.


class Update(NamedTuple):
    command: tuple[int, ...]
    data: bytes


def pack(image: Image.Image, rotate: int) -> Frame:
    """The picture as the controller stores it."""
    if rotate:
        image = image.transpose(Image.Transpose.ROTATE_180)
    columns = image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    return tuple(columns[page::PAGES] for page in range(PAGES))


def updates(driver: str, old: Frame | None, new: Frame) -> Iterator[Update]:
    """With no `old` frame, nothing is known about the panel's memory and all of it is sent."""
    if old is None:
        changes = [int.from_bytes(b"\xff" * WIDTH)] * PAGES
    else:
        changes = [int.from_bytes(was) ^ int.from_bytes(now) for was, now in zip(old, new, strict=True)]
    return _page_updates(changes, new) if driver == "sh1106" else _window_updates(changes, new)


def _page_updates(changes: list[int], frame: Frame) -> Iterator[Update]:
    """An SH1106 is written within one page, from a column onwards."""
    for page, changed in enumerate(changes):
        select_page: tuple[int, ...] = (0xB0 + page,)
        for start, end in _spans(changed, widest_gap=2 + 2 * _TRANSFER_OVERHEAD):
            column = start + _SH1106_FIRST_COLUMN
            yield Update((*select_page, column & 0x0F, 0x10 + (column >> 4)), frame[page][start:end])
            select_page = ()


def _window_updates(changes: list[int], frame: Frame) -> Iterator[Update]:
    """An SSD1306 or SSD1309 fills a window, and is then back at its top page: the next needs only new columns."""
    for pages, spans in _cheapest_bands(changes):
        select_pages: tuple[int, ...] = (0x22, pages[0], pages[-1])
        for start, end in spans:
            yield Update((0x21, start, end - 1, *select_pages), b"".join(frame[page][start:end] for page in pages))
            select_pages = ()


def _cheapest_bands(changes: list[int]) -> list[tuple[range, list[Span]]]:
    """Group the changed pages into bands of windows. `best[n]` is the cost and the bands for the first n pages."""
    band_cost, window_cost = 3, 3 + 2 * _TRANSFER_OVERHEAD
    best: list[tuple[int, list[tuple[range, list[Span]]]]] = [(0, [])]
    for last in range(PAGES):
        if not changes[last]:
            best.append(best[-1])
            continue
        options, changed = [], 0
        for first in range(last, -1, -1):
            if not changes[first]:
                continue
            changed |= changes[first]
            pages = range(first, last + 1)
            spans = _spans(changed, widest_gap=window_cost // len(pages))
            cost = band_cost + sum(window_cost + (end - start) * len(pages) for start, end in spans)
            cost_above, bands_above = best[first]
            options.append((cost_above + cost, [*bands_above, (pages, spans)]))
        best.append(min(options, key=lambda option: option[0]))
    return best[-1][1]


def _spans(changed: int, widest_gap: int) -> list[Span]:
    """Runs of changed columns, joined wherever sending the gap costs no more than starting again."""
    return [run.span() for run in _run_pattern(widest_gap).finditer(changed.to_bytes(WIDTH))]


@cache
def _run_pattern(widest_gap: int) -> re.Pattern[bytes]:
    return re.compile(rb"[^\0]+(?:\0{0,%d}[^\0]+)*" % widest_gap)
