"""Teaching the box a track, by walking a piece along the real board."""

from functools import partial
from typing import Any

from companion.box.desk import Desk
from companion.box.pages.setup.reteaching import BRIDGE_ENDS, CHANGE, SQUARE, change_squares
from companion.box.scene import Item, Scene, scene
from companion.box.widgets import Text, read
from companion.errors import CompanionError
from companion.games.tracks.named import playable
from companion.games.tracks.walk import BRIDGE_FROM, BRIDGE_TO, Walk
from companion.kit.game import AnyGame
from companion.messages import _, joined, plural
from companion.screens.model import Layout, Screen
from companion.session.tracks import Tracks
from companion.vocabulary.landmarks import place, read_back
from companion.vocabulary.pad import Side
from companion.vocabulary.track import MOST_SQUARES, PLAIN, Track, TrackRules

_AFTER_A_BRIDGE_END = {BRIDGE_FROM: _("Bridge starts. Next?"), BRIDGE_TO: _("Bridge ends. Next?")}
_LOOSE_ENDS = {
    BRIDGE_FROM: _("the bridge from square {number} has no end"),
    BRIDGE_TO: _("the bridge to square {number} has no start"),
}
# After more steps back than this, which may have been a child mashing B, the longest walk is offered again.
_A_FEW_STEPS = 2
_SIDES = (Side.UP, Side.LEFT, Side.RIGHT)
_MORE_SIDES = (Side.UP, Side.DOWN, Side.RIGHT, Side.LEFT)
_SHOWN = 9


def teach_item(desk: Desk, game: AnyGame) -> Item:
    teach = desk.opener(_walk_page, game, game.tracks)
    if _tracks(desk, game).walk().words:
        return Item("teach-on", _("Go on teaching"), teach)
    return Item("teach", _("Teach a new track"), teach)


def _tracks(desk: Desk, game: AnyGame) -> Tracks:
    return desk.session.next_game(game).tracks


def _keep(desk: Desk, game: AnyGame, walk: Walk, *, mended: bool = False) -> None:
    """Save the walk. That is done at every step, so it can be left at any moment."""
    if walk.last >= MOST_SQUARES:
        raise CompanionError(_("A track has a limit of {limit} squares.").format(limit=MOST_SQUARES))
    tracks = _tracks(desk, game)
    reached = tracks.walk().last if mended else walk.last
    tracks.keep_walk(walk, is_furthest=reached >= tracks.furthest_walk().last)


def _change(desk: Desk, game: AnyGame, rules: TrackRules[Any], square: int) -> None:
    """Replace the top page with the one that changes squares."""
    desk.pages.close()
    change_squares(desk, rules, _tracks(desk, game).walk(), square, partial(_keep, desk, game, mended=True))


def _screen(walk: Walk, prompt: str, orders: tuple[str, ...] = ()) -> Screen:
    return Screen(Layout.QUESTION, _("Teach"), SQUARE.format(number=walk.last), orders=orders, prompt=prompt)


def _walk_page(desk: Desk, game: AnyGame, rules: TrackRules[Any]) -> Scene:
    walk = _tracks(desk, game).walk()
    squares = walk.track.squares
    labels = [kind.label if kind.word == PLAIN else joined([kind.icon, kind.label], "") for kind in rules.kinds]
    items = [
        Item(kind.word, label, partial(_keep, desk, game, walk.step(kind.word)), side)
        for label, kind, side in zip(labels, rules.kinds, (Side.A, *_SIDES), strict=False)
    ]
    items.append(Item("more", _("more"), desk.opener(_more_page, game, rules), Side.DOWN))
    trail = " ".join("·" if word == PLAIN else rules.kind(word).icon for word in squares[-_SHOWN:])
    prompt = _("Now on {square}. Next?").format(square=rules.kind(squares[-1]).label)
    if begun := walk.loose_ends(BRIDGE_FROM):
        prompt = _("Bridge since {number}. Next?").format(number=begun[0])
    screen = _screen(walk, _AFTER_A_BRIDGE_END.get("".join(walk.words[-1:]), prompt), (trail,))
    return scene(screen, items, partial(_keep, desk, game, walk.step_back()) if walk.words else None)


