from itertools import product

import pytest

from companion.games.turbo.events import FACES
from companion.games.turbo.rulings import Rule
from companion.messages.words import COLOURS
from companion.referee.record import RecordError
from companion.testing import Played

MIA, LEO, ANA = 1, 2, 3
HEADER = "game: turbo-team\nplayers: Mia, Leo, Ana\nhops: 7"


def turbo(*entries, header=HEADER):
    return Played(header, *entries)


def gentle(*entries):
    return turbo(*entries, header=HEADER + "\ngentle: yes")


def lanes(game, seat=MIA):
    return {colour: squares for colour, squares in game.player(seat)["lanes"].items() if squares}


def nearly_home(**at):
    return [f"fix lane 1 {colour} {at.get(colour, 7)}" for colour in COLOURS]


def test_the_throws_are_one_die_then_two_then_three():
    assert turbo().refusal("throw red red") == Rule.DICE
    assert turbo("throw red").refusal("throw red") == Rule.DICE
    assert turbo("throw red", "throw red red").refusal("throw red red") == Rule.DICE


def test_you_may_stop_after_the_first_or_second_throw_but_not_before():
    assert turbo().refusal("stop") == Rule.STOP
    assert turbo("throw red", "stop").turn == LEO
    assert turbo("throw red", "throw red blue", "stop").turn == LEO


def test_the_third_throw_ends_the_throwing():
    game = turbo("throw red", "throw red blue", "throw green green yellow")
    assert (game.turn, lanes(game)) == (LEO, {"red": 2, "blue": 1, "green": 2, "yellow": 1})


def test_play_goes_clockwise_from_seat_1():
    assert [turbo(*["throw red", "stop"] * turns).turn for turns in range(4)] == [MIA, LEO, ANA, MIA]


def test_a_trophy_cancels_a_doo_doo_of_the_same_throw():
    game = turbo("throw red", "throw trophy doo-doo", "stop")
    assert (game.turn, lanes(game)) == (LEO, {"red": 1})


def test_they_cancel_in_pairs():
    assert turbo("throw red", "throw red red", "throw trophy doo-doo doo-doo").json["placer"] == LEO
    assert turbo("throw red", "throw red red", "throw trophy trophy doo-doo", "trophy blue").turn == LEO


def test_a_trophy_from_an_earlier_throw_cancels_nothing():
    assert turbo("throw trophy", "throw red doo-doo").json["placer"] == LEO


def test_a_bust_loses_every_die_kept_so_far():
    game = turbo("throw red", "throw trophy blue", "throw doo-doo red red", "block red")
    assert (game.turn, lanes(game)) == (LEO, {})


@pytest.mark.parametrize(("dice", "busts", "of"), [(1, 1, 6), (2, 1, 4), (3, 8, 27)])
def test_the_risk_that_is_shown_is_the_chance_of_a_bust(box, dice, busts, of):
    throws = list(product(FACES, repeat=dice))
    earlier = ["throw red", "throw red red"][: dice - 1]
    assert sum(turbo(*earlier, f"throw {' '.join(faces)}").state.bust for faces in throws) * of == busts * len(throws)
    box.begin("\n".join([HEADER, *["throw red", "throw red red"][: dice - 1]]))
    assert f"💩 {busts} in {of}" in box.text


def test_after_a_throw_that_cancels_out_you_may_still_stop_or_go_on():
    assert {"stop", "throw red red red"} <= set(turbo("throw red", "throw doo-doo trophy").legal)


def test_each_kept_colour_moves_its_animal_one_square():
    assert lanes(turbo("throw red", "throw red blue", "stop")) == {"red": 2, "blue": 1}


def test_a_blocked_animal_cannot_move_but_the_others_can():
    game = turbo("fix doo-doo 1 red", "throw red", "throw red blue", "stop")
    assert (lanes(game), game.player(MIA)["effects"]) == ({"blue": 1}, ["blocked red"])


