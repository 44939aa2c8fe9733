"""The printable sheet of stickers, from the panel's own pictures. `python -m tools.stickers` draws it."""

import re
from collections.abc import Iterator
from pathlib import Path

from companion.icons import icon_at
from companion.messages.pictures import COLOUR_PICTURES
from companion.vocabulary.pad import STICKERS, Side

SHEET = Path(__file__).parents[1] / "docs" / "stickers.svg"
# The paper and the ink. A child who can't tell the colours apart goes by the picture.
COLOURS = {
    "red": ("#d62828", "#fff"),
    "yellow": ("#ffd60a", "#000"),
    "green": ("#1b873b", "#fff"),
    "blue": ("#1d5fd1", "#fff"),
}
STEPS = {Side.UP: (0, -1), Side.RIGHT: (1, 0), Side.DOWN: (0, 1), Side.LEFT: (-1, 0)}
# In millimetres: for a ready-made board's stick, for small push buttons, and for large ones.
SIZES = (7, 12, 18)


def disc(x: float, y: float, size: float, paper: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{size / 2:g}" fill="{paper}" stroke="#888" stroke-width=".15"/>'


def picture(x: float, y: float, size: float, emoji: str, ink: str) -> str:
    rows = icon_at(emoji, 24)
    runs = [(run.start(), top, len(run[0])) for top, row in enumerate(rows) for run in re.finditer("#+", row)]
    middle = len(rows[0]) / 2, (runs[0][1] + runs[-1][1] + 1) / 2
    path = "".join(f"M{left} {top}h{length}v1.05h-{length}z" for left, top, length in runs)
    place = f"translate({x:g} {y:g}) scale({size / 36:.3f}) translate({-middle[0]:g} {-middle[1]:g})"
    return f'<path transform="{place}" fill="{ink}" d="{path}"/>'


def text(x: float, y: float, size: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" text-anchor="{anchor}">{words}</text>'


def one_set(y: float, size: float) -> Iterator[str]:
    """Draw the four colours round the stick, then A and B, then next, OK and undo for three buttons."""
    yield text(15, y + 1, 3.5, f"{size} mm")
    for colour, side in STICKERS.items():
        (across, down), (paper, ink) = STEPS[side], COLOURS[colour]
        x, own_y = 62 + across * size * 1.1, y + down * size * 1.1
        yield disc(x, own_y, size, paper)
        yield picture(x, own_y, size, COLOUR_PICTURES[colour], ink)
    for at, label in enumerate("AB"):
        yield disc(115 + at * 24, y - size * 0.6, size, "#fff")
        yield text(115 + at * 24, y - size * 0.36, size * 0.7, label, "middle")
    for at, emoji in enumerate("▼✓↶"):
        yield disc(115 + at * 24, y + size * 0.6, size, "#fff")
        yield picture(115 + at * 24, y + size * 0.6, size, emoji, "#000")


def sheet() -> str:
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="279mm" viewBox="0 0 210 279"'
        ' font-family="sans-serif">',
        '<rect width="210" height="279" fill="#fff"/>',
        text(15, 22, 7, "Tabletop Companion: stickers"),
        text(
            15,
            30,
            3.5,
            "Print at 100% on sticker paper. The colours go round the stick as they lie here, with the screen upright.",
        ),
        text(
            15,
            35,
            3.5,
            "A and B go beside their buttons. The three pictures are next, OK and undo, for a box with three buttons.",
        ),
    ]
    for y, size in zip((62, 112, 182), SIZES, strict=True):
        parts += one_set(y, size)
    parts += [
        '<path d="M15 240v3h50v-3" fill="none" stroke="#000" stroke-width=".3"/>',
        text(15, 248, 3.5, "This line is 50 mm long."),
    ]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    SHEET.write_text(sheet())
