"""A screen together with what its choices do."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.screens.model import Layout, Screen
from companion.vocabulary.pad import Choice, Side

Act = Callable[[], None]


class Item(NamedTuple):
    """One of a page's choices: a row of a list, or an answer on the pad."""

    id: str
    """Names the choice within its page, whatever its wording: a word such as "undo", or the datum that it shows."""
    label: str
    act: Act
    side: Side | None = None
    note: str = ""
    repeats: bool = False
    cells: tuple[str, ...] = ()


class Unfolded(NamedTuple):
    """A scene for a screen that has room for all of it: no pages to turn, and no dial to step through."""

    screen: Screen
    acts: tuple[Callable[..., None], ...]
    """What each choice does. The act of a choice with a dial takes the number."""
    back: Act | None


class Scene(NamedTuple):
    """A screen, and what each key does on it."""

    screen: Screen
    acts: tuple[Act, ...] = ()
    back: Act | None = None
    """What B does, if not to close the page."""
    held: Act | None = None
    """What holding A does, if not to open the menu."""
    listen: Callable[[str], None] | None = None
    """Takes every press and throw, by name, in place of the choices."""
    unfolded: Callable[[], Unfolded] | None = None
    """Makes the scene for a phone, if that differs. It reads nothing that changes, so any thread may call it."""
    has_changed: Callable[[], bool] | None = None
    """Tells whether something on the page has changed by itself. It is asked a few times a second."""
    ids: tuple[str, ...] = ()
    """The id of each choice. A game's own answers have none."""


Page = Callable[[], Scene]
"""A function that makes a scene. It is called after every change, so the scene is never stale."""


def scene(screen: Screen, items: Iterable[Item], back: Act | None = None) -> Scene:
    """Return a scene with the items as the screen's choices: on the pad if each has a side, and otherwise in a list."""
    items = tuple(items)
    on_pad = screen.layout is not Layout.MENU and all(item.side for item in items)
    choices = tuple(Choice(item.label, item.side, item.note, repeats=item.repeats, cells=item.cells) for item in items)
    screen = replace(screen, choices=choices, cursor=None if on_pad else screen.cursor or 0)
    return Scene(screen, tuple(item.act for item in items), back, ids=tuple(item.id for item in items))
