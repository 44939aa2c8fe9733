import pytest

from companion.games.anygame.rulings import Rule
from companion.messages.words import Names
from companion.referee.hindsight import to_move_back
from companion.referee.record import RecordError
from companion.screens.draw import draw
from companion.system.config import Settings
from companion.testing import Played, rig
from companion.testing.playing import read
from tools.scenes.anygame import EIGHT

HEADER = "game: any-game\nplayers: Mia, Leo, Ana\n"


def tracker(*entries, header=""):
    return Played(HEADER + header, *entries)


def scores(game):
    return [player["score"] for player in game.json["players"]]


def test_a_round_ends_when_everyone_has_had_a_turn():
    moments = [tracker(*["next"] * turns) for turns in range(5)]
    assert [(game.turn, game.json["round"]) for game in moments] == [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2)]


def test_points_go_up_and_down_for_anyone():
    assert scores(tracker("points 1 +5", "points 3 -2", "points 1 7")) == [12, 0, -2]


def test_a_score_stays_within_six_digits():
    assert tracker("fix score 1 999990").refusal("points 1 +10") == Rule.SCORES
    assert "points 1 +10" not in tracker("fix score 1 999990").legal


def test_the_first_to_reach_the_target_wins():
    assert tracker("points 2 +9", header="target: 10").winners == []
    assert tracker("points 2 +9", "points 2 +3", header="target: 10").winners == [2]


def test_when_the_lowest_wins_reaching_the_target_ends_the_game_for_all():
    assert tracker("points 1 +3", "points 3 +1", "points 2 +10", header="target: 10\nwins: lowest").winners == [3]


def test_equal_scores_share_the_win():
    assert tracker("points 1 +3", "points 3 +3", "finish").winners == [1, 3]


def test_a_skip_costs_one_turn_and_skips_do_not_add_up():
    assert tracker("skip 2").refusal("skip 2") == Rule.SKIP
    assert tracker("skip 2", "next").turn == 3
    assert tracker("skip 2", "next", "next", "next").turn == 2


def test_when_everyone_skips_the_round_passes():
    game = tracker("skip 1", "skip 2", "skip 3", "next")
    assert (game.turn, game.json["round"]) == (2, 2)


def test_an_extra_turn_follows_this_one():
    assert tracker("again").player(1)["effects"] == ["extra turn"]
    assert [tracker("again", *["next"] * turns).turn for turns in (1, 2)] == [1, 2]


def test_reversing_sends_the_turn_the_other_way():
    assert tracker("reverse", "next").turn == 3
    assert tracker("reverse", "next", "reverse", "next").turn == 1


def test_an_effect_counts_down_as_its_players_turns_end():
    effects = [tracker("effect 2 2 frozen", *["next"] * turns).player(2)["turns_left"] for turns in (1, 2, 4, 5)]
    assert effects == [{"frozen": 2}, {"frozen": 1}, {"frozen": 1}, {}]


def test_an_effect_that_is_on_lasts_until_it_is_removed():
    entries = ["effect 1 on shield", *["next"] * 20]
    assert tracker(*entries).player(1)["effects"] == ["shield"]
    assert tracker(*entries, "clear 1 shield").refusal("clear 1 shield") == Rule.NO_EFFECT


def test_a_player_has_at_most_three_effects():
    game = tracker("effect 1 1 shield", "effect 1 1 frozen", "effect 1 1 poison", "effect 1 3 poison")
    assert game.refusal("effect 1 1 double") == Rule.FEW_EFFECTS


def test_a_head_start_helps_whichever_way_the_game_is_won():
    assert scores(tracker("fix head-start 2 5")) == [0, 5, 0]
    assert scores(tracker("fix head-start 2 5", header="wins: lowest")) == [0, -5, 0]


def test_eleven_players_are_too_many():
    with pytest.raises(RecordError, match=r"line 2: .* 1 to 10 players, not 11"):
        Played("game: any-game\nplayers: a, b, c, d, e, f, g, h, i, j, k")


