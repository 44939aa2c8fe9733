"""People's pictures. Each is named by its emoji, and drawn in icons/ at 8, 16, 24 and 48 pixels."""

from collections.abc import Sequence

from companion.messages import _

_LABELS = {
    "🦁": _("Lion"),
    "🚀": _("Rocket"),
    "🐼": _("Panda"),
    "⭐": _("Star"),
    "🐧": _("Penguin"),
    "🌻": _("Flower"),
    "🤖": _("Robot"),
    "🦋": _("Butterfly"),
    "👑": _("Crown"),
    "🐢": _("Turtle"),
    "🎈": _("Balloon"),
    "🐙": _("Octopus"),
    "🦘": _("Kangaroo"),
    "🐪": _("Camel"),
    "🐸": _("Frog"),
    "🐖": _("Pig"),
    "🐱": _("Cat"),
    "🐶": _("Dog"),
    "🦉": _("Owl"),
    "🦊": _("Fox"),
    "🐝": _("Bee"),
    "🦌": _("Elk"),
    "🐔": _("Hen"),
    "🐂": _("Yak"),
    "🐜": _("Ant"),
    "🦇": _("Bat"),
    "🐨": _("Koala"),
    "🎀": _("Bow"),
    "🍼": _("Bottle"),
    "🐾": _("Paw"),
    "🍦": _("Ice cream"),
    "🧢": _("Cap"),
    "💧": _("Drop"),
    "🍓": _("Strawberry"),
    "🎩": _("Hat"),
    "🍌": _("Banana"),
}
ALL_PICTURES = tuple(_LABELS)
COLOUR_PICTURES = {"red": "🍓", "yellow": "🍌", "green": "🌲", "blue": "💧", "black": "🎩"}
"""The panel has no colours, so a thing of that colour stands for each."""
_CHARACTERS: dict[str, str] = {
    **{word: picture for picture, word in _LABELS.items()},
    **dict(zip(("Joyjoy", "Lisa", "Tiny", "Pawpaw", "Trish", "Austin"), "🐨🎀🍼🐾🍦🧢", strict=True)),
    **dict(zip((_("Blue"), _("Red"), _("Black"), _("Yellow")), "💧🍓🎩🍌", strict=True)),
}


def mark(picture: str) -> str:
    """Return a picture as a character for a text: an icon on the panel, and an emoji on the page.

    A picture that this release lacks is a star.
    """
    return picture if picture in _LABELS else "⭐"


def label(picture: str) -> str:
    """Return what a picture is called, such as "Lion"."""
    return _LABELS[mark(picture)]


def character_picture(name: str) -> str:
    """Return the picture of the character who has this name, in English or in the present language, or nothing."""
    wanted = name.casefold()
    return next((own for word, own in _CHARACTERS.items() if wanted in (word.casefold(), str(word).casefold())), "")


def told_apart(names: Sequence[str], pictures: Sequence[str] = (), latecomers: int = 0) -> tuple[str, ...]:
    """Return a different picture for each player of a game. Someone whose own is taken, or who has none, borrows one.

    They choose in the order of their names, so that nobody's picture depends on who starts. Latecomers choose last.
    """
    own, at_start = dict(zip(names, pictures, strict=False)), len(names) - latecomers
    given: dict[str, str] = {}
    for group in (sorted(names[:at_start]), *([name] for name in names[at_start:])):
        for name in group:
            if (wish := own.get(name) or character_picture(name)) in _LABELS and wish not in given.values():
                given[name] = wish
        for name in group:
            given.setdefault(name, next((each for each in _LABELS if each not in given.values()), ALL_PICTURES[0]))
    return tuple(given[name] for name in names)
