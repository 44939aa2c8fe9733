"""Corrections."""

import pytest

from companion.games.koala import GAME
from companion.games.koala.rulings import Rule
from companion.vocabulary.seats import CommonRule
from tests.games.koala.racing import ANA, LEO, MIA, PASS, on_track, race, standing_at


def test_laps_can_be_set_owed_or_raised_to_a_win():
    assert race("fix laps 2 2").player(LEO)["score"] == 2
    assert race("fix laps 2 -1").player(LEO)["effects"] == ["lap owed"]
    assert race("fix laps 2 3").winners == [LEO]


def test_a_lap_entered_by_mistake_earns_its_card_when_it_is_really_driven():
    assert race("line", "fix laps 1 0", "fix cards 1 2", "line").player(MIA)["cards"] == 3


def test_a_card_that_the_box_missed_can_be_played_at_once():
    assert "turbo" in race("dart 2", "dart 3", "fix cards 1 1").legal
    assert race("fix cards 1 0").refusal("turbo") == Rule.OLD_CARDS


def test_effects_and_this_turns_direction_can_be_set_and_cleared():
    assert race("fix effects 2 both").player(LEO)["effects"] == ["backwards next", "skip"]
    assert race("dart 2", "fix effects 2 none", *PASS).turn == LEO
    assert race("fix direction backwards", "line").player(MIA)["effects"] == ["backwards", "lap owed"]


def test_drives_can_be_given_or_called_off_in_mid_drive():
    assert race("land plain", "fix drives 1").refusal("end") == Rule.DRIVE_DUE
    assert on_track("roll 2 1", "ramp 1", "fix drives 0", "end").player(MIA)["space"] == 0


def test_a_trap_count_can_be_set_and_on_a_track_the_oldest_go_first():
    assert "hit thorns" in race("fix traps thorns 1").legal
    game = on_track("fix lay fence 1", "fix lay fence 2", "fix traps fence 1", "roll 6 1", "hit fence")
    assert game.player(MIA)["space"] == 2


def test_a_turn_given_to_someone_begins_afresh_even_in_mid_drive():
    game = on_track("roll 2 1", "ramp 1", "fix effects 3 backwards", "fix turn 3")
    assert (game.turn, game.json["go"], game.player(ANA)["effects"]) == (ANA, None, ["backwards"])


def test_a_backwards_turn_that_was_taken_away_undriven_is_still_to_come():
    assert race("fix direction backwards", "fix turn 2").player(MIA)["effects"] == ["backwards next"]


def test_a_driver_who_sits_out_is_passed_over_and_cannot_be_aimed_at():
    assert race("fix out 2 yes", *PASS).turn == ANA
    assert race("roll 1 1", "fix out 1 yes").turn == LEO
    assert race("fix out 2 yes").refusal("dart 2") == CommonRule.SITS_OUT
    assert race("fix out 2 yes", "fix out 2 no", *PASS).turn == LEO


def test_a_head_start_gives_finish_cards_and_takes_none_away():
    assert race("fix head-start 3 2", "fix head-start 3 1").player(ANA)["score"] == 2


def test_a_winner_can_be_declared():
    assert race("fix winner 3").winners == [ANA]


def test_house_rules_change_in_mid_race():
    assert race("fix rule dice add", "roll 6 6").json["go"] == 12
    assert race("line", "fix rule laps 1").winners == [MIA]


@pytest.mark.parametrize(
    ("entries", "rule"),
    [
        (["fix cards 1 4"], Rule.HAND_LIMIT),
        (["fix laps 1 4"], Rule.LAP_COUNT),
        (["fix head-start 1 3"], Rule.LAP_COUNT),
        (["fix laps 1 2", "fix rule laps 1"], Rule.LAP_COUNT),
        (["fix traps fence -1"], Rule.COUNT),
        (["fix steps 0"], Rule.COUNT),
        (["fix out 1 yes", "fix out 2 yes", "fix out 3 yes"], CommonRule.NOBODY_LEFT),
        (["fix out 2 yes", "fix turn 2"], CommonRule.SITS_OUT),
        (["fix place 1 20"], Rule.OFF_TRACK),
        (["fix lay fence 2", "fix lay thorns 2"], Rule.ONE_TRAP),
        (["fix lay fence 2", "fix lift fence 3"], Rule.NO_TRAP),
        (["fix space turbo 0"], Rule.TRACK_SHAPE),
        (["fix bridge 3 3"], Rule.TRACK_SHAPE),
        (["fix remove 1"] * 6, Rule.TRACK_SHAPE),
    ],
)
def test_an_impossible_state_is_refused(entries, rule):
    assert on_track(*entries[:-1]).refusal(entries[-1]) == rule


def test_karts_traps_and_bridges_keep_their_spaces_when_one_is_added_or_removed():
    before = (*standing_at(2, 6), "fix lay fence 5")
    board = on_track(*before, "fix insert 2").state
    assert (board.spaces, board.laid, board.track.bridges) == ({1: 2, 2: 7, 3: 0}, {6: "fence"}, ((5, 15),))
    assert on_track(*before, "fix insert 2", "fix remove 3").state == on_track(*before).state


def test_a_bridge_can_be_added_and_removed():
    game = on_track("fix bridge 9 1", "fix no-bridge 4 14", "roll 6 1")
    assert [entry for entry in game.legal if "-" in entry] == ["ramp 1-9"]


@pytest.mark.parametrize(
    "words", ["place 1 5", "steps 4", "space turbo 2", "insert 2", "remove 2", "bridge 2 9", "track off"]
)
def test_a_track_correction_is_ignored_without_a_track(words):
    assert race("roll 1 1", f"fix {words}").state == race("roll 1 1").state


def test_catching_up_asks_for_the_places_too_with_a_track():
    def asked(game):
        return {fix.prefix.split()[1] for fix in GAME.fixes(game.state) if fix.catch_up}

    assert asked(race()) == {"turn", "laps", "effects", "direction", "cards", "traps"}
    assert asked(on_track()) == asked(race()) - {"traps"} | {"place"}


def test_every_value_on_offer_has_words():
    for fix in GAME.fixes(on_track("fix lay fence 2").state):
        assert all(fix.show(str(value)) for value in fix.values)
        assert not fix.current or fix.current in map(str, fix.values)
