"""A correction is judged like the entry that it corrects, and so is all that followed."""

import pytest

from companion.games.anygame import GAME
from companion.games.anygame.rules import judging
from companion.games.anygame.rulings import Rule
from companion.referee.hindsight import warning_about
from companion.referee.record import RecordError, format_record
from companion.screens.draw import draw
from companion.testing.playing import read
from companion.vocabulary.refusals import Illegal
from tests.games.anygame.test_dialog import MORE, scores
from tests.games.anygame.test_rules import PAIRS, each, play, random_game
from tools.scenes.anygame import DARTS, FOUR, HEARTS, SPADES, TWO

pytestmark = pytest.mark.usefixtures("no_bugs")
EXPORTED = "# Tabletop Companion record, version 1\n"
FALLS = TWO + "target: 10\nover: 5\npoints 1 +9\nnext\n"
ON_41 = DARTS + "points 1 -180\nnext\nnext\n" * 2 + "points 1 -100\nnext\nnext\n"
ON_98 = HEARTS + "points 1 26\npoints 3 1\ndeal\n" * 3 + "points 1 20\npoints 4 6\ndeal\n"


def lines(entries):
    return entries.replace("; ", "\n") + "\n"


def enter(box, *entries):
    box.enter(*entries)
    return box


@pytest.mark.parametrize(
    ("sheet", "entries", "totals", "turn"),
    [
        ("target: 10; over: 5", "points 1 +9; next; fix points 1 1 12; next", [5, 0, 0], 3),
        (
            "target: 50; over: 25",
            "points 1 40; next; next; next; points 1 9; next; fix scored 1 1 50",
            [50, 0, 0],
            None,
        ),
        ("target: 50; over: 25", "points 1 40; next; next; next; points 1 9; next; fix scored 1 1 45", [25, 0, 0], 2),
        ("target: 9; over: bust", "points 1 5; next; points 2 1; next; fix scored 1 1 10", [0, 1, 0], 3),
        ("target: 9; over: bust", "points 1 10; points 2 1; fix scored 1 1 5", [5, 1, 0], 2),
        ("target: 9; over: bust", "points 1 10; fix scored 1 1 5", [5, 0, 0], 2),
        ("target: 9; over: bust", "points 1 5; fix scored 1 1 10; points 2 1; fix scored 1 1 6", [6, 1, 0], 2),
        ("target: 9; over: bust", "points 1 5; again; next; next; points 2 1; fix scored 1 1 10", [0, 1, 0], 2),
        ("target: 9; points: 0..9", "points 1 9; fix scored 1 1 8", [8, 0, 0], 2),
        ("floor: 0", "points 1 9; next; next; next; points 1 -7; fix scored 1 1 2", [0, 0, 0], 1),
        ("target: 5; ending: out", "points 1 5; next; next; points 2 1; fix scored 1 1 4; next", [4, 1, 0], 3),
        ("points: 2..12", "points 1 12; points 1 12; fix scored 1 1 5", [5, 0, 0], 1),
        ("points: 2..12", "points 1 5; points 1 5; fix scored 1 1 24", [24, 0, 0], 1),
        ("", "points 1 5; fix score 1 50; fix scored 1 1 6", [50, 0, 0], 1),
        ("tie: cut", "points 1 5; points 2 5; finish; win 1; fix scored 2 1 6", [5, 6, 0], None),
        ("boxes: a; floor: 0", "points 1 5; finish; box 1 -9 a; fix box 1 a -2", [3, 0, 0], 1),
        (PAIRS, "points 1 150; fix points 3 1 160", [160, 0, 160, 0], 1),
    ],
)
def test_all_that_followed_is_judged_again(sheet, entries, totals, turn):
    game = play(sheet, entries)
    assert (each(game), game.turn) == (totals, turn)


def test_darts_corrected_past_zero_is_a_bust_and_no_win(box):
    enter(box.begin(ON_41), "fix points 1 3 -150", "points 1 -20")
    assert (box.entries[-2], scores(box), box.match.is_over) == ("fix scored 1 3 -150", [121, 501], False)


@pytest.mark.parametrize(
    ("sheet", "entries", "entry", "rule"),
    [
        ("scoring: hands; points: 0..26", "points 1 20; deal", "fix points 1 1 180", Rule.POINTS),
        ("points: -180..0", "points 1 -45; next", "fix scored 1 1 54", Rule.POINTS),
        ("step: 5", "next", "fix scored 1 1 7", Rule.STEP),
        ("boxes: a; minus: a", "finish; box 1 -3 a", "fix filled 1 a 3", Rule.MINUS),
        ("boxes: a; minus: a", "finish", "box 1 3 a", Rule.MINUS),
        ("", "next; next; next; fix join Tom", "fix scored 4 1 5", Rule.IMPOSSIBLE),
        ("", "", "fix round 1000", Rule.LAST_POSSIBLE),
        ("rounds: 13", "", "fix round 14", Rule.LAST_POSSIBLE),
    ],
)
def test_a_correction_has_the_limits_of_its_entry(sheet, entries, entry, rule):
    assert play(sheet, entries).refusal(entry) == rule
    with pytest.raises(RecordError, match="is refused"):
        play(sheet, f"{entries}; {entry}")


def test_a_correction_of_darts_is_typed_without_its_sign(box):
    box.begin(DARTS + "points 1 -45\nnext").menu("score-sheet", "1", "Mia").press("down down down right a")
    assert scores(box) == [447, 501]


