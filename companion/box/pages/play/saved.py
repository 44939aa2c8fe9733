"""The saved games: going back to one, and erasing the one on the table."""

from dataclasses import replace
from functools import partial

from companion.box.desk import Desk
from companion.box.pages.play.question import resume
from companion.box.pages.widgets import confirm_loss, menu
from companion.box.scene import Item, Scene
from companion.games import known_game
from companion.messages import _
from companion.messages.words import Icon, captioned, who
from companion.store import SavedGame

_ROWS = 20
_NAMES_SHOWN = 3


def saved_page(desk: Desk, skipped: int = 0) -> Scene:
    """The unfinished ones first, and the newest of each."""
    wanted = skipped + _ROWS + 1
    games = desk.session.history.unfinished_first(wanted)
    shown = list(filter(None, (desk.store.history.game(game.id) for game in games[skipped : skipped + _ROWS])))
    players = list(dict.fromkeys(name for game in shown for name in _named(game)))
    items = [Item(_describe(game, players), partial(resume, desk, game), note=f"#{game.id}") for game in shown]
    if len(games) >= wanted:
        items.append(Item(_("Older games"), desk.opener(saved_page, skipped + _ROWS)))
    if desk.playing and not skipped:
        text = _("Erase {game} with {players}? To leave it for later, just start another.")
        table = desk.at_table()
        text = text.format(game=table.game.title, players=", ".join(table.match.players))
        ask = partial(confirm_loss, desk, _("Erase"), text, _("erase"), _("Hold A to erase."), desk.erase_game)
        items.append(Item(_("Erase this game"), ask))
    page = menu(desk, _("Saved games"), items, "" if items else _("None yet"))
    return page._replace(screen=replace(page.screen, names=desk.names._replace(players=tuple(players))))


def _named(game: SavedGame) -> tuple[str, ...]:
    return (tuple(game.names[seat - 1] for seat in game.winners) or game.names)[:_NAMES_SHOWN]


def _describe(past: SavedGame, players: list[str]) -> str:
    game = past
    rules = known_game(game.header.game)
    title = rules.short_title if rules and "title" not in game.header.settings else past.title
    names = ", ".join(who(players.index(name) + 1) for name in _named(past))
    more = len(game.winners or past.people) > _NAMES_SHOWN
    return captioned(title, f"{f'{Icon.TROPHY} ' * bool(game.winners)}{names}{'…' * more}")
