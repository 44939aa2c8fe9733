"""Changing one square of a track that is being taught, while the rest stays."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from companion.box.desk import Desk
from companion.box.scene import Item, Scene, scene
from companion.box.widgets import menu
from companion.games.tracks.walk import BRIDGE_FROM, BRIDGE_TO, Square, Walk
from companion.kit.tracks import show_kind
from companion.messages import _
from companion.screens.model import Layout, Screen
from companion.vocabulary.pad import Side
from companion.vocabulary.track import PLAIN, TrackRules

CHANGE = _("change a square")
SQUARE = _("square {number}")
BRIDGE_ENDS = {BRIDGE_FROM: _("bridge starts"), BRIDGE_TO: _("bridge ends")}
_NO_BRIDGE_ENDS = {BRIDGE_FROM: _("no bridge starts"), BRIDGE_TO: _("no bridge ends")}


def change_squares(desk: Desk, rules: TrackRules[Any], walk: Walk, at: int, keep: Callable[[Walk], None]) -> None:
    """Step along the track from square `at`. Each change goes to `keep` at once."""

    def step(by: int) -> None:
        nonlocal at
        at = min(max(at + by, 0), walk.last)

    def change(instead: Sequence[Square]) -> None:
        nonlocal walk
        keep(changed := walk.changed(at, instead))
        walk = changed
        step(0)
        desk.pages.close()

    def changes() -> Scene:
        offered = _changes(rules, walk.squares[at], at)
        items = (Item(row_id, label, partial(change, instead)) for row_id, label, instead in offered)
        return menu(desk, SQUARE.format(number=at), items)

    def along() -> Scene:
        ends = (BRIDGE_ENDS[end] for end in walk.squares[at][1:])
        items = [
            Item("this-one", _("this one"), partial(desk.pages.show, changes), Side.A),
            Item("step-back", _("step back"), partial(step, -1), Side.LEFT, repeats=True),
            Item("step-on", _("step on"), partial(step, 1), Side.RIGHT, repeats=True),
            Item("done", _("done"), desk.pages.close, Side.DOWN),
        ]
        orders = (rules.picture(walk.track.squares, at), *ends)
        prompt = _("Which square is wrong?")
        return scene(Screen(Layout.QUESTION, _("Teach"), SQUARE.format(number=at), orders=orders, prompt=prompt), items)

    desk.pages.show(along)


def _changes(rules: TrackRules[Any], square: Square, number: int) -> Iterator[tuple[str, str, list[Square]]]:
    """Yield each change that a square allows: its id, its label, and the squares that take this one's place."""
    word, *ends = square
    for end in dict.fromkeys(ends):
        yield f"no-{end}", _NO_BRIDGE_ENDS[end], [(word, *(other for other in ends if other != end))]
    is_start = number == 0
    if not is_start:
        for kind in rules.kinds:
            if kind.word != word:
                yield kind.word, _("really {kind}").format(kind=show_kind(kind)), [(kind.word, *ends)]
    yield "add-square", _("followed by one more"), [square, (PLAIN,)]
    if not is_start:
        yield "remove-square", _("not on the board"), []
    if rules.has_bridges:
        for end, label in BRIDGE_ENDS.items():
            yield end, label, [(*square, end)]