def test_a_correction_that_ends_the_game_says_so_first_and_can_be_undone(box):
    box.begin(ON_98 + "points 2 26\ndeal").menu("score-sheet", "4", "Mia").press("right right a")
    assert box.read_on() == "Then the game is over: Leo wins. 2 later entries no longer count."
    assert draw(box.screen).clipped == []
    assert scores(box.pick("no")) == [98, 26, 3, 6]
    box.press("a").pick("yes")
    assert (scores(box), box.match.state.winners, "wins!" in box.text) == ([100, 0, 3, 6], (2,), True)
    assert box.entries[-3:] == ["points 2 26", "deal", "fix scored 1 4 22"]
    assert scores(box.restart().pick("last-game").press("b")) == [98, 26, 3, 6]


def test_a_finished_game_is_corrected_on_its_score_sheet(box):
    box.begin(TWO + lines("points 1 2; points 2 1; finish")).menu("score-sheet", "1", "Leo").press("down up a")
    assert box.read_on() == "That changes the result: Leo wins."
    assert box.pick("yes").store.on_the_table().winners == (2,)


@pytest.mark.parametrize(
    ("record", "correction", "warning"),
    [
        ("target: 9; points 1 9", "fix scored 1 1 8", "Then the game is not over yet."),
        ("target: 9; boxes: a; points 1 8", "fix scored 1 1 9", "Then play has ended."),
        ("target: 9; points 1 9", "fix scored 1 1 10", ""),
        ("target: 9; over: bust; points 1 8; next", "fix scored 1 1 10", ""),
    ],
)
def test_what_is_said_before_a_correction(record, correction, warning):
    assert str(warning_about(read(TWO + lines(record)).match(), [correction])) == warning


def test_play_after_an_earlier_end_counts_again_if_that_end_is_corrected_away():
    entries = "points 1 8; next; fix join Tom; points 2 3; fix scored 1 1 9"
    ended = play("target: 9", entries)
    assert (each(ended), each(ended, "out"), ended.winners) == ([9, 0, 0, 0], [False, False, False, True], [1])
    assert each(play("target: 9", entries + "; fix scored 1 1 7")) == [7, 3, 0, 0]


def test_a_tie_break_is_asked_again_if_other_sides_are_tied():
    game = play("tie: cut", "points 1 5; points 2 5; finish; win 1; fix scored 3 1 5")
    assert (game.winners, game.json["stage"]) == ([], "tie")


def test_a_side_has_one_column(box):
    box.begin(SPADES + lines("points 3 150; points 2 70; deal")).menu("score-sheet")
    assert (len(box.screen.columns), "Mia+Zoë Leo+Papa" in box.text) == (2, True)
    assert scores(box.pick("1", "Mia").press("up down left left left a")) == [160, 70, 160, 70]


def test_a_pair_with_a_penalty_is_still_asked_for_its_hand(box):
    box.begin(SPADES).pick("more", "Points for someone", "Zoë").press("up left left left left left a").restart()
    assert scores(box) == [-100, 0, -100, 0]
    assert scores(box.press("a right a up a a")) == [-98, 1, -98, 1]
    assert box.entries[-1] == "deal"


def test_the_end_can_begin_in_the_turn_before_a_correction(box):
    box.begin(FOUR + lines("points: 0..27; ending: all; points 1 4; next; points 2 2; next; fix scored 1 1 7"))
    box.press(MORE).pick("end begins", "Leo")
    assert box.entries[-3:] == ["last", "next", "fix scored 1 1 7"]
    assert not box.press("a a a").match.is_over
    assert box.press("a").match.state.winners == (1,)


def test_an_export_with_unjudged_corrections_keeps_its_state_and_can_be_corrected_anew(box):
    box.begin(EXPORTED + FALLS + lines("fix points 1 1 12; fix round 99999; fix round 1")).restart()
    assert scores(box) == [12, 0]
    assert scores(enter(box, "fix points 2 1 11")) == [12, 5]
    assert box.entries[2:] == ["fix points 1 1 12", "fix round 99999", "fix round 1", "fix scored 2 1 11"]
    again = read(format_record(box.match.header, box.entries)).match()
    assert (again.entries, again.state) == (box.entries, box.match.state)
    assert scores(enter(box, "fix points 1 1 13")) == [5, 5]


def test_a_typed_record_that_went_on_after_an_unjudged_correction_is_not_cut_short():
    record = read(ON_98 + lines("fix points 1 4 22; points 1 0; points 2 26; deal"))
    assert record.match().state.winners == (3,)
    assert record.warnings() == ["Its corrections only change the totals, since it would not replay whole otherwise."]


def test_judging_again_with_nothing_changed_gives_the_same_game():
    for *_, game in map(random_game, range(150)):
        again = game.copy()
        again.judge_again(*game.going_back(lambda start: False), corrected=0)
        assert (again, again.objection, again.ledger.lines) == (game, None, game.ledger.lines)


def test_a_late_correction_goes_back_over_little_and_all_of_them_have_a_limit(monkeypatch):
    monkeypatch.setattr(judging, "MOST_JUDGED_AGAIN", 1000)
    game = read(TWO + lines("points 1 1; next; next") * 200).match().state
    assert GAME.apply(game, "fix scored 1 200 2").judged_again <= 64
    with pytest.raises(Illegal, match=Rule.MANY_CORRECTIONS):
        GAME.apply(GAME.apply(game, "fix scored 1 1 2"), "fix scored 1 1 3")
