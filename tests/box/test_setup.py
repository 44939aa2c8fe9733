from itertools import permutations

import pytest

from companion.system.config import Settings
from companion.testing import THREE_BUTTONS, rig

pytestmark = pytest.mark.usefixtures("no_bugs")
ANIMALS = ("Kangaroo", "Camel", "Frog", "Pig")


def learn_the_hops(folder):
    with rig(folder) as box:
        box.pick("turbo-team", "Frog", "Pig", "thats-all")
        assert "Count one animal's hops" in box.screen.prompt
        assert box.screen.orders == ("7",)
        box.pick("+1", "ok")


@pytest.mark.parametrize("players", [*permutations(ANIMALS, 2), ANIMALS[1:], ANIMALS[::-1]])
def test_the_first_throw_is_at_most_8_presses_away_once_the_hops_are_known(tmp_path, players):
    learn_the_hops(tmp_path)
    with rig(tmp_path) as box:
        box.pick("turbo-team", *players, *["thats-all"] * (len(players) < 4), "start")
        assert (box.match.header.players, box.match.header.settings) == (players, {"hops": "8"})
        assert "white die" in box.text
        assert box.presses <= 7


def test_so_it_is_on_three_buttons(tmp_path):
    learn_the_hops(tmp_path)
    with rig(tmp_path, THREE_BUTTONS) as box:
        box.pick("turbo-team", *ANIMALS, "start")
        assert (box.match.header.players, box.presses) == (ANIMALS, 8)


def test_names_from_the_settings_come_before_the_animals_and_so_do_colours(tmp_path):
    learn_the_hops(tmp_path)
    with rig(tmp_path, Settings(players=("Zoë", "Maximiliane", "Leo", "Ana"), colours={"red": "orange"})) as box:
        box.pick("turbo-team", "Leo", "Zoë", "Maximiliane", "Ana", "start")
        assert box.presses == 6
        assert "orange" in box.labels
        assert box.pick("orange").entries == ["throw red"]


def test_the_same_players_are_one_press(box):
    box.pick("turbo-team", "Pig", "Camel", "thats-all", "ok", "start").menu("home", "turbo-team", "as-before", "start")
    assert (box.session.table.saved.id, box.match.header.players) == (2, ("Pig", "Camel"))


def test_b_takes_a_player_off_again(box):
    box.pick("turbo-team", "Pig", "Camel").press("b").pick("Frog", "thats-all", "ok", "start")
    assert box.match.header.players == ("Pig", "Frog")


def test_a_house_rule_is_remembered(tmp_path):
    with rig(tmp_path) as box:
        box.pick("turbo-team", "Pig", "Camel", "thats-all", "ok", "house-rules", "gentle", "yes")
    with rig(tmp_path) as box:
        assert box.pick("turbo-team", "Pig", "Frog", "thats-all", "start").match.header.settings == {
            "hops": "7",
            "gentle": "yes",
        }


def test_setting_another_game_up_changes_nothing_in_the_one_on_the_table(box):
    box.pick("turbo-team", "Pig", "Camel", "thats-all", "ok", "start", "red")
    box.menu("home", "turbo-team", "as-before", "house-rules", "gentle", "yes")
    assert box.menu("home", "play-on").entries == ["throw red"]


def test_it_shows_how_to_lay_the_game_out_and_who_starts(box):
    assert "youngest" in box.pick("turbo-team").text
    assert "in the centre" in box.pick("Pig", "Camel", "thats-all", "ok", "help").read_on()


def test_ten_can_play_any_game(box):
    box.pick("more-games", "any-game", "Cat", "Dog", "Owl", "Fox", "Bee", "Elk", "Hen", "Yak", "Ant", "Bat", "start")
    assert len(box.match.header.players) == 10
