"""The rules that need no track."""

import pytest

from companion.games.koala import GAME
from companion.games.koala.rulings import Rule
from companion.referee.record import RecordError
from companion.testing import Played
from companion.vocabulary.refusals import Malformed
from tests.games.koala.racing import ANA, LEO, MIA, PASS, race

LAP = ("line", "land plain", "end")
MIA_GOES_BACKWARDS = ("land backwards", "end", *PASS, *PASS)
FULL_HAND = ("land surprise", "end", *PASS, *PASS)


def trap_for_leo(kind):
    return ("land plain", f"leave {kind}", "end")


def test_all_begin_with_two_surprise_cards_and_seat_one_drives():
    game = race()
    assert [(each["cards"], each["score"], each["effects"]) for each in game.json["players"]] == [(2, 0, [])] * 3
    assert game.turn == MIA


def test_play_goes_clockwise():
    assert [race(*PASS * turns).turn for turns in range(4)] == [MIA, LEO, ANA, MIA]


def test_set_up_says_that_the_highest_throw_begins():
    assert "the highest begins" in GAME.setup.layout


def test_the_first_to_hold_three_finish_cards_wins_at_once():
    assert race("line", "line").winners == []
    game = race("roll 6 3", "line", "line", "line")
    assert (game.winners, game.turn, game.legal, game.json["go"]) == ([MIA], None, [], None)


def test_the_house_rule_sets_the_laps():
    assert race("line", rules="laps: 1").winners == [MIA]


def test_the_distance_is_one_die_times_the_other():
    assert race("roll 5 3").json["go"] == 15
    assert race("roll 5 3", "land plain").json["go"] is None
    assert race().refusal("roll 3 5") == Rule.DICE


def test_the_house_rule_adds_two_ordinary_dice():
    assert race("roll 3 5", rules="dice: add").json["go"] == 8


@pytest.mark.parametrize("begun", ["roll 1 1", "line", "ramp"])
def test_a_drive_has_one_throw_at_its_beginning(begun):
    assert race(begun).refusal("roll 2 2") == race(begun).refusal("roll stop") == Rule.ONE_ROLL


def test_a_turn_has_one_drive_and_cannot_end_before_it():
    assert race().refusal("end") == Rule.DRIVE_DUE
    assert race("land plain").refusal("land plain") == Rule.ONE_DRIVE


def test_stop_spends_the_drive_and_the_space_does_not_act_again():
    game = race("land turbo", "roll stop")
    assert "end" in game.legal
    assert game.refusal("roll 1 1") == Rule.ONE_DRIVE


def test_a_surprise_space_earns_a_card():
    assert race("land surprise").player(MIA)["cards"] == 3


def test_a_turbo_space_gives_another_drive_in_the_same_direction():
    game = race(*MIA_GOES_BACKWARDS, "land turbo", "line")
    assert game.player(MIA)["effects"] == ["backwards", "lap owed"]


def test_a_backwards_space_turns_the_next_turn_round_but_not_this_one():
    game = race("turbo", "land backwards", "line")
    assert (game.player(MIA)["score"], game.player(MIA)["effects"]) == (1, ["backwards next"])
    assert race(*MIA_GOES_BACKWARDS).player(MIA)["effects"] == ["backwards"]


def test_a_backwards_turn_is_used_up_even_by_stop():
    assert race(*MIA_GOES_BACKWARDS, *PASS * 3).player(MIA)["effects"] == []


def test_stopping_on_backwards_in_a_backwards_turn_gives_another():
    assert race(*MIA_GOES_BACKWARDS * 2).player(MIA)["effects"] == ["backwards"]


def test_a_lap_earns_a_finish_card_and_a_surprise_card():
    mia = race(*LAP).player(MIA)
    assert (mia["score"], mia["cards"]) == (1, 3)


def test_the_winning_lap_earns_a_surprise_card_too():
    assert race("line", rules="laps: 1").player(MIA)["cards"] == 3


def test_going_back_over_the_line_returns_the_finish_card_but_no_surprise_card():
    mia = race("line", *MIA_GOES_BACKWARDS, *LAP).player(MIA)
    assert (mia["score"], mia["cards"], mia["effects"]) == (0, 3, [])


