"""Single letters from a character-cell font in X11's PCF format.

FreeType reads these too, but it loads the tables of every letter: 2 MB for the five fonts, and a slower start.
"""

import struct
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from PIL import Image

_METRICS, _BITMAPS, _ENCODINGS = 1 << 2, 1 << 3, 1 << 5
# As our fonts are built: big-endian, the leftmost pixel in the high bit, and rows padded to four bytes.
_FORMAT, _COMPRESSED, _ROW_BYTES = 0x0E, 0x100, 4
_NO_GLYPH = 0xFFFF


class _Tables(NamedTuple):
    size: tuple[int, int]
    columns: range
    rows: range
    """A code point's low and high byte are its column and row in the table of glyph numbers."""
    numbers_at: int
    offsets_at: int
    bitmaps_at: int


def letter(path: Path, char: str) -> Image.Image | None:
    """Its whole cell, or None if the font lacks it."""
    tables = _tables(path)
    row, column = divmod(ord(char), 256)
    if row not in tables.rows or column not in tables.columns:
        return None
    place = tables.rows.index(row) * len(tables.columns) + tables.columns.index(column)
    with path.open("rb", buffering=0) as file:
        (glyph,) = _read(file, tables.numbers_at + 2 * place, ">H")
        if glyph == _NO_GLYPH:
            return None
        file.seek(tables.bitmaps_at + _read(file, tables.offsets_at + 4 * glyph, ">I")[0])
        return Image.frombytes("1", tables.size, file.read(_ROW_BYTES * tables.size[1]), "raw", "1", _ROW_BYTES)


@cache
def _tables(path: Path) -> _Tables:
    with path.open("rb") as file:
        contents = (_read(file, 8 + 16 * index, "<4I") for index in range(_read(file, 4, "<I")[0]))
        # Each table begins by repeating its format.
        starts = {(kind, form): offset + 4 for kind, form, _, offset in contents}
        metrics, bitmaps = starts[_METRICS, _FORMAT | _COMPRESSED], starts[_BITMAPS, _FORMAT]
        _, _, across, above, below = (byte - 0x80 for byte in _read(file, metrics + 2, "5B"))
        (glyphs,) = _read(file, bitmaps, ">I")
        encodings = starts[_ENCODINGS, _FORMAT]
        first_column, last_column, first_row, last_row = _read(file, encodings, ">4H")
    columns, rows = range(first_column, last_column + 1), range(first_row, last_row + 1)
    return _Tables((across, above + below), columns, rows, encodings + 10, bitmaps + 4, bitmaps + 4 + 4 * glyphs + 16)


def _read(file: BinaryIO, at: int, layout: str) -> tuple[int, ...]:
    file.seek(at)
    return struct.unpack(layout, file.read(struct.calcsize(layout)))
