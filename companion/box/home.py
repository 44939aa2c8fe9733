"""The home screen."""

from functools import partial

from companion.box.desk import Desk
from companion.box.menu import open_menu
from companion.box.scene import Item, Scene, scene
from companion.box.setup import players_page
from companion.games import all_games
from companion.screens.model import Layout, Screen, Side

_SIDES = (Side.UP, Side.LEFT, Side.RIGHT, Side.DOWN)


def home_page(desk: Desk) -> Scene:
    games = all_games()
    # A fifth game would have no side, and then they all go in a list.
    sides = (*_SIDES, *(None,) * len(games))
    items = [
        Item(f"{game.icon} {game.short_title}", desk.opener(players_page, game), side)
        for game, side in zip(games, sides, strict=False)
    ]
    if desk.table:
        items.append(Item("last game" if desk.table.match.state.winners else "play on", desk.go_to_game, Side.A))
    else:
        items.append(Item("menu", partial(open_menu, desk), Side.A))
    return scene(Screen(Layout.QUESTION, "Hello!", "hold A: menu", orders=("Which game?",)), items)
