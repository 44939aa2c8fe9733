"""Icons as rows of text: the box's own, in the files of this folder, and those that other games bring."""

import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from companion.errors import CompanionError
from companion.textfile import quoted

Icons = Mapping[str, tuple[str, ...]]

_HEIGHT = 8
_LARGER = (16, 24, 48)
# Unicode's request for the coloured form of a symbol. Keyboards add it unseen.
_AS_EMOJI = "\ufe0f"

on_new_icons: list[Callable[[], None]] = []
"""Functions to call when icons are added. Each clears a cache that may hold what was drawn without them."""


def read_icons(path: Path, height: int = _HEIGHT) -> dict[str, tuple[str, ...]]:
    """Read a file of icons, and return each emoji's rows of pixels. Raises CompanionError for a mistake in it."""
    text = path.read_text("utf-8-sig").replace(_AS_EMOJI, "")
    lines = [line.split() for line in text.splitlines() if line.strip() and line[0] != ";"]
    found, widest = {}, 2 * height
    for at in range(0, len(lines), 1 + height):
        emojis, *rows = lines[at : at + 1 + height]
        if len(rows) < height or any(len(row) != len(emojis) for row in rows):
            raise CompanionError(f"{path}: {quoted(' '.join(emojis))} needs {height} rows, with a picture for each")
        for emoji, *picture in zip(emojis, *rows, strict=True):
            if len(emoji) != 1:
                raise CompanionError(f"{path}: {quoted(emoji)} is not an emoji of one character")
            if set("".join(picture)) - set("#.") or len(set(map(len, picture))) > 1 or len(picture[0]) > widest:
                raise CompanionError(f"{path}: the rows of {emoji} must be equally long: up to {widest} of # and .")
            found[emoji] = tuple(map(sys.intern, picture))  # Most rows come many times, so they share memory.
    return found


@cache
def icons() -> dict[str, tuple[str, ...]]:
    """Return every icon by its emoji, at 8 pixels."""
    paths = sorted(Path(__file__).parent.glob("*.txt"))
    return {emoji: rows for path in paths for emoji, rows in read_icons(path).items()}


def icon_at(emoji: str, height: int) -> tuple[str, ...]:
    """Return an icon at a height that is a multiple of 8. One that was not drawn at that height is enlarged."""
    if height in _LARGER and emoji in _large_icons(height):
        return _large_icons(height)[emoji]
    scale = height // _HEIGHT
    return tuple("".join(pixel * scale for pixel in row) for row in icons()[emoji] for _ in range(scale))


@cache
def _large_icons(height: int) -> Icons:
    return read_icons(Path(__file__).parent / "large" / f"{height}.txt", height)


def add_icons(more: Icons) -> None:
    """Add a game's icons. An emoji that has an icon keeps it, so no game changes how another looks."""
    if new := {emoji: rows for emoji, rows in more.items() if emoji not in icons()}:
        icons().update(new)
        for forget in on_new_icons:
            forget()
