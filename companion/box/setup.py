"""Setting a game up: who plays, and whatever else the game has to know."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from companion.box.asking import plain_screen
from companion.box.desk import Desk
from companion.box.house_rules import edit_option, rules_page
from companion.box.prefs import distinct
from companion.box.scene import Item, Scene, scene
from companion.box.track_menu import tracks_page
from companion.box.widgets import tell
from companion.referee.dialog import Draft
from companion.referee.game import AnyGame
from companion.referee.header import Header
from companion.referee.match import Match
from companion.screens.model import DIRECTIONS, Layout, Screen, Side
from companion.screens.words import Names, who
from companion.tracks.library import find_track

Players = tuple[str, ...]


def players_page(desk: Desk, game: AnyGame, chosen: Players = (), page: int = 0) -> Scene:
    """Each player is one push of the stick, in the order of play, and stays on the same side until chosen."""
    before = desk.prefs.line_up(game)
    known = distinct([*desk.prefs.players, *game.setup.characters, *before])
    names = Names(known, desk.prefs.colours)

    def listed(players: Players) -> str:
        return ", ".join(who(known.index(name) + 1) for name in players if name in known)

    def choose(name: str) -> None:
        if len(chosen) + 1 == game.setup.seats[-1]:
            seat_players(desk, game, (*chosen, name))
        else:
            stays = any(other not in (*chosen, name) for other in pages[page])
            desk.open(players_page, game, (*chosen, name), page if stays else (page + 1) % len(pages))

    def others() -> None:
        desk.close()
        desk.open(players_page, game, chosen, (page + 1) % len(pages))

    # A list can hold everyone. The pad holds four, or three and the way to the others.
    size = len(known) if desk.settings.wiring.three_buttons or len(known) <= len(DIRECTIONS) else 3
    pages = [known[at : at + size] for at in range(0, len(known), size)]
    sides = (Side.UP, Side.LEFT, Side.RIGHT, Side.DOWN) + (None,) * size
    items = [Item(listed((name,)), partial(choose, name), side) for name, side in zip(pages[page], sides, strict=False)]
    items = [item for item, name in zip(items, pages[page], strict=True) if name not in chosen]
    if len(pages) > 1:
        items.append(Item("others", others, Side.DOWN))
    if len(chosen) >= game.setup.seats[0]:
        items.insert(0, Item("that's all", partial(seat_players, desk, game, chosen), Side.A))
    elif not chosen and before:
        items.append(Item("as before", partial(seat_players, desk, game, before), Side.A))
    screen = Screen(
        Layout.QUESTION,
        game.title,
        orders=(listed(chosen) if len(chosen) < 5 else f"{len(chosen)} players",) if chosen else ("Who starts?",),
        prompt="Who is next?" if chosen else f"({game.setup.starter})",
        names=names,
    )
    return scene(screen, items)


def seat_players(desk: Desk, game: AnyGame, players: Players, draft: Draft = ()) -> None:
    """Go on to whatever is still to be asked."""
    asked = game.setup.ask(players, draft)
    if not isinstance(asked, Mapping):
        screen = plain_screen(asked, game.title, Names(players, desk.prefs.colours))
        acts = tuple(partial(seat_players, desk, game, players, answer.draft) for answer in asked.answers)
        desk.show(lambda: Scene(screen, acts))
    elif missing := [each for each in game.setup.options if each.required and each.key not in desk.prefs.options(game)]:
        edit_option(desk, game, missing[0], then=partial(seat_players, desk, game, players, draft))
    else:
        desk.open(_ready_page, game, Header(game.name, players, dict(asked)))


def _ready_page(desk: Desk, game: AnyGame, header: Header) -> Scene:
    track = find_track(desk.store, game, desk.prefs.track(game))

    def start() -> None:
        settings = {**header.settings, **game.setup.lines(desk.prefs.options(game), desk.settings.effects)}
        desk.prefs.set_line_up(game, header.players)
        desk.begin(Match(game, replace(header, settings=settings | (track.track.settings() if track else {}))))

    items = [
        Item("START", start, Side.A),
        Item("how to lay out", partial(tell, desk, "Lay out", game.setup.layout), Side.UP),
        Item("house rules", desk.opener(rules_page, game), Side.LEFT),
    ]
    if game.tracks:
        items.append(Item("track", desk.opener(tracks_page, game), Side.RIGHT))
    names = Names(header.players, desk.prefs.colours)
    prompt = f"on {track.name}" if track else ""
    return scene(Screen(Layout.QUESTION, game.title, orders=(f"{who(1)} starts",), prompt=prompt, names=names), items)
