"""Making text fit: wrapping it, and shortening the names in it."""

from functools import lru_cache

from companion.messages.words import COLOURS, Names
from companion.screens.canvas import WIDTH, Canvas
from companion.screens.type import SMALL, Font, has_letter, width

NAME_LENGTHS = (24, 11, 8, 6, 4, 3)


def short_names(names: Names, length: int) -> Names:
    """The names in at most `length` characters. One in a script that the fonts lack is shown by its seat."""
    return _short_names(names.translated(), length)


@lru_cache(maxsize=64)
def _short_names(names: Names, length: int) -> Names:
    players = tuple(_drawable(name) or f"P{seat}" for seat, name in enumerate(names.players, 1))
    colours = tuple(_drawable(name) or own for name, own in zip(names.colours, COLOURS, strict=True))
    return Names(players, colours).shortened(length)


def name_forms(names: Names) -> list[Names]:
    """Each way of writing the names, the longest first."""
    names = names.translated()
    return list(dict.fromkeys(_short_names(names, length) for length in NAME_LENGTHS))


def fits(text: str, font: Font, room: int) -> bool:
    return width(text, font) <= room and (text.isascii() or all(has_letter(font, char) for char in text))


def wrap(text: str, font: Font, room: int = WIDTH) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in filter(None, paragraph.split(" ")):
            if line and width(f"{line} {word}", font) <= room:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            while width(word, font) > room and len(word) > 1:
                head = _longest_start(word, font, room) or word[0]
                lines.append(head)
                word = word[len(head) :]
            line = word
        lines.append(line)
    return lines


def squeeze(canvas: Canvas, text: str, names: Names, font: Font, room: int) -> str:
    """One line with the longest names that fit. Failing that it ends in dots, and the canvas is told."""
    for form in name_forms(names):
        if width(filled := form.fill(text), font) <= room:
            return filled
    canvas.note_cut(filled)
    return _longest_start(filled, font, room - width("…", font) - font.gap) + "…"


def _longest_start(text: str, font: Font, room: int) -> str:
    end = 0
    while end < len(text) and width(text[: end + 1], font) <= room:
        end += 1
    return text[:end]


def _drawable(name: str) -> str:
    """Without the emoji and the like that the fonts lack. Empty if they lack one of its letters."""
    if any(char.isalpha() and not has_letter(SMALL, char) for char in name):
        return ""
    return " ".join("".join(char for char in name if has_letter(SMALL, char) and char.isprintable()).split())