@pytest.mark.parametrize("throws", [1, 2, 3])
def test_a_bust_on_any_throw_brings_the_doo_doo_and_nobody_may_decline_it(throws):
    good = ["throw red", "throw red red"][: throws - 1]
    game = turbo("fix doo-doo 3 red", *good, "throw" + " doo-doo" * throws)
    assert game.legal == sorted(f"block {colour}" for colour in COLOURS)
    assert game.refusal("stop") == game.refusal("throw red") == Rule.PLACE_FIRST


def test_a_cleared_doo_doo_goes_back_to_the_centre():
    game = turbo("fix doo-doo 1 red", "throw trophy", "stop", "trophy clear", "throw doo-doo")
    assert (game.player(MIA)["effects"], game.json["placer"]) == ([], ANA)


def test_dice_that_waited_behind_the_doo_doo_can_win():
    game = turbo("fix doo-doo 1 red", *nearly_home(red=6), "throw trophy", "throw red blue", "stop", "trophy clear")
    assert game.winners == [MIA]


def test_set_up_says_that_the_tongue_twister_or_else_the_youngest_begins():
    assert '"Turbo Team Trophy" three times begins, or else the youngest' in turbo().game.setup.layout


def test_moves_past_the_target_are_lost():
    game = turbo("fix lane 1 red 6", "throw red", "throw red red", "stop")
    assert (lanes(game), game.player(MIA)["score"]) == ({"red": 7}, 1)


def test_the_first_to_bring_all_four_home_wins_at_once_with_trophies_unspent():
    game = turbo(*nearly_home(red=6), "throw red", "throw trophy trophy", "stop")
    assert (game.winners, game.turn, game.legal) == ([MIA], None, [])


def test_a_trophy_is_two_squares_even_from_the_white_die():
    assert lanes(turbo("throw trophy", "stop", "trophy green")) == {"green": 2}


def test_a_trophy_is_never_split():
    game = turbo("fix lane 1 red 6", "throw trophy", "stop", "trophy red")
    assert (game.turn, lanes(game)) == (LEO, {"red": 7})


def test_trophies_are_spent_one_at_a_time_before_play_goes_on():
    game = turbo("throw trophy", "throw trophy red", "stop", "trophy blue")
    assert (game.turn, game.refusal("throw red")) == (MIA, Rule.TROPHY_FIRST)


def test_a_trophy_moves_no_finished_or_blocked_animal():
    game = turbo("fix lane 1 red 7", "fix doo-doo 1 blue", "throw trophy", "stop")
    assert game.legal == ["trophy clear", "trophy green", "trophy yellow"]
    assert (game.refusal("trophy red"), game.refusal("trophy blue")) == (Rule.TROPHY, Rule.BLOCKED)


def test_a_trophy_clears_only_your_own_board():
    assert turbo("fix doo-doo 2 blue", "throw trophy", "stop").refusal("trophy clear") == Rule.CLEAR


def test_dice_of_a_blocked_colour_move_once_it_is_cleared():
    entries = ["fix doo-doo 1 red", "throw red", "throw red trophy", "stop"]
    assert lanes(turbo(*entries)) == {}
    cleared = turbo(*entries, "trophy clear")
    assert (lanes(cleared), cleared.player(MIA)["effects"]) == ({"red": 2}, [])


def test_dice_still_waiting_at_the_end_of_the_turn_are_lost():
    others = ["throw blue", "stop"] * 2
    assert lanes(turbo("fix doo-doo 1 red", "throw red", "stop", *others, "throw trophy", "stop", "trophy clear")) == {}


def test_the_next_player_places_a_doo_doo_from_the_centre_while_it_is_still_the_throwers_turn():
    game = turbo("throw doo-doo")
    assert (game.turn, game.json["placer"], game.refusal("throw red")) == (MIA, LEO, Rule.PLACE_FIRST)


def test_whoever_had_the_doo_doo_places_it_and_has_it_until_then():
    game = turbo("fix doo-doo 3 green", "throw doo-doo")
    assert (game.json["placer"], game.player(ANA)["effects"]) == (ANA, ["blocked green"])
    placed = turbo("fix doo-doo 3 green", "throw doo-doo", "block red")
    assert [placed.player(seat)["effects"] for seat in (MIA, ANA)] == [["blocked red"], []]


