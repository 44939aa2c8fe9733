"""The rules of Sonic Super Team, without a track."""

import pytest

from companion.games.sonic.rulings import Rule
from companion.referee.record import RecordError
from companion.vocabulary.refusals import Malformed
from tests.games.sonic.table import ANA, FOUR, GAME, LEO, MIA, SAM, THREE, TWO, column, figure, sonic, turns

BLUE_HOME = "card blue 2, run tails, land finish, card blue 2, run sonic, land finish"
RED_HOME = "card red 2, run amy, land finish, card red 2, run knuckles, land finish"


def running(on, *boosts, header=TWO):
    """Sonic sets off from `on` with a 4, and Mia has three bonus cards."""
    played = (f"bonus {boost} 1" for boost in boosts)
    return sonic(f"fix on sonic {on}, fix bonus 1 3, card blue 4, run sonic", *played, header=header)


def test_two_players_own_two_colours_each():
    assert column(sonic("card red 1, run amy, land ring"), "effects") == [["amy ring"], []]
    assert len(sonic().json["figures"]) == 8


def test_with_three_players_the_fourth_colour_stays_in_the_box():
    game = sonic(header=THREE)
    assert "rouge" not in game.json["figures"]
    assert game.refusal("card yellow 2") == Rule.ABSENT


def test_four_players_play_as_seats_1_and_3_against_2_and_4():
    assert column(sonic(BLUE_HOME, header=FOUR), "score") == [2, 0, 2, 0]
    assert sonic(BLUE_HOME, RED_HOME, header=FOUR).winners == [MIA, ANA]


def test_a_side_wins_at_once_whoever_played_the_card():
    game = sonic(BLUE_HOME, header=THREE)
    assert (game.winners, game.state.turn, game.legal) == ([MIA], LEO, [])


def test_a_win_deals_no_new_hand_and_keeps_the_effects():
    game = sonic("fix on amy ring", *turns(16), BLUE_HOME, header=THREE)
    assert (column(game, "hand"), game.json["deal"], game.player(LEO)["effects"]) == ([0, 0, 0], 1, ["amy ring"])


def test_a_turn_is_a_card_a_figure_and_a_landing():
    assert sonic().refusal("run sonic") == Rule.TURN
    assert sonic("card blue 1").refusal("land plain") == Rule.RUN
    assert sonic("card blue 1, run sonic").refusal("card blue 2") == Rule.LAND
    assert [sonic(*turns(count), header=THREE).turn for count in range(4)] == [MIA, LEO, ANA, MIA]


def test_a_card_leaves_the_hand_at_once():
    assert column(sonic("card red 5"), "hand") == [5, 6]


def test_a_card_moves_a_figure_of_its_colour_even_an_opponents():
    game = sonic("card black 3")
    assert game.legal == ["run shadow", "run silver"]
    assert game.refusal("run sonic") == Rule.RUN


def test_a_figure_that_is_home_runs_no_more():
    assert sonic("card red 1, run amy, land finish, card red 1").legal == ["run knuckles"]


@pytest.mark.parametrize("header", [TWO, FOUR])
def test_a_finished_colours_cards_move_the_sides_other_colour(header):
    game = sonic(RED_HOME, "card red 3", header=header)
    assert game.legal == ["run sonic", "run tails"]
    assert game.refusal("run shadow") == Rule.OTHER_COLOUR


def test_six_more_cards_are_dealt_when_the_turn_of_the_last_one_ends():
    assert column(sonic(*turns(11), "card red 1, run amy, land loop"), "hand") == [0, 0]
    game = sonic(*turns(12))
    assert (column(game, "hand"), game.json["deal"]) == ([6, 6], 2)


@pytest.mark.parametrize(("header", "count", "deals"), [(TWO, 48, 4), (THREE, 36, 2), (FOUR, 48, 2)])
def test_all_cards_are_reshuffled_after_four_deals_with_two_players_and_two_otherwise(header, count, deals):
    assert sonic(*turns(count - 1), header=header).json["deal"] == deals
    game = sonic(*turns(count), header=header)
    assert (game.json["deal"], game.state.face_up) == (1, [])


def test_a_card_played_too_often_stays_legal():
    assert "card blue 1" in sonic(*turns(3)).legal


@pytest.mark.parametrize(("on", "go"), [("plain", 4), ("bonus", 4), ("ring", 8), ("spikes", 1)])
def test_a_figure_runs_the_number_twice_that_from_a_ring_and_one_from_spikes(on, go):
    assert running(on).json["go"] == go