def _more_page(desk: Desk, game: AnyGame, rules: TrackRules[Any]) -> Scene:
    walk, furthest = _tracks(desk, game).walk(), _tracks(desk, game).furthest_walk()

    def go_on(further: Walk) -> None:
        _keep(desk, game, further)
        desk.pages.close()

    steps = [(kind.label, kind.word) for kind in rules.kinds[1 + len(_SIDES) :]]
    if rules.has_bridges:
        steps.append((BRIDGE_ENDS[BRIDGE_FROM], BRIDGE_FROM))
        if any(start < walk.last for start in walk.loose_ends(BRIDGE_FROM)):
            steps.append((BRIDGE_ENDS[BRIDGE_TO], BRIDGE_TO))
    sides = (*_MORE_SIDES, *(None,) * len(steps))
    items = [Item("done", _("done"), partial(_finish, desk, game, rules), Side.A)]
    items += (
        Item(word, label, partial(go_on, walk.step(word)), side)
        for (label, word), side in zip(steps, sides, strict=False)
    )
    # If the pad is full, this is offered only after "done".
    if len(steps) < len(_MORE_SIDES):
        items.append(Item("change", CHANGE, partial(_change, desk, game, rules, walk.last), _MORE_SIDES[-1]))
    if furthest.last > walk.last + _A_FEW_STEPS:
        label = _("bring back all {number}").format(number=furthest.last)
        items.append(Item(f"bring-back-{furthest.last}", label, partial(go_on, walk.continued(furthest))))
    ending = (
        _("Something else, or is the start next?") if rules.is_ring else _("Something else, or is the finish next?")
    )
    return scene(_screen(walk, ending), items)


def _finish(desk: Desk, game: AnyGame, rules: TrackRules[Any]) -> None:
    """Read the track back and offer to save it, or say why it can't be played."""
    walk = _tracks(desk, game).walk()
    desk.pages.close()
    leave = partial(desk.pages.close_from, desk.pages.top)

    def save() -> None:
        desk.session.next_game(game).save_track(walk.track)
        _tracks(desk, game).keep_walk(Walk(), is_furthest=True)
        leave()
        # The list of tracks closes too, as if the new one had been chosen from it.
        desk.pages.close()

    square, fault = _fault(game, walk)
    change = Item("change", _("change"), partial(_change, desk, game, rules, square), Side.UP)
    if fault:
        choices = [
            Item("walk-on", _("walk on"), desk.pages.close, Side.A),
            change,
            Item("later", _("later"), leave, Side.LEFT),
        ]
        read(desk, [Text(_("Not yet"), _("It can't be played: {reason}.").format(reason=fault))], choices)
    else:
        choices = [
            Item("save", _("save"), save, Side.A),
            change,
            Item("walk-on", _("walk on"), desk.pages.close, Side.LEFT),
        ]
        read(desk, [Text(_("Check it"), _read_back(rules, walk.track))], choices)


def _fault(game: AnyGame, walk: Walk) -> tuple[int, str | CompanionError]:
    """Return the square to look at first, and why the track can't be played. The reason is empty if it can."""
    for end, fault in _LOOSE_ENDS.items():
        if loose := walk.loose_ends(end):
            return loose[0], fault.format(number=loose[0])
    try:
        playable(game, walk.track)
    except CompanionError as error:
        return walk.last, error
    return walk.last, ""


def _read_back(rules: TrackRules[Any], track: Track) -> str:
    labels = [rules.kind(word).label for word in track.squares]
    squares = plural("{count} square: {squares}.", "{count} squares: {squares}.")
    bridge = _("A bridge from {low} to {high}.")
    bridges = [bridge.format(low=place(labels, low), high=place(labels, high)) for low, high in track.bridges]
    return joined([squares.format(count=len(labels), squares=joined(read_back(labels), ", ")), *bridges])
