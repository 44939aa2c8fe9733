"""The saved games: going back to one, and erasing the one on the table."""

from dataclasses import replace
from functools import partial

from companion.box.aftermath import following
from companion.box.desk import Desk
from companion.box.scene import Item, Scene
from companion.box.widgets import confirm_loss, menu
from companion.games import known_game
from companion.messages import _
from companion.messages.words import Icon, captioned, who
from companion.session import SavedGame

_ROWS = 20
_NAMES_SHOWN = 3


def saved_page(desk: Desk, skipped: int = 0) -> Scene:
    """Return a list of the saved games: the unfinished ones first, and the newest first among each kind."""
    wanted = skipped + _ROWS + 1
    games = desk.session.saved_games.unfinished_first(wanted)
    shown = games[skipped : skipped + _ROWS]
    players = list(dict.fromkeys(name for game in shown for name in _named(game)))
    items = [
        Item(
            f"game-{game.id}", _describe(game, players), following(desk, desk.session.resume, game), note=f"#{game.id}"
        )
        for game in shown
    ]
    if len(games) >= wanted:
        items.append(Item("older-games", _("Older games"), desk.opener(saved_page, skipped + _ROWS)))
    if desk.session.playing and not skipped:
        text = _("Erase {game} with {players}? To leave it for later, just start another.")
        table = desk.session.at_table()
        text = text.format(game=table.game.title, players=", ".join(table.match.players))
        ask = partial(
            confirm_loss, desk, _("Erase"), text, _("erase"), _("Hold A to erase."), following(desk, desk.session.erase)
        )
        items.append(Item("erase", _("Erase this game"), ask))
    page = menu(desk, _("Saved games"), items, "" if items else _("None yet"))
    return page._replace(screen=replace(page.screen, names=desk.session.names._replace(players=tuple(players))))


def _named(game: SavedGame) -> tuple[str, ...]:
    """Return the names that a game's row shows: its winners, or else its players."""
    return (tuple(game.names[seat - 1] for seat in game.winners) or game.names)[:_NAMES_SHOWN]


def _describe(game: SavedGame, players: list[str]) -> str:
    rules = known_game(game.header.game)
    title = rules.short_title if rules and "title" not in game.header.settings else game.title
    names = ", ".join(who(players.index(name) + 1) for name in _named(game))
    if game.winners:
        names = f"{Icon.TROPHY} {names}"
    if len(game.winners or game.people) > _NAMES_SHOWN:
        names += "…"
    return captioned(title, names)