def test_the_owner_of_a_figure_on_a_bonus_square_draws():
    assert column(sonic("card yellow 2, run rouge, land bonus", header=FOUR), "bonus") == [0, 0, 0, 1]


def test_a_figure_in_a_loop_goes_back_and_stands_on_plain():
    game = sonic("fix on amy ring, card red 2, run amy, land loop")
    assert (game.legal, game.turn, game.json["go"], figure(game, "amy")) == (["back"], MIA, None, ("loop", None))
    assert game.refusal("card red 1") == Rule.LOOP
    game = sonic("fix on amy ring, card red 2, run amy, land loop, back")
    assert (game.turn, figure(game, "amy")) == (LEO, ("plain", None))


def test_bonus_cards_are_only_counted():
    assert running("plain", "speed").player(MIA)["bonus"] == 2
    assert sonic("card blue 1, run sonic").refusal("bonus speed 1") == Rule.SECRET


def test_nobody_draws_while_all_20_bonus_cards_are_held():
    game = sonic("fix bonus 2 20, card blue 3, run sonic, land bonus")
    assert column(game, "bonus") == [0, 20]
    assert game.refusal("jump 1 sonic") == Rule.JUMP_ONCE


def test_either_member_of_the_side_may_boost_on_anyones_turn():
    game = sonic("card special, card blue 2, run tails", header=FOUR)
    assert game.turn == LEO
    assert [entry for entry in game.legal if "speed" in entry] == ["bonus speed 1", "bonus speed 3"]


def test_the_other_side_may_not_boost():
    assert sonic("card special, card blue 2, run tails", header=FOUR).refusal("bonus speed 2") == Rule.RIVAL


@pytest.mark.parametrize("rest", ["", "run sonic, land plain", "run sonic, land loop"])
def test_a_record_has_a_boost_between_the_run_and_the_landing(rest):
    assert sonic("card special, card blue 2", rest).refusal("bonus speed 1") == Rule.BOOST_TIME


def test_speed_boost_adds_one_before_a_ring_doubles():
    assert [running(on, "speed").json["go"] for on in ("plain", "bonus", "ring")] == [5, 5, 10]


@pytest.mark.parametrize("boosts", [("speed", "super"), ("super", "speed")])
def test_speed_boost_adds_one_before_super_boost_doubles(boosts):
    assert running("plain", *boosts).json["go"] == 10


def test_speed_boost_is_refused_on_spikes_unless_a_shield_is_already_played():
    assert running("spikes").refusal("bonus speed 1") == Rule.SPEED_SPIKES
    assert running("spikes", "shield", "speed").json["go"] == 5


def test_super_boost_doubles_only_from_plain():
    assert running("plain", "super").json["go"] == 8
    assert running("ring").refusal("bonus super 1") == running("spikes").refusal("bonus super 1") == Rule.SUPER


def test_super_boost_works_neither_from_a_bonus_square_nor_from_shielded_spikes():
    assert running("bonus").refusal("bonus super 1") == Rule.SUPER_PLAIN
    assert running("spikes", "shield").refusal("bonus super 1") == Rule.SUPER_PLAIN


def test_a_shield_lets_a_figure_run_the_number_only_from_spikes():
    assert running("spikes", "shield").json["go"] == 4
    assert running("plain").refusal("bonus shield 1") == Rule.SHIELD


def test_each_boost_is_played_at_most_once_on_a_move():
    assert running("plain", "speed").refusal("bonus speed 1") == Rule.COMBINE


def test_air_boost_comes_only_after_landing_in_a_loop_and_ends_the_turn():
    assert running("plain").refusal("bonus air 1") == Rule.AIR
    game = sonic("fix bonus 1 1, card blue 2, run sonic, land loop, bonus air 1")
    assert (game.turn, figure(game, "sonic"), column(game, "bonus")) == (LEO, ("plain", None), [0, 0])


def test_a_super_jump_from_a_bonus_square_takes_the_figure_that_landed_to_a_ring():
    landed = "card red 3, run amy, land bonus"
    assert sonic(landed).refusal("jump 1 knuckles") == Rule.JUMP_LANDED
    game = sonic(landed, "jump 1 amy")
    assert (game.player(MIA)["effects"], game.player(MIA)["bonus"], game.turn) == (["amy ring"], 0, LEO)


def test_with_no_ring_ahead_a_super_jump_is_spent_and_nothing_moves():
    game = sonic("card red 3, run amy, land bonus, jump 1 amy none")
    assert (figure(game, "amy"), game.player(MIA)["bonus"]) == (("bonus", None), 0)


