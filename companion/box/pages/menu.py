"""The referee's menu, which holding A opens from anywhere."""

from collections.abc import Iterator
from functools import lru_cache, partial

from companion.box.aftermath import following
from companion.box.desk import Desk
from companion.box.pages.machine.language import language_item
from companion.box.pages.machine.menu import machine_page
from companion.box.pages.machine.voice import again_item
from companion.box.pages.people import JOINS, PEOPLE, join_page, people_page
from companion.box.pages.play import fixing, looking_back
from companion.box.pages.play.lost_die import THROW_A_DIE, LostDie
from companion.box.pages.play.saved import saved_page
from companion.box.pages.play.score_sheet import SCORE_SHEET, sheet_of, sheet_page
from companion.box.pages.play.timing import time_shown
from companion.box.pages.play.winning import championship_item
from companion.box.pages.setup.house_rules import rules_page
from companion.box.pages.setup.track_menu import keep_corrections_item
from companion.box.scene import Item, Scene
from companion.box.widgets import menu, tell
from companion.messages import _
from companion.referee.hindsight import last_name, names_of
from companion.session.prefs import Voice
from companion.vocabulary.dialog import Topic

_BUTTONS = Topic(
    _("The buttons"),
    _(
        "Push the stick towards an answer, or press A for the one marked A. With three buttons, step to it and "
        "press OK. B goes back a page, or undoes. Hold A for this menu."
    ),
)


def open_menu(desk: Desk) -> None:
    has_way_home = bool(desk.session.playing or desk.pages)

    # Built again only when the game has moved, since naming what redo would do replays it.
    @lru_cache(maxsize=1)
    def rows(moment: object, best_of: int, voice: Voice) -> list[Item]:
        items = list(_game_items(desk)) if desk.session.playing else []
        items += [Item(_("Home, or a new game"), desk.go_home)] * has_way_home
        items += [Item(_("Saved games"), desk.opener(saved_page)), Item(PEOPLE, desk.opener(people_page))]
        items.append(Item(_("The box"), desk.opener(machine_page)))
        items.append(language_item(desk))
        items += [] if desk.session.playing else [Item(_BUTTONS.title, partial(tell, desk, *_BUTTONS))]
        # The last row is one push up from the first.
        return [
            *items,
            Item(THROW_A_DIE, lambda: LostDie(desk).open()),
            Item(_("🔒 Lock the buttons"), partial(_lock, desk)),
        ]

    def page() -> Scene:
        if not desk.session.playing:
            return menu(desk, _("Menu"), rows(None, 0, Voice.OFF))
        session = desk.session
        moment = session.at_table().saved.id, session.at_table().match.cursor
        return menu(desk, _("Referee"), rows(moment, session.championship().best_of, session.prefs.voice))

    desk.pages.show_menu(page)


def _game_items(desk: Desk) -> Iterator[Item]:
    table = desk.session.at_table()
    match, fixes = table.match, desk.session.fixes()
    if time_shown(desk) and not desk.session.timekeeper.paused:
        yield Item(_("Pause"), following(desk, desk.session.pause, True))
    if desk.session.prefs.voice is not Voice.OFF:
        yield again_item(desk)
    yield Item(_("Why?"), partial(looking_back.why, desk))
    if later := match.next_action():
        yield Item(_("↷ Redo: {move}").format(move=names_of(match, [later])[0]), following(desk, desk.session.redo))
    if match.cursor:
        yield Item(_("↶ Undo: {move}").format(move=last_name(match)), following(desk, desk.session.undo))
    if fixes:
        yield Item(_("Fix it now"), desk.opener(fixing.topics_page))
    if not match.is_over:
        yield Item(_("Catch up"), partial(fixing.catch_up, desk))
    if match.cursor:
        yield Item(_("Rewind"), partial(looking_back.rewind, desk))
    if match.branch_ends():
        yield Item(_("Bring back undone play"), partial(looking_back.bring_back, desk))
    if sheet_of(desk):
        yield Item(SCORE_SHEET, desk.opener(sheet_page))
    yield Item(_("How things stand"), partial(looking_back.standing, desk))
    yield Item(_("Help"), desk.opener(_help_page))
    for topic in fixing.OWN_ROWS if not match.is_over else ():
        if any(fix.topic == topic for fix in fixes):
            yield Item(topic, partial(fixing.open_topic, desk, topic))
        else:
            # A game that has no such correction may have a page of help on that topic, with what to do instead.
            yield from (Item(topic, partial(tell, desk, *page)) for page in table.game.help if page.title == topic)
    if match.has_room:
        yield Item(JOINS, desk.opener(join_page))
    yield championship_item(desk)
    if not match.is_over:
        yield Item(_("House rules, this game"), desk.opener(rules_page, table.game))
    if keep := keep_corrections_item(desk):
        yield keep


def _lock(desk: Desk) -> None:
    desk.session.prefs.set("locked", True)
    desk.pages.close_menu()


def _help_page(desk: Desk) -> Scene:
    game = desk.session.at_table().game
    topics = (*game.help, Topic(_("Lay out"), game.setup.layout), _BUTTONS)
    return menu(desk, _("Help"), (Item(topic.title, partial(tell, desk, *topic)) for topic in topics))
