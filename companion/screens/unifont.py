"""Letters that our own fonts lack, from GNU Unifont where it is installed."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

# Where Debian's fonts-unifont puts it.
FILE = Path("/usr/share/fonts/opentype/unifont/unifont.otf")
HEIGHT, _BASELINE = 16, 14
# These scripts join or reorder their letters, and set one by one they would spell nothing: Arabic and its relatives,
# those of India and South-East Asia apart from Thai and Lao, Tibetan, Mongolian, and Korean that is left in pieces.
_JOINING = re.compile("[\u0600-\u0dff\u0f00-\u109f\u1100-\u11ff\u1700-\u18af\u1900-\u1c4f\ua800-\uaaff\ufb50-\ufeff]")
_Lines = list[tuple[bool, ...]]


@cache
def _face() -> ImageFont.FreeTypeFont | None:
    return ImageFont.truetype(FILE, HEIGHT, layout_engine=ImageFont.Layout.BASIC) if FILE.exists() else None


def has_letter(char: str) -> bool:
    """Tell whether Unifont can draw a letter. It has every letter of Unicode's first plane, and few others."""
    is_letter = unicodedata.category(char)[0] == "L" or unicodedata.combining(char) or "\u0e00" < char < "\u0eff"
    return bool(is_letter and char <= "\uffff" and not _JOINING.match(char) and _face())


def glyph(letter: str, height: int, baseline: int) -> Image.Image:
    """Draw a letter with its marks, in a line that may be lower than the font's own."""
    cell = Image.new("1", (2 * HEIGHT, HEIGHT))
    ImageDraw.Draw(cell).text((HEIGHT // 2, 0), letter, fill=255, font=_face())
    left, top, right, bottom = cell.getbbox() or (0, 0, 1, 1)
    rows = [tuple(bool(cell.getpixel((x, y))) for x in range(left, right)) for y in range(top, bottom)]
    # Width is less scarce than height.
    columns = _merged(list(zip(*_merged(rows, height), strict=True)), height + 3)
    image, tall = Image.new("1", (len(columns), height)), len(columns[0])
    down = max(0, min(height, baseline + (bottom - _BASELINE) * height // HEIGHT) - tall)
    for x, column in enumerate(columns):
        for y, is_lit in enumerate(column, down):
            image.putpixel((x, y), 255 if is_lit else 0)
    return image


def _merged(lines: _Lines, most: int) -> _Lines:
    """Reduce rows or columns to `most`.

    Scaling would run strokes together, so it merges the neighbours that harm least.
    """
    blank, sizes = (False,) * len(lines[0]), [1] * len(lines)

    def harm(at: int) -> int:
        before, one, other, after = [blank, *lines, blank][at : at + 4]
        pixels = list(zip(before, one, other, after, strict=True))
        gaps_closed = sum(each[:3] == (True, False, True) or each[1:] == (True, False, True) for each in pixels)
        return 10 * gaps_closed + sum(each[1] != each[2] for each in pixels) + 5 * (sizes[at] + sizes[at + 1])

    while len(lines) > most:
        at = min(range(len(lines) - 1), key=harm)
        lines[at : at + 2] = [tuple(map(any, zip(*lines[at : at + 2], strict=True)))]
        sizes[at : at + 2] = [sizes[at] + sizes[at + 1]]
    return lines
