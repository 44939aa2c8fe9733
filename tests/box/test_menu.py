from functools import partial

import pytest

from companion.box.desk import Services
from companion.box.pages.play.fixing import open_topic
from companion.box.pages.setup.house_rules import edit_option
from companion.games import all_games
from companion.referee.record import format_record
from companion.screens.draw import draw
from companion.testing import THREE_BUTTONS, rig
from tests.samples import TURBO

pytestmark = pytest.mark.usefixtures("no_bugs")
THREE_TURNS = TURBO + "throw red\nstop\nthrow blue\nstop\nthrow red\nthrow red green\nstop\n"


def test_why_gives_the_rule_behind_the_last_order_and_its_source(box):
    box.begin(TURBO).press("a down").menu("why")
    assert "the next player does" in box.screen.prompt
    assert box.screen.tag == "rulebook"
    assert "published" in [box.press("a").screen.tag for _ in range(2)]


def test_a_correction_is_an_entry_and_is_undone_like_any_other(box):
    assert box.begin(TURBO).menu("fix", "Lanes", "Mia's green", "+1", "+1", "ok").entries == ["fix lane 1 green 2"]
    assert "Undone: Fix: Mia's green" in box.press("b").text


def test_an_impossible_correction_is_refused_with_its_rule_and_changes_nothing(box):
    box.begin(TURBO + "fix lane 1 red 6\nfix doo-doo 1 red").menu("fix", "Lanes", "Mia's red", "+1", "ok")
    assert "blocks an animal that is not home" in box.read_on()
    assert len(box.entries) == 2
    assert "not home" in box.menu().menu("why").screen.prompt


def test_rewind_lists_what_to_move_back_and_redo_returns(box):
    box.begin(THREE_TURNS).menu("rewind", "Leo throws")
    said = box.read_on()
    assert all(line in said for line in ("Mia's red: hop 1", "Mia's green: start", "Leo's blue: start", "Leo stops"))
    assert "yellow" not in said
    assert box.pick("rewind").entries == ["throw red", "stop"]
    assert box.menu("bring-back", "Mia stops").entries[-1] == "stop"
    assert len(box.entries) == 7


def test_catching_up_enters_only_what_has_changed(box):
    box.begin(TURBO).menu("catch-up", "Leo", "Mia's blue", "+1", "+1", "ok").press(["a"] * 7)
    assert box.entries == ["fix turn 2", "fix doo-doo 1 blue", "fix lane 1 red 2"]
    assert not box.desk.pages


def test_a_player_can_sit_out_come_back_and_get_a_head_start(box):
    box.begin(TURBO).menu("sit-out", "Mia", "yes")
    assert box.screen.turn == 2
    box.menu("sit-out", "Mia", "no").menu("head-start", "Mia", "+1", "ok")
    assert box.entries == ["fix out 1 yes", "fix out 1 no", "fix head-start 1 1"]


def test_a_house_rule_changed_in_mid_game_is_an_entry_and_holds_for_the_rematch(box):
    box.begin(TURBO).menu("house-rules", "gentle", "yes").press("b")
    assert "↶ Undo: House rule: Gentle doo-doo, yes" in box.labels
    box.menu()
    assert box.entries == ["fix rule gentle yes"]
    assert box.menu("winner", "Leo", "play-again", "Mia").match.header.settings == {"hops": "7", "gentle": "yes"}


def test_effects_are_spelt_out(box):
    assert "red is blocked" in box.begin(TURBO + "fix doo-doo 2 red").menu("standing").read_on()


def test_an_unfinished_game_is_kept_when_another_starts_and_resumes_mid_throw(box):
    box.begin(TURBO + "throw red").press("left").menu(
        "home", "more-games", "any-game", "Cat", "Dog", "thats-all", "start", "+1"
    )
    assert box.menu("saved-games", "Turbo").press("left").entries == ["throw red", "throw blue blue"]


