"""The shelf: every game that has no direction of its own on the home screen."""

from functools import lru_cache, partial

from companion.box.aftermath import follow
from companion.box.desk import Desk
from companion.box.pages.setup.seating import players_page
from companion.box.scene import Item, Scene
from companion.box.widgets import confirm_loss, menu, tell
from companion.games import load_faults
from companion.icons import icons
from companion.kit.game import AnyGame
from companion.messages import _, joined
from companion.messages.words import Icon
from companion.vocabulary.pad import Side

_REMOVE = _("Remove a sheet")


def game_item(desk: Desk, game: AnyGame, title: str, side: Side | None = None) -> Item:
    # A family may give a sheet any emoji. The page shows it, and the panel has no picture for most.
    icon = "📝" if game.sheet and game.icon not in icons() else game.icon
    return Item(game.key, joined([icon, title]), desk.opener(players_page, game), side)


def open_shelf(desk: Desk) -> None:
    """Open the list of games, at the one that was played last."""

    @lru_cache(maxsize=1)
    def page_at(changes: object) -> Scene:
        games, last = desk.session.shelf.games(), desk.session.prefs.last_played[:1]
        items = [game_item(desk, game, game.title) for game in games]
        for name, cause in load_faults().items():
            text = _("{game} failed to load: {cause}").format(game=name, cause=cause)
            act = partial(tell, desk, _("⚠ Not loaded"), text)
            items.append(Item(name, f"{Icon.WARNING} {name}", act, note=_("failed")))
        if desk.session.shelf.own():
            items.append(Item("remove-sheet", _REMOVE, desk.opener(_removal_page)))
        cursor = next((at for at, game in enumerate(games) if game.key in last), 0)
        return menu(desk, _("Which game?"), items, cursor=cursor)

    # The family's own sheets are the cache's key, so that scrolling doesn't make forty rows anew at each step.
    desk.pages.show(lambda: page_at(tuple(desk.session.shelf.own())))


def _removal_page(desk: Desk) -> Scene:
    def remove(title: str) -> None:
        follow(desk, desk.session.remove_sheet(title))
        desk.go_home()
        open_shelf(desk)

    def ask(title: str) -> None:
        text = _("Remove {title} for good? Games that were played by it stay as they are.").format(title=title)
        confirm_loss(desk, _("Remove"), text, _("remove"), _("Hold A to remove."), partial(remove, title))

    return menu(
        desk, _REMOVE, (Item(file.title, file.title, partial(ask, file.title)) for file in desk.session.shelf.own())
    )
