"""Spelling a name with the stick."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, digits

from companion.box.desk import Desk
from companion.box.scene import Item, Scene, scene
from companion.messages import _
from companion.screens.model import Layout, Screen
from companion.vocabulary.names import LONGEST_NAME
from companion.vocabulary.pad import Side

# A new letter begins in the middle of the alphabet, from where none is more than 13 steps away.
_WHEEL = f"{ascii_lowercase} -'äöüßéèêëàâçïîôùû{digits}"
_FIRST = "m"
_SPACE = "_"
NEW_NAME = _("a new name")


def spell(desk: Desk, title: str, name: str, done: Callable[[str], None]) -> None:
    """Open a page to spell a name.

    Up and down turn the last letter, right adds one and left removes one. The page stays open unless `done` closes it.
    """
    is_blank = not name
    if is_blank:
        name = _cased("", _FIRST)

    def turned(by: int) -> str:
        letter = _WHEEL[(_WHEEL.find(name[-1].lower()) + by) % len(_WHEEL)]
        return name[:-1] + _cased(name[:-1], letter)

    def show(spelt: str) -> None:
        nonlocal is_blank, name
        is_blank, name = False, spelt

    def page() -> Scene:
        # A goes back until a letter has been touched, so that hammering it makes no name.
        if is_blank:
            items = [Item("back", _("Back"), desk.pages.close, Side.A)]
        else:
            items = [Item("done", _("done"), partial(done, name), Side.A)]
        for row_id, by, side in (("later-letter", 1, Side.DOWN), ("earlier-letter", -1, Side.UP)):
            items.append(Item(row_id, _visible(turned(by)[-1]), partial(show, turned(by)), side, repeats=True))
        if len(name) < LONGEST_NAME:
            items.append(Item("next", _("next"), partial(show, name + _cased(name, _FIRST)), Side.RIGHT))
        if len(name) > 1:
            items.append(Item("delete", _("delete"), partial(show, name[:-1]), Side.LEFT, repeats=True))
        return scene(Screen(Layout.QUESTION, title, orders=(f"{name[:-1]}[{_visible(name[-1])}]",)), items)

    desk.pages.show(page)


def _cased(before: str, letter: str) -> str:
    """Return the letter as a capital if it begins a word."""
    begins_word = not before or before.endswith((" ", "-"))
    return letter.upper() if begins_word and letter != "ß" else letter


def _visible(letter: str) -> str:
    return letter.replace(" ", _SPACE)
