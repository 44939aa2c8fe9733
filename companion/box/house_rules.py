"""House rules: remembered for the next game, and entered as a correction in one that is under way."""

from collections.abc import Mapping
from functools import partial

from companion.box.desk import Desk
from companion.box.scene import Act, Item, Scene
from companion.box.table import Table
from companion.box.widgets import Value, edit, menu
from companion.referee.game import AnyGame
from companion.referee.header import Option


def rules_page(desk: Desk, game: AnyGame) -> Scene:
    values = option_values(desk, game)
    items = (
        Item(option.label, partial(edit_option, desk, game, option), note=option.show(values[option.key]))
        for option in game.setup.options
    )
    return menu(desk, "House rules", items)


def edit_option(desk: Desk, game: AnyGame, option: Option, then: Act = lambda: None) -> None:
    def done(value: str) -> None:
        set_option(desk, game, option, value)
        desk.close()
        then()

    edit(
        desk, Value(option.label, option.values, option_values(desk, game)[option.key], option.show, option.about), done
    )


def option_values(desk: Desk, game: AnyGame) -> Mapping[str, str]:
    table = _under_way(desk, game)
    defaults = {option.key: option.default for option in game.setup.options}
    return {**defaults, **desk.prefs.options(game), **(table.house_rules() if table else {})}


def set_option(desk: Desk, game: AnyGame, option: Option, value: str) -> None:
    """Raises Illegal if the game under way can't take the change."""
    table = _under_way(desk, game)
    if table and option.recorded and value != table.house_rules()[option.key]:
        desk.enter([f"fix rule {option.key} {value}"])
    elif table and table.draft:
        # Other questions have other pages.
        table.set_draft(())
    desk.prefs.set_option(game, option.key, value)


def _under_way(desk: Desk, game: AnyGame) -> Table | None:
    table = desk.table
    return table if desk.playing and table and table.game is game and not table.match.state.winners else None