def test_paying_a_lap_that_is_owed_earns_nothing():
    owing = (*MIA_GOES_BACKWARDS, *LAP, *PASS, *PASS)
    assert race(*owing).player(MIA)["effects"] == ["lap owed"]
    mia = race(*owing, *LAP).player(MIA)
    assert (mia["score"], mia["cards"], mia["effects"]) == (0, 2, [])


def test_a_lap_won_back_earns_no_second_surprise_card():
    mia = race("dart 3", *LAP, "rod 1 -line", *PASS, *LAP).player(MIA)
    assert (mia["score"], mia["cards"]) == (1, 2)


def test_only_cards_held_when_the_turn_began_can_be_played():
    spent = ("dart 2", "dart 3", "land surprise")
    assert race(*spent).refusal("turbo") == Rule.OLD_CARDS
    assert "turbo" in race(*spent, "end").legal


def test_a_fourth_card_waits_uncounted_until_there_is_room():
    assert race(*FULL_HAND, "land surprise").player(MIA)["cards"] == 3
    game = race(*FULL_HAND, "land surprise", "dart 2")
    assert (game.player(MIA)["cards"], game.refusal("discard")) == (3, Rule.DISCARD)


def test_a_discard_needs_a_waiting_card_and_drops_a_playable_one():
    assert race(*FULL_HAND).refusal("discard") == Rule.DISCARD
    game = race(*FULL_HAND, "land surprise", "discard", "dart 2", "dart 3")
    assert (game.player(MIA)["cards"], game.refusal("turbo")) == (1, Rule.OLD_CARDS)


def test_with_no_playable_card_a_discard_drops_a_new_one():
    game = race("turbo", "turbo", *["land surprise"] * 2, "line", "land surprise", "discard")
    assert (game.player(MIA)["cards"], game.legal) == (3, ["end", "trade 2", "trade 3"])


def test_any_number_of_old_cards_can_be_played_in_one_turn():
    assert race(*FULL_HAND, "turbo", "dart 2", "rod 3").player(MIA)["cards"] == 0


def test_a_ramp_costs_a_card():
    assert race("ramp", "ramp").refusal("ramp") == Rule.OLD_CARDS


def test_a_card_that_still_waits_at_the_end_counts_as_swapped():
    game = race(*FULL_HAND, "land surprise", "end", *PASS, *PASS, "dart 2")
    assert game.player(MIA)["cards"] == 2


def test_a_card_may_be_played_after_the_roll_has_been_seen():
    assert race("roll 2 3", "rod 3").json["go"] == 6


@pytest.mark.parametrize("entry", ["turbo", "dart 2", "hearts 2", "rod 2", "leave fence", "trade 2", "discard"])
@pytest.mark.parametrize("moving", ["line", "ramp"])
def test_only_ramps_are_played_while_the_kart_moves(moving, entry):
    game = race("land turbo", moving)
    assert game.refusal(entry) == Rule.MOVING
    assert "ramp" in game.legal


def test_one_trade_a_turn_changes_no_count():
    game = race("trade 2")
    assert [each["cards"] for each in game.json["players"]] == [2, 2, 2]
    assert game.refusal("trade 3") == Rule.TRADE


def test_both_traders_need_a_card_new_or_old():
    assert race("turbo", "turbo").refusal("trade 2") == Rule.TRADE_CARDS
    assert race("dart 3", "dart 3", *PASS).refusal("trade 1") == Rule.TRADE_CARDS
    assert "trade 2" in race("dart 3", "dart 3", "land surprise").legal


@pytest.mark.parametrize("card", ["dart", "hearts", "rod", "trade"])
def test_a_card_is_aimed_at_another_driver(card):
    assert race().refusal(f"{card} 1") == Rule.OPPONENT


def test_a_turbo_card_gives_one_more_drive():
    assert race("land plain", "turbo").refusal("end") == Rule.DRIVE_DUE


def test_no_turbo_card_after_thorns():
    assert race(*trap_for_leo("thorns"), "hit thorns").refusal("turbo") == Rule.TURBO_THORNS


