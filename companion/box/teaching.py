"""Teaching the box a track, by walking a piece along the real board."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.box.desk import Desk
from companion.box.scene import Item, Scene, scene
from companion.box.widgets import Text, read
from companion.errors import CompanionError
from companion.referee.game import AnyGame
from companion.referee.landmarks import place, read_back
from companion.referee.track import MOST_SQUARES, PLAIN, START, Track, TrackRules
from companion.screens.model import DIRECTIONS, Layout, Screen, Side
from companion.screens.words import counted
from companion.tracks.library import NamedTrack, playable, save_track, unused_name

# The walk so far is a list of words: one for each square after the start, and these after a bridge's ends.
_BRIDGE_FROM, _BRIDGE_TO = "bridge-from", "bridge-to"
_BRIDGE_ENDS = {_BRIDGE_FROM: "bridge starts", _BRIDGE_TO: "bridge ends"}
_KIND = "teaching"
_FURTHEST = "taught furthest"
# More steps back than this may have been a child's doing.
_A_FEW_STEPS = 2
_SIDES = (Side.UP, Side.LEFT, Side.RIGHT)
_SHOWN = 9


def teach_item(desk: Desk, game: AnyGame) -> Item:
    label = "Go on teaching" if desk.store.get(_KIND, game.name) else "Teach a new track"
    return Item(label, desk.opener(_walk_page, game, game.tracks))


def _walked(words: Sequence[str]) -> tuple[Track, list[int]]:
    """The track so far, and the squares at which a bridge begins that has no end yet."""
    squares, bridges, begun = [START], [], []
    for word in words:
        if word == _BRIDGE_FROM:
            begun.append(len(squares) - 1)
        elif word == _BRIDGE_TO:
            bridges.append((begun.pop(0), len(squares) - 1))
        else:
            squares.append(word)
    return Track(tuple(squares), tuple(bridges)), begun


def _note(desk: Desk, game: AnyGame, words: list[str]) -> None:
    """Every step is saved, so the walk can be left at any moment."""
    if len(_walked(words)[0].squares) > MOST_SQUARES:
        raise CompanionError(f"A track has a limit of {MOST_SQUARES} squares.")
    desk.store.put(_KIND, game.name, words or None)
    if len(words) >= len(desk.store.get(_FURTHEST, game.name, ())):
        desk.store.put(_FURTHEST, game.name, words or None)


def _walk_page(desk: Desk, game: AnyGame, rules: TrackRules[Any]) -> Scene:
    words = desk.store.get(_KIND, game.name, [])
    track, _ = _walked(words)
    items = [
        Item(f"{kind.icon * (kind.word != PLAIN)}{kind.label}", partial(_note, desk, game, [*words, kind.word]), side)
        for kind, side in zip(rules.kinds, (Side.A, *_SIDES), strict=False)
    ]
    items.append(Item("more", desk.opener(_more_page, game, rules), Side.DOWN))
    trail = " ".join("·" if word == PLAIN else rules.kind(word).icon for word in track.squares[-_SHOWN:])
    here = _BRIDGE_ENDS.get("".join(words[-1:])) or f"Now on {rules.kind(track.squares[-1]).label}"
    prompt = f"{here.capitalize()}. Next?"
    tag = f"square {len(track.squares) - 1}"
    screen = Screen(Layout.QUESTION, "Teach", tag, orders=(trail,), prompt=prompt)
    return scene(screen, items, partial(_note, desk, game, words[:-1]) if words else None)


def _more_page(desk: Desk, game: AnyGame, rules: TrackRules[Any]) -> Scene:
    words = desk.store.get(_KIND, game.name, [])
    track, begun = _walked(words)

    def walk(further: list[str]) -> None:
        _note(desk, game, further)
        desk.close()

    steps = [(kind.label, kind.word) for kind in rules.kinds[1 + len(_SIDES) :]]
    if rules.has_bridges:
        steps.append((_BRIDGE_ENDS[_BRIDGE_FROM], _BRIDGE_FROM))
        if begun and begun[0] < len(track.squares) - 1:
            steps.append((_BRIDGE_ENDS[_BRIDGE_TO], _BRIDGE_TO))
    sides = (*(DIRECTIONS[::2] + DIRECTIONS[1::2]), *(None,) * len(steps))
    items = [
        Item(label, partial(walk, [*words, word]), side) for (label, word), side in zip(steps, sides, strict=False)
    ]
    furthest = desk.store.get(_FURTHEST, game.name, [])
    if len(furthest) > len(words) + _A_FEW_STEPS:
        items.append(Item(f"bring back all {len(_walked(furthest)[0].squares) - 1}", partial(walk, furthest)))
    ending = f"Something else, or is the {'start' if rules.is_ring else 'finish'} next?"
    items.insert(0, Item("done", partial(_finish, desk, game, rules), Side.A))
    return scene(Screen(Layout.QUESTION, "Teach", f"square {len(track.squares) - 1}", prompt=ending), items)


def _finish(desk: Desk, game: AnyGame, rules: TrackRules[Any]) -> None:
    track, begun = _walked(desk.store.get(_KIND, game.name, []))
    depth = len(desk.pages) - 2
    desk.close()

    def leave() -> None:
        del desk.pages[depth:]

    def save() -> None:
        name = unused_name(desk.store, game)
        save_track(desk.store, NamedTrack(game, name, track))
        desk.store.put(_KIND, game.name, None)
        desk.store.put(_FURTHEST, game.name, None)
        desk.prefs.set_track(game, name)
        # The list of tracks closes too, as if the new one had been chosen from it.
        del desk.pages[depth - 1 :]

    try:
        if begun:
            raise CompanionError(f"the bridge from square {begun[0]} has no end")
        playable(game, track)
    except CompanionError as error:
        choices = [Item("walk on", desk.close, Side.A), Item("later", leave, Side.LEFT)]
        read(desk, [Text("Not yet", f"{str(error).capitalize()}.")], choices)
        return
    labels = [rules.kind(word).label for word in track.squares]
    bridges = [f"A bridge from {place(labels, low)} to {place(labels, high)}." for low, high in track.bridges]
    text = " ".join([f"{counted(len(labels), 'square')}: {', '.join(read_back(labels))}.", *bridges])
    read(desk, [Text("Check it", text)], [Item("save", save, Side.A), Item("go back and fix", desk.close, Side.LEFT)])
