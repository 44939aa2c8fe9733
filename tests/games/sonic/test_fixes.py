"""Corrections in Sonic Super Team."""

import pytest

from companion.games.sonic.rulings import Rule
from companion.vocabulary.corrections import SIT_OUT
from tests.games.sonic.table import ANA, FOUR, GAME, LEO, MIA, SAM, THREE, TRACKED, TWO, column, figure, sonic

MOMENTS = ["", "card special", "card red 5", "card red 5, run amy", "card red 5, run amy, land loop"]


def test_a_score_is_set_by_taking_figures_home_or_back():
    assert column(sonic("fix on amy home, fix on tails home, fix on amy spikes"), "score") == [1, 0]
    assert sonic("fix on amy home, fix on knuckles home", header=THREE).winners == [LEO]


def test_a_running_figure_sets_off_from_what_it_is_said_to_stand_on():
    assert sonic("card red 5, run amy, fix on amy ring").json["go"] == 10


@pytest.mark.parametrize("rest", ["fix on amy home", "land loop, fix on amy ring"])
def test_taking_the_moving_figure_home_or_out_of_a_loop_ends_the_turn(rest):
    game = sonic("card red 5, run amy", rest)
    assert (game.turn, game.state.colour) == (LEO, "")


def test_a_turn_that_begins_again_gives_the_card_back():
    assert sonic("card red 5, run amy, fix turn 1").state == sonic().state


def test_passing_the_turn_on_leaves_no_figure_in_a_loop():
    game = sonic("card red 5, run amy, land loop, fix turn 2", header=TRACKED)
    assert (game.turn, column(game, "hand"), figure(game, "amy")) == (LEO, [5, 6], ("plain", 1))


def test_whoever_is_given_the_turn_has_a_card_to_play():
    assert column(sonic("fix hand 2 0, fix turn 2"), "hand") == [6, 1]


def test_one_correction_sets_every_hand_in_step_with_the_turn():
    assert column(sonic(f"fix turn {ANA}, fix hands 3", header=FOUR), "hand") == [2, 2, 3, 3]
    assert column(sonic(f"fix turn {ANA}, card red 1, fix hands 3", header=FOUR), "hand") == [2, 2, 2, 3]


def test_hands_that_are_out_of_step_are_dealt_anew_when_a_player_has_no_card():
    game = sonic("fix hand 2 0, card special")
    assert (column(game, "hand"), game.json["deal"]) == ([6, 6], 2)


def test_a_head_start_is_bonus_cards_and_each_may_be_a_super_jump():
    game = sonic("fix head-start 2 3, jump 2 metal, jump 2 rouge")
    assert (column(game, "bonus"), game.player(LEO)["effects"]) == ([0, 1], ["metal ring", "rouge ring"])


def test_a_player_with_no_bonus_card_left_cannot_jump():
    assert sonic("card special, fix bonus 1 0").refusal("jump 1 amy") == Rule.JUMP_ONCE


def test_a_declared_winner_wins_with_their_partner():
    assert sonic("fix winner 4", header=FOUR).winners == [LEO, SAM]


def test_house_rules_change_in_mid_game():
    assert sonic("fix rule special replaced, card special").turn == MIA
    boosted = "fix bonus 1 2, card red 1, run amy, bonus speed 1, fix rule boosts one"
    assert sonic(boosted).refusal("bonus super 1") == Rule.ONE_BOOST


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        ("fix bonus 1 21", Rule.DECK),
        ("fix bonus 1 -1", Rule.DECK),
        ("fix hand 2 7", Rule.HAND),
        ("fix hand 1 0", Rule.HAND),
        ("fix hands 0", Rule.HAND),
        ("fix deal 5", Rule.SHUFFLE),
        ("fix head-start 1 6", Rule.HEAD_START),
        ("fix on amy ring 3", Rule.PLACE),
        ("fix on amy plain -1", Rule.PLACE),
        ("fix on amy plain 12", Rule.PLACE),
        ("fix landing 3", Rule.TRUE_LANDING),
        ("fix square 0 ring", Rule.TRACK),
        ("fix square 11 loop", Rule.TRACK),
        ("fix remove-square 12", Rule.TRACK),
    ],
)
def test_an_impossible_state_is_refused_with_a_rule(entry, rule):
    assert sonic(header=TRACKED).refusal(entry) == rule


def test_a_track_cannot_grow_past_its_limit():
    assert sonic(header=f"{TWO}\ntrack: start plain*499").refusal("fix add-square 1") == Rule.TRACK


def test_figures_keep_their_places_when_a_square_is_added_or_removed():
    placed = "fix on amy spikes 3, fix on tails plain 1"
    added, removed = (sonic(placed, f"fix {change}-square 2", header=TRACKED) for change in ("add", "remove"))
    assert [figure(game, name)[1] for game in (added, removed) for name in ("amy", "tails")] == [4, 1, 2, 1]


def test_air_boost_is_refused_when_a_correction_leaves_nowhere_to_go():
    entries = "card special, card red 1, run amy, land loop, fix square 1 ring, fix square 2 ring"
    assert sonic(entries, header=f"{TWO}\ntrack: start loop plain").refusal("bonus air 1") == Rule.AIR_AHEAD


def test_track_corrections_are_ignored_without_a_track():
    entries = "fix landing 3, fix square 2 loop, fix add-square 1, fix remove-square 9, fix track off"
    assert sonic(entries, "fix on amy plain 7").state == sonic().state


@pytest.mark.parametrize("moment", MOMENTS)
def test_every_value_in_the_menu_is_accepted_at_any_moment_and_play_goes_on(moment):
    state = sonic(moment, header=TRACKED).state
    # A change to the track may leave a loop with no way out, which is refused.
    for fix in (fix for fix in GAME.fixes(state) if "square" not in fix.prefix):
        for value in map(str, fix.values):
            after = GAME.apply(state, fix.entry(value))
            assert fix.show(value)
            assert after.winners or GAME.legal(after)


def test_catching_up_asks_for_places_only_with_a_track():
    def topics(header):
        return {fix.topic for fix in GAME.fixes(sonic(header=header).state) if fix.catch_up}

    assert (topics(TRACKED) - topics(TWO), topics(TWO) - topics(TRACKED)) == ({"Places"}, {"Stands on"})


def test_nobody_sits_out_and_the_help_says_why():
    assert SIT_OUT not in {fix.topic for fix in GAME.fixes(sonic().state)}
    assert SIT_OUT in {topic.title for topic in GAME.help}