def test_a_dart_makes_its_target_skip_and_the_skipped_turn_passes_at_once():
    assert race("dart 2").player(LEO)["effects"] == ["skip"]
    game = race("dart 2", *PASS)
    assert (game.turn, game.player(LEO)["effects"]) == (ANA, [])


def test_skips_do_not_add_up():
    assert race("dart 2", "dart 2", *PASS * 3).turn == LEO


def test_when_everyone_skips_the_next_driver_plays_after_one_empty_round():
    game = race(*trap_for_leo("thorns"), "dart 1", "dart 3", "hit thorns", "end")
    assert (game.turn, [each["effects"] for each in game.json["players"]]) == (ANA, [[], [], []])


def test_a_backwards_turn_waits_until_after_a_skip():
    game = race("land backwards", "end", "dart 1", *PASS, *PASS)
    assert (game.turn, game.player(MIA)["effects"]) == (LEO, ["backwards next"])


def test_hearts_over_the_line_gain_or_lose_a_lap_and_can_win():
    assert race("hearts 2 +line", rules="laps: 1").winners == [MIA]
    assert race("hearts 2 -line").player(MIA)["effects"] == ["lap owed"]


def test_a_lap_gained_by_hearts_earns_a_surprise_card():
    assert [race(hearts).player(MIA)["cards"] for hearts in ("hearts 2", "hearts 2 +line")] == [1, 2]


def test_a_rod_over_the_line_takes_a_lap_from_its_target():
    assert race(*LAP, "rod 1 -line").player(MIA)["score"] == 0


def test_without_a_track_ramps_and_lines_come_in_any_order_and_spaces_are_ignored():
    game = race("line", "ramp 12-21", "line", "land plain", "leave fence 13")
    assert (game.player(MIA)["score"], game.json["traps"]["fence"]) == (2, 1)


def test_a_fence_leaves_other_drives_due():
    assert race(*trap_for_leo("fence"), "turbo", "hit fence").refusal("end") == Rule.DRIVE_DUE


def test_thorns_cost_the_other_drives_and_the_next_turn():
    game = race(*trap_for_leo("thorns"), "turbo", "hit thorns", "end", *PASS, *PASS)
    assert game.turn == ANA


def test_a_backwards_card_acts_as_the_symbol_does():
    assert race(*trap_for_leo("backwards"), "hit backwards").player(LEO)["effects"] == ["backwards next"]


@pytest.mark.parametrize("before", [(), ("roll stop",), ("hearts 2",), ("roll 2 2",)])
def test_a_trap_needs_a_finished_drive(before):
    assert race(*before).refusal("leave fence") == Rule.LEAVE


def test_a_trap_catches_its_owner_too_and_is_discarded_once_it_has_acted():
    game = race("turbo", "land turbo", "leave fence", "hit fence")
    assert (game.json["traps"]["fence"], game.refusal("hit fence")) == (0, Rule.NO_TRAP)


@pytest.mark.parametrize(
    "entry", ["roll 7 1", "roll 4", "land start", "hit turbo", "dart 4", "rod 2 +line", "leave", "fix", "fix place 9 1"]
)
def test_words_that_are_no_entry_are_malformed(entry):
    with pytest.raises(Malformed):
        GAME.apply(race().state, entry)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("players: A", "line 2.*2 to 6 players"),
        ("players: A, B, C, D, E, F, G", "line 2.*not 7"),
        ("players: A, B\nlaps: 10", "line 3.*1 to 9"),
        ("players: A, B\ndice: divide", "line 3.*multiply or add"),
        ("players: A, B\nask-dice: yes", "line 3.*not a header"),
        ("players: A, B\ntrack: start plain*13", "line 3.*too short"),
        ("players: A, B\ntrack: start ring plain*20", "line 3.*square 1"),
        ("players: A, B\ntrack: start plain*14\nbridges: 3-15", "line 4.*off the board"),
        ("players: A, B\nbridges: 3-9", "line 3.*track"),
    ],
)
def test_a_wrong_header_names_its_line_and_cause(lines, cause):
    with pytest.raises(RecordError, match=cause):
        Played(f"game: koala-kart\n{lines}")