def test_the_doo_doo_blocks_only_an_unfinished_animal():
    assert turbo("fix lane 1 red 7", "throw doo-doo").refusal("block red") == Rule.PLACE


def test_a_thrower_who_already_has_the_doo_doo_keeps_it_where_it_is():
    game = turbo("fix doo-doo 1 green", "throw doo-doo")
    assert (game.turn, game.player(MIA)["effects"]) == (LEO, ["blocked green"])


def test_a_gentle_bust_loses_only_its_own_throw():
    game = gentle("throw red", "throw doo-doo green")
    assert (lanes(game), game.json["placer"]) == ({"red": 1}, LEO)


def test_after_a_gentle_bust_the_doo_doo_is_placed_even_if_a_trophy_has_just_cleared_it():
    assert gentle("fix doo-doo 1 red", "throw trophy", "throw doo-doo red", "trophy clear").json["placer"] == LEO


def test_a_gentle_bust_can_still_win():
    game = gentle(*nearly_home(red=6), "throw red", "throw doo-doo red")
    assert (game.winners, game.json["placer"]) == ([MIA], None)


@pytest.mark.parametrize(
    ("entries", "wins"),
    [
        ([*nearly_home(red=5), "throw trophy"], True),
        ([*nearly_home(red=4), "throw trophy"], False),
        ([*nearly_home(red=6, blue=6), "throw trophy"], False),
        ([*nearly_home(red=6), "fix doo-doo 1 red", "throw red"], False),
        ([*nearly_home(red=6), "fix doo-doo 1 red", "throw red", "throw trophy blue"], True),
    ],
)
def test_stop_and_you_win_is_said_only_when_it_is_so(box, entries, wins):
    assert ("Stop and you win" in box.begin("\n".join([HEADER, *entries])).text) == wins


@pytest.mark.parametrize(
    ("before", "correction", "rule"),
    [
        ([], "fix lane 1 red 8", Rule.LANE),
        ([], "fix lane 1 red -1", Rule.LANE),
        ([], "fix head-start 1 7", Rule.LANE),
        (["fix lane 2 red 6"], "fix rule hops 5", Rule.LANE),
        (["fix doo-doo 1 red"], "fix lane 1 red 7", Rule.PLACE),
        (["fix lane 1 red 7"], "fix doo-doo 1 red", Rule.PLACE),
        (["fix out 1 yes", "fix out 2 yes"], "fix out 3 yes", "nobody-left"),
        (["fix out 2 yes"], "fix turn 2", "sits-out"),
        (["fix winner 2"], "fix turn 1", "over"),
    ],
)
def test_a_correction_that_makes_an_impossible_state_is_refused(before, correction, rule):
    assert turbo(*before).refusal(correction) == rule


def test_someone_who_sits_out_is_passed_over_and_places_nothing():
    assert turbo("fix out 2 yes", "throw red", "stop").turn == ANA
    assert turbo("fix doo-doo 2 red", "fix out 2 yes", "throw doo-doo").json["placer"] == ANA
    assert turbo("fix out 2 yes", "fix out 2 no", "throw red", "stop").turn == LEO


def test_a_head_start_moves_up_the_animals_that_are_further_back():
    assert lanes(turbo("fix lane 1 red 5", "fix head-start 1 2")) == {"red": 5, "yellow": 2, "green": 2, "blue": 2}


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("players: A, B", 'needs a line such as "hops: 7"'),
        ("players: A, B\nhops: 1", "line 3: .* from 2 to 20"),
        ("players: A, B\nhops: 21", "line 3: .* from 2 to 20"),
        ("players: A\nhops: 7", "line 2: .* 2 to 4 players, not 1"),
        ("players: A, B, C, D, E\nhops: 7", "line 2: .* not 5"),
        ("players: A, B\nhops: 7\ngentle: maybe", "line 4: .* expected no or yes"),
        ("players: A, B\nhops: 7\ntrack: start", 'line 4: "track" is not a header'),
    ],
)
def test_a_wrong_header_names_its_line_and_cause(header, message):
    with pytest.raises(RecordError, match=message):
        turbo(header=f"game: turbo-team\n{header}")
