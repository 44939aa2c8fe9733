"""The list of languages. The globe leads to it, for someone who can't read the present one."""

from functools import partial

from companion.box.aftermath import follow
from companion.box.desk import Desk
from companion.box.scene import Item, Scene
from companion.box.widgets import menu, tick
from companion.messages import CATALOGUES, _
from companion.messages.words import Icon, with_icon

_TITLE = with_icon(Icon.GLOBE, _("Language"))


def language_item(desk: Desk) -> Item:
    return Item("language", _TITLE, desk.opener(language_page))


def language_page(desk: Desk) -> Scene:
    def choose(language: str) -> None:
        desk.pages.close()
        desk.pages.close_menu()
        follow(desk, desk.session.set_language(language))

    languages, now = CATALOGUES.languages, CATALOGUES.language
    items = (Item(each, CATALOGUES.name_of(each), partial(choose, each), note=tick(each == now)) for each in languages)
    return menu(desk, _TITLE, items, cursor=languages.index(now) if now in languages else 0)
