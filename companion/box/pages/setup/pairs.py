"""Editing a house rule that is pairs of numbers, such as a board's snakes and ladders."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.box.aftermath import follow
from companion.box.desk import Desk
from companion.box.scene import Item, Scene, scene
from companion.box.widgets import Value, confirm, edit, menu
from companion.kit.game import AnyGame
from companion.messages import _
from companion.screens.model import Layout, Screen
from companion.vocabulary.header import Option
from companion.vocabulary.pad import Side
from companion.vocabulary.pairs import read_pairs, write_pairs


def pairs_page(desk: Desk, game: AnyGame, option: Option) -> Scene:
    """Return the list of a rule's pairs. Each change is kept at once, and leads back to this list."""
    numbers, the_list = option.pairs_of, desk.pages.top
    pairs = read_pairs(desk.session.rules(game)[option.key], numbers)

    def keep(changed: Mapping[int, int]) -> None:
        follow(desk, desk.session.set_rule(game, option, write_pairs(changed), desk.source), is_one_of_several=True)
        desk.pages.back_to(the_list)

    def ask(title: str, current: int, done: Callable[[int], None]) -> None:
        edit(desk, Value(title, numbers, str(current)), lambda word: done(int(word)))

    def ask_end(start: int) -> None:
        title = _("From {start} to?").format(start=start)
        ask(title, pairs.get(start, start), lambda end: keep({**pairs, start: end}) if end != start else remove(start))

    def remove(start: int) -> None:
        keep({each: end for each, end in pairs.items() if each != start})

    def open_pair(start: int) -> None:
        screen = Screen(Layout.QUESTION, option.label, orders=(f"{start} ➜ {pairs[start]}",))
        items = [
            Item("change", _("change"), partial(ask_end, start), Side.A),
            Item("remove", _("remove"), partial(remove, start), Side.DOWN),
        ]
        desk.pages.show(lambda: scene(screen, items))

    def start_over(row_id: str, label: str, wanted: Mapping[int, int]) -> Item:
        text = _("The present list will be lost.")
        return Item(row_id, label, partial(confirm, desk, label, text, _("yes"), partial(keep, wanted)))

    items = [Item("add", _("Add one"), partial(ask, _("From which square?"), numbers[0], ask_end))]
    items += (Item(str(start), f"{start} ➜ {end}", partial(open_pair, start)) for start, end in sorted(pairs.items()))
    items.append(start_over("usual", _("The usual ones"), read_pairs(option.default, numbers)))
    items.append(start_over("remove-all", _("Remove all"), {}))
    return menu(desk, option.label, items)