def test_the_readers_throw_is_shown_and_added_with_one_press(box):
    box.begin(HEADER).send("DICE:4,3")
    assert "4+3 = 7" in box.text
    assert box.entries == []
    assert box.press("up").entries == ["points 1 +7"]


def test_effects_from_the_settings_are_on_offer_and_in_the_record(tmp_path, no_bugs):
    with rig(tmp_path, Settings(effects=("Très Sleepy 2",))) as box:
        box.pick(
            "more-games", "any-game", "Cat", "Dog", "thats-all", "start", "more", "Give", "Dog", "sleepy", "2 turns"
        )
        assert box.entries == ["effect 2 2 très sleepy 2"]
        assert box.match.header.settings == {"effects": "très sleepy 2"}


def test_a_throw_never_wipes_out_an_answer_that_is_half_entered(box):
    assert box.begin(HEADER).press("right up").send("ROLL 4").press("down down a").entries == ["points 1 +15"]


def test_catching_up_past_the_target_ends_the_game_only_once_every_score_is_in():
    entries = ["fix score 1 20", "fix score 2 9", "fix score 3 4"]
    assert tracker(*entries, header="target: 20\nwins: lowest").winners == []
    assert tracker(*entries, "next", header="target: 20\nwins: lowest").winners == [3]


def test_effects_and_the_direction_can_be_corrected():
    game = tracker("effect 1 on shield", "effect 1 5 poison", "fix effect 1 shield 2", "fix effect 1 poison off")
    assert game.player(1)["turns_left"] == {"shield": 2}
    assert tracker("fix reversed yes", "next").turn == 3


def put_back(*entries, to):
    match = read(HEADER + "\n".join(entries)).match()
    return [Names(match.header.players).fill(line) for line in to_move_back(match, to)]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (["effect 1 1 shield", "next"], ["Mia: shield (1 turn)"]),
        (["effect 1 3 shield", "next"], ["Mia: shield (3 turns)"]),
        (["skip 2", "next"], ["Leo: skips a turn"]),
        (["again", "next"], ["Mia: extra turn"]),
        (["fix out 3 yes", "fix out 3 no"], ["Ana: sits out"]),
        (["next", "effect 1 on poison", "skip 3"], ["Mia: no more poison", "Ana: no skip"]),
        (["next", "again", "fix out 1 yes"], ["Leo: no extra turn", "Mia comes back"]),
        (["next", "points 2 +3", "next", "next", "reverse"], ["Round 1", "Play goes clockwise", "Leo: 0 points"]),
        (["fix rule target 20", "fix rule wins lowest"], ["First to 20"]),
    ],
)
def test_a_rewind_lists_all_that_differs_and_all_that_must_come_off(entries, expected):
    assert put_back(*entries, to=1) == expected


def test_the_panel_fits_a_turn_in_which_everyone_skips_and_every_effect_ends(box):
    entries = [f"effect {seat} 1 {name}" for seat in range(1, 9) for name in ("shield", "frozen", "double")]
    box.begin(EIGHT + "\n".join([*entries, *(f"skip {seat}" for seat in range(1, 9)), "next"]))
    assert "8 players skip" in box.text
    assert draw(box.screen).clipped == []


def test_points_and_throws_are_spoken_as_sentences(box):
    def spoken():
        return [box.screen.names.speak(order) for order in box.screen.orders]

    box.begin(HEADER).press("down")
    assert spoken() == ["Mia loses 1 point"]
    box.throw(4, 3)
    assert spoken() == ["The throw makes 7"]
    box.press("up")
    assert spoken() == ["Mia gets 7 points"]


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ("fix score 2 7", "Fix: Leo's score, 7"),
        ("fix skip 2 yes", "Fix: Leo skips, yes"),
        ("fix reversed no", "Fix: Play is reversed, no"),
    ],
)
def test_the_log_says_what_a_correction_set(entry, name):
    record = read(HEADER + entry)
    (step,) = record.steps()
    assert Names(record.header.players).fill(record.game.narrate(step)[0].text) == name