@pytest.mark.parametrize("settings", [None, THREE_BUTTONS])
def test_erasing_needs_a_hold_and_another_control_than_a(tmp_path, settings):
    with rig(tmp_path, settings) as box:
        box.begin(THREE_TURNS).menu("saved-games", "erase").press(["a"] * 6)
        box.pick("yes").press("a")
        assert len(box.store.games()) == 1
        box.pick("erase", "yes").press("hold-a")
    with rig(tmp_path, settings) as box:
        assert (box.store.games(), box.session.table) == ([], None)


def test_brightness_is_remembered(tmp_path):
    with rig(tmp_path) as box:
        bright = box.mocks.panel.contrast
        dimmer = box.menu("box", "brightness").mocks.panel.contrast
    with rig(tmp_path) as box:
        assert box.mocks.panel.contrast == dimmer < bright


def test_the_button_test_names_presses_and_throws_and_enters_none(box):
    box.begin(TURBO).menu("box", "test-inputs")
    assert box.press("b").screen.orders == ("B",)
    assert "red" in box.send("ROLL red").text
    assert box.press("hold-a hold-a").entries == []
    assert not box.desk.pages


def test_switching_off_is_offered_only_where_it_can_be_done(tmp_path):
    asked = []
    with rig(tmp_path) as box:
        assert "switch-off" not in box.menu("box").ids
    with rig(tmp_path, services=Services(switch_off=lambda: asked.append("off"))) as box:
        box.menu("box", "switch-off", "yes")
    assert asked == ["off"]


def test_a_trap_that_nobody_entered_can_be_allowed(box):
    box.begin("game: koala-kart\nplayers: Tiny, Trish").pick("more", "hit", "fence")
    assert box.entries == []
    assert box.pick("yes").entries[1:] == ["hit fence", "end"]
    assert box.press("b").entries == []


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_catching_up_with_nothing_to_change_enters_nothing_and_asks_for_the_pieces_places(box, game):
    box.begin(format_record(game.demo, [])).menu("catch-up")
    titles = []
    while box.desk.pages:
        titles.append(box.screen.title)
        box.press("a")
    assert box.entries == []
    pieces = game.tracks.pieces(box.match.state) if game.tracks else ()
    assert not pieces or sum(title.startswith("Where is") for title in titles) == len(pieces)


@pytest.mark.parametrize("settings", [None, THREE_BUTTONS])
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_house_rule_and_kind_of_correction_fits_its_page(tmp_path, settings, game):
    with rig(tmp_path, settings) as box:
        box.begin(format_record(game.demo, []))
        topics = {fix.topic for fix in game.fixes(box.match.state)}
        openers = [partial(edit_option, game=game, option=option) for option in game.setup.options]
        for opener in [*openers, *(partial(open_topic, topic=topic) for topic in topics)]:
            box.box.perform(opener, "test")
            assert draw(box.screen).clipped == []


@pytest.mark.parametrize("keys", ["up", "up left", "a"])
def test_catching_up_drops_the_half_turn_that_the_box_was_left_in(box, keys):
    box.begin(TURBO).press(keys).menu("catch-up")
    while box.desk.pages:
        box.press("a")
    assert (box.match.state, box.session.table.draft) == (box.match.game.start(box.match.header), ())


def test_a_page_closes_when_the_game_is_changed_from_elsewhere(box):
    box.begin("game: koala-kart\nplayers: Tiny, Trish").pick("more", "hit", "fence")
    box.enter("fix rule laps 9")
    assert box.press("a").entries == ["fix rule laps 9", "land plain", "end"]


def test_every_unfinished_game_can_be_found_however_many_came_after(box):
    for game in range(45):
        box.begin(TURBO + "fix winner 1" * (game % 2))
    box.menu("saved-games", "older-games")
    assert [choice.note for choice in box.screen.choices[:4]] == ["#5", "#3", "#1", "#44"]
    assert box.press("down down a").session.table.saved.id == 1


def test_switching_off_says_so_when_the_game_is_not_saved(tmp_path):
    with rig(tmp_path, services=Services(switch_off=lambda: None)) as box:
        box.begin(TURBO).break_part("disk").pick("red")
        assert "will be lost" in box.menu("box", "switch-off").screen.prompt
