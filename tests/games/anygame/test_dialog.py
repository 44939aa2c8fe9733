"""Sheets on the box. Up is 1 and right is 2. Down opens 3 to 6, and left 7 to 0."""

from dataclasses import replace

from companion.games.anygame import GAME
from companion.referee.unfolding import dialled, unfold
from companion.screens.draw import draw
from companion.testing.playing import read
from tools.scenes.anygame import A_HAND, CATAN, DARTS, FOUR, HEARTS, ORCHARD, SCRABBLE, SPADES, TWO

MORE = "down a"


def scores(box):
    return [player["score"] for player in box.match.describe()["players"]]


def test_one_score_passes_the_turn_unless_it_busts_or_wins(box):
    assert box.begin(DARTS).press("down left left left a").entries == ["points 1 -60", "next"]
    assert "Mia -60" in box.text
    assert box.press("a").entries[2:] == ["next"]
    box.begin(DARTS + "fix score 1 21\nfix score 2 2").press("right right a")
    assert (scores(box), box.match.state.turn, "Mia is bust" in box.text) == ([21, 2], 2, True)
    assert box.press("right a").match.state.winners == (2,)


def test_a_hand_is_walked_round_checked_changed_and_dealt(box):
    assert "Papa deals" in box.begin(HEARTS).text
    box.press("a up down up a").press("a").restart().press("left up a").press("down left a")
    assert "26 in all" in box.text
    box.pick("change", "Leo").press("up a")
    assert "Leo 1" in box.text.replace("\N{NO-BREAK SPACE}", " ")
    box.press("a")
    assert (scores(box), box.entries[-1]) == ([13, 1, 7, 6], "deal")
    assert "Leo begins" in box.text
    assert "Mia deals" in box.text


def test_changing_a_hand_stops_at_the_floor(box):
    box.begin(FOUR + "scoring: hands\nfloor: 0\n" + A_HAND).pick("change", "Mia").press("right left a")
    assert scores(box) == [0, 0, 7, 6]


def test_bids_go_round_the_table_and_a_side_is_asked_once(box):
    box.begin(SPADES + "deal").pick("bid").press("up a right a a down up a")
    assert box.entries[1:] == ["count 2 1 bid", "count 3 2 bid", "count 4 0 bid", "count 1 3 bid"]
    assert scores(box.press("a up a right left a a")) == [1, -2, 1, -2]


def test_boxes_follow_the_finish_and_a_habitual_a_breaks_no_tie(box):
    box.begin(SCRABBLE + "points 1 20\npoints 2 18").press(MORE).pick("Finish").press("right left a").press("a a a")
    assert (scores(box), box.match.is_over, "most bingos" in box.text) == ([18, 18], False, True)
    assert box.pick("Leo").match.state.winners == (2,)


def test_a_title_is_moved_and_taken_away(box):
    assert scores(box.begin(CATAN).pick("titles", "road", "Leo")) == [2, 4, 2, 2]
    assert scores(box.pick("titles", "road", "nobody")) == [2, 2, 2, 2]


def test_the_end_can_begin_in_the_turn_that_a_score_has_just_passed(box):
    box.begin(TWO + "points: 0..27\nending: all").press("right a").press(MORE).pick("end begins", "Mia")
    assert box.entries == ["points 1 +2", "last", "next"]
    assert not box.press("a").match.is_over
    assert box.press("a").match.state.winners == (1,)


def test_a_game_that_nobody_won_is_over_and_can_be_played_again(box):
    box.begin(ORCHARD).pick("the end", "Lost")
    assert "Nobody wins" in box.text
    assert draw(box.screen).clipped == []
    assert "last-game" in box.restart().ids
    box.pick("last-game", "play-again", "Leo")
    assert (box.match.is_over, box.match.header.settings["sides"]) == (False, "1+2+3+4")


def test_a_rematch_keeps_partners_together_and_a_target_of_0(box):
    box.begin(FOUR + "sides: 1+2, 3+4\nstart: 20\ntarget: 0\nfix join Oma\nwin 1").pick("play-again", "Mia")
    assert box.match.header.settings == {"sides": "1+2, 3+4, 5", "start": "20", "target": "0"}
    box.session.enter(["win 1"], "test")
    assert box.session.next_game(GAME).rematch_header(box.session.table, 2).settings["sides"] == "1+5, 2+3, 4"


def test_with_nobody_ahead_the_table_is_asked_who_won(box):
    assert not any("Finish" in label for label in box.begin(TWO).pick("more").labels)
    assert box.pick("who won", "Leo").match.state.winners == (2,)


def test_points_stay_on_the_pad_after_a_throw(box):
    box.begin(TWO).throw(4, 3).pick("points").press("down up down down left left a")
    assert box.entries == ["points 1 +350"]


def test_a_phone_has_the_keypad_and_all_that_is_under_more():
    view = read(DARTS).match().view()
    keypad, *others = unfold(GAME.ask, view).answers
    assert dialled(GAME.ask, view, keypad.dial, -180).entries == ("points 1 -180", "next")
    assert "🏆 Say who won" in [answer.label for answer in others]


def test_the_family_can_choose_whether_a_score_passes_the_turn():
    def first_page(record, chosen):
        return GAME.ask(replace(read(record).match().view(), prefs={"one-score": chosen})).answers

    assert any(answer.dial for answer in first_page(TWO, "yes"))
    assert not any(answer.dial for answer in first_page(DARTS, "no"))
