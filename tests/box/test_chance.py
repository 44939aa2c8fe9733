"""The box throws a lost die, and picks who starts."""

from random import Random

import pytest

from companion.box import remote
from companion.games import find_game

SNAKES = "game: snakes-and-ladders\nplayers: Mia, Leo\n"


@pytest.fixture
def box(box):
    box.desk.services.random = Random(1)
    return box


def shown(box):
    return box.screen.names.speak(box.screen.orders[0])


def test_every_face_comes_up_and_no_game_is_needed(box):
    box.menu("throw-die")
    assert {shown(box.press("a")) for _ in range(24)} == set("123456")
    assert "use-it" not in box.ids


def test_a_throw_is_entered_only_when_it_is_used_and_the_page_stays_for_the_next_player(box):
    first = shown(box.begin(SNAKES).press("hold-a up up a"))
    assert box.entries == []
    assert "Mia" in shown(box.press("down"))
    second = shown(box.press("down a"))
    assert box.press("down").entries == [f"roll {first}", f"roll {second}"]
    assert box.press("b").box.place == "game"


def test_five_dice_fit_yahtzee_and_fewer_do_not(box):
    box.begin("game: yahtzee\nplayers: Mia").menu("throw-die").press("right right right")
    assert "use-it" not in box.ids
    total = int(shown(box.press("right")))
    assert sum(box.pick("use-it").match.describe()["dice"]) == total
    assert box.box.place == "game"


def test_a_die_with_colours_shows_them(box):
    colour = shown(box.begin("game: turbo-team\nplayers: Mia, Leo\nhops: 7").menu("throw-die"))
    assert box.pick("use-it").entries == [f"throw {colour}"]


def test_set_up_may_pick_anyone_and_keeps_the_order_round_the_table(box):
    box.box.perform(lambda desk: remote.set_up(desk, find_game("yahtzee"), ("Mia", "Leo", "Ana")), "test")
    tables = {box.press("right").screen.names.players for _ in range(8)}
    assert tables == {("Mia", "Leo", "Ana"), ("Leo", "Ana", "Mia"), ("Ana", "Mia", "Leo")}
    picked = box.screen.names.players
    assert f"The box picks {picked[0]}" in box.text
    assert box.pick("start").match.players == picked


def test_teams_stay_with_their_players(box):
    def ready():
        box.box.perform(lambda desk: remote.set_up(desk, find_game("sonic-super-team"), ("Mia", "Leo")), "test")
        while "start" not in box.ids:
            box.pick(box.labels[0])
        return box

    before = ready().pick("start").match.header.settings["teams"].split(", ")
    ready().desk.services.random = Random(0)
    after = box.pick("house-rules", "pick-starter", "start").match.header
    assert (after.players, after.settings["teams"].split(", ")) == (("Leo", "Mia"), before[::-1])


def test_a_rematch_is_begun_by_whoever_is_picked(box):
    box.desk.services.random = Random(0)
    box.begin(SNAKES + "fix winner 1").pick("play-again", "pick-starter")
    assert (box.match.players, box.entries) == (("Leo", "Mia"), [])
    assert "The box picks Leo" in box.text
