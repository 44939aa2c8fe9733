"""What the terminal shows, as lines of text."""

from collections.abc import Sequence

from PIL import Image

from hw.display import HEIGHT, WIDTH

_BRAILLE_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_BRAILLE = " " + "".join(chr(0x2800 + dots) for dots in range(1, 256))
_HALF_BLOCK_DOTS = ((1,), (2,))
_HALF_BLOCKS = " ▀▄█"
_FRAME = 2  # The columns, and the rows, that the frame adds.


def layout(image: Image.Image, title: str, below: Sequence[str], columns: int, rows: int) -> list[str]:
    """Return the lines to show: the title, the panel as large as it fits, and the lines `below` it."""
    other_rows = 1 + _FRAME + len(below)
    for dots, characters in ((_HALF_BLOCK_DOTS, _HALF_BLOCKS), (_BRAILLE_DOTS, _BRAILLE)):
        needed_columns, needed_rows = WIDTH // len(dots[0]) + _FRAME, HEIGHT // len(dots) + other_rows
        if columns >= needed_columns and rows >= needed_rows:
            edge = "─" * (needed_columns - _FRAME)
            panel = [f"│{line}│" for line in _cells(image, dots, characters)]
            lines = [_printable(title), f"┌{edge}┐", *panel, f"└{edge}┘", *map(_printable, below)]
            break
    else:
        lines = ["Window too small:", f"{needed_columns}x{needed_rows} is needed.", "q quits."]
    return [line[:columns] for line in lines[:rows]]


def _cells(image: Image.Image, dots: Sequence[Sequence[int]], characters: str) -> list[str]:
    pixels = image.convert("L").tobytes()
    cell_width, cell_height = len(dots[0]), len(dots)
    lines = []
    for top in range(0, HEIGHT, cell_height):
        # For each dot of a cell, what it adds to every cell of this line. A lit pixel is 255.
        layers = [
            [pixel & weight for pixel in pixels[(top + down) * WIDTH + across : (top + down + 1) * WIDTH : cell_width]]
            for down, weights in enumerate(dots)
            for across, weight in enumerate(weights)
        ]
        lines.append("".join(characters[sum(cell)] for cell in zip(*layers, strict=True)))
    return lines


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)