def test_a_super_jump_from_the_special_moves_a_racing_figure_of_the_drawers_side():
    game = sonic("fix on tails home, card special", header=FOUR)
    assert {entry.split()[2] for entry in game.legal if entry.startswith("jump 3")} == {"sonic", "amy", "knuckles"}
    assert game.refusal("jump 3 metal") == game.refusal("jump 3 tails") == Rule.JUMP_SIDE


def test_each_draw_allows_one_jump_in_any_order():
    game = sonic("fix bonus 2 2, card special, jump 2 metal, jump 1 amy")
    assert column(game, "effects") == [["amy ring"], ["metal ring"]]
    assert game.refusal("jump 2 rouge") == Rule.JUMP_ONCE


def test_the_next_card_ends_the_time_for_a_super_jump():
    assert sonic("card special", *turns(1)).refusal("jump 1 amy") == Rule.JUMP_ONCE


def test_the_special_is_a_whole_turn_and_everyone_draws():
    game = sonic("card special", header=THREE)
    assert (game.turn, column(game, "hand"), column(game, "bonus")) == (LEO, [5, 6, 6], [1, 1, 1])


def test_a_special_as_the_last_card_brings_the_next_deal_and_its_jumps_stay_open():
    game = sonic(*turns(11), "card special")
    assert (game.turn, column(game, "hand"), game.json["deal"]) == (MIA, [6, 6], 2)
    assert {"jump 1 sonic", "jump 2 rouge"} <= set(game.legal)


def test_a_replaced_special_as_the_last_card_leaves_the_spare_to_play():
    game = sonic(*turns(11), "card special", header=TWO + "\nspecial: replaced")
    assert (game.turn, column(game, "hand"), game.json["deal"]) == (LEO, [0, 1], 1)


def test_play_goes_clockwise_from_seat_1():
    assert [sonic(*turns(count), header=FOUR).turn for count in range(5)] == [MIA, LEO, ANA, SAM, MIA]


def test_set_up_says_that_the_youngest_begins():
    assert "The youngest begins" in GAME.setup.layout


def test_the_specials_cards_are_drawn_clockwise_from_its_player():
    game = sonic(f"fix bonus 2 18, fix turn {SAM}, card special", header=FOUR)
    assert column(game, "bonus") == [1, 18, 0, 1]


def test_by_house_rule_the_special_is_replaced_and_its_player_plays_again():
    game = sonic(*turns(11), "card special", header=TWO + "\nspecial: replaced")
    assert (game.turn, column(game, "hand"), column(game, "bonus"), game.json["deal"]) == (LEO, [0, 1], [1, 1], 1)


def test_by_house_rule_a_move_takes_one_boost_and_air_boost_is_not_counted():
    game = running("plain", "speed", header=TWO + "\nboosts: one")
    assert game.refusal("bonus super 1") == Rule.ONE_BOOST
    assert "bonus air 1" in GAME.legal(GAME.apply(game.state, "land loop"))


@pytest.mark.parametrize(
    "entry", ["card green 1", "card blue 7", "card", "run eggman", "land home", "bonus jump 1", "jump 3 amy", "end"]
)
def test_words_that_are_no_entry_are_malformed(entry):
    with pytest.raises(Malformed):
        GAME.apply(sonic().state, entry)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("players: A, B", "needs a line such as"),
        ("players: A, B\nteams: blue+red, blue+black", 'line 3: "blue" is there twice'),
        ("players: A, B\nteams: blue, red", "line 3: 2 players have 2 colours each"),
        ("players: A, B, C\nteams: blue+yellow, red, black", "3 players have 1 colour each"),
        ("players: A, B, C\nteams: blue, red", "line 3: there are 3 players and 2 teams"),
        ("players: A, B, C\nteams: blue, red, green", '"green" is not a colour'),
        ("players: A\nteams: blue", "line 2: .* 2 to 4 players"),
        ("players: A, B, C\nteams: blue, red, black\nboosts: two", "line 4"),
        ("players: A, B, C\nteams: blue, red, black\ntrack: start plain loop ring", "line 4: square 2 is a loop"),
    ],
)
def test_a_wrong_header_names_its_line_and_cause(lines, message):
    with pytest.raises(RecordError, match=message):
        sonic(header=f"game: sonic-super-team\n{lines}")


def test_teams_may_be_typed_with_capitals_and_spaces():
    typed = "game: sonic-super-team\nplayers: Mia, Leo\nTeams:  Blue + RED ,black+ yellow,"
    assert sonic(header=typed).state == sonic().state
