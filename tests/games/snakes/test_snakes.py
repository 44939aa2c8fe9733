import pytest

from companion.errors import CompanionError
from companion.games import find_game
from companion.games.snakes.words import Rule
from companion.testing import Played

TWO = "game: snakes-and-ladders\nplayers: Mia, Leo\n"
SOLO = "game: snakes-and-ladders\nplayers: Mia\n"
GAME = find_game("snakes-and-ladders")


def square_after(header, start, die):
    return Played(header, f"fix score 1 {start}", f"roll {die}").player(1)["score"]


def test_one_player_needs_39_22_throws_on_average():
    start = Played(SOLO).state
    on = [GAME.apply(start, f"fix score 1 {square}") for square in range(100)]
    onward = [[GAME.apply(state, f"roll {die}").score[1] for die in range(1, 7)] for state in on]
    throws = [0.0] * 101
    for _ in range(300):
        for square in reversed(range(100)):
            throws[square] = 1 + sum(throws[to] for to in onward[square]) / 6
    assert throws[0] == pytest.approx(39.225, abs=0.005)


def test_ladders_snakes_and_shared_squares():
    game = Played(TWO, "roll 4", "roll 4", "roll 2")
    assert (game.player(1)["score"], game.player(2)["score"], game.turn) == (6, 14, 2)
    assert game.legal == [f"roll {die}" for die in range(1, 7)]


@pytest.mark.parametrize(("finish", "square"), [("exact", 97), ("bounce", 78), ("over", 100)])
def test_too_high_a_throw(finish, square):
    assert square_after(f"{TWO}finish: {finish}", 97, 5) == square


def test_a_ladder_to_the_last_square_wins():
    game = Played(TWO + "six: again", "fix score 1 74", "roll 6")
    assert (game.winners, game.turn, game.legal) == ([1], None, [])


def test_a_six_throws_again_only_by_the_house_rule_and_even_if_it_could_not_move():
    assert Played(TWO, "roll 6").turn == 2
    assert Played(TWO + "six: again", "fix score 1 97", "roll 6").turn == 1


@pytest.mark.parametrize("jumps", ["3-9 12-2", "12\N{NON-BREAKING HYPHEN}2,3-9", " 3 - 9 ;  12\N{EN DASH}2 "])
def test_a_board_of_ones_own_however_it_is_typed(jumps):
    header = f"{TWO}squares: 20\njumps: {jumps}"
    assert [square_after(header, start, 2) for start in (1, 10, 2)] == [9, 2, 4]


@pytest.mark.parametrize(
    ("jumps", "cause"),
    [
        ("3-9 9-2", "3-9 leads into another"),
        ("5-5", "5-5 leads into another"),
        ("3-101", "Change 3-101"),
        ("101-3", "Change 101-3"),
        ("100-3", "Change 100-3"),
        ("3-0", "not a square"),
        ("3-9 3-10", "two pairs begin at 3"),
        ("3-9 12", "not a pair"),
    ],
)
def test_bad_jumps_are_refused_with_their_line_and_cause(jumps, cause):
    with pytest.raises(CompanionError, match=f"line 3: .*{cause}"):
        Played(f"{TWO}jumps: {jumps}")


def test_corrections_keep_to_the_board():
    game = Played(TWO, "fix rule jumps 2-30 40-1", "roll 2")
    assert game.player(1)["score"] == 30
    assert game.refusal("fix rule squares 35") == Rule.ON_THE_BOARD
    assert game.refusal("fix score 1 101") == Rule.SQUARE
    assert Played(TWO, "fix rule jumps none", "roll 4").player(1)["score"] == 4


def test_the_jumps_are_edited_on_the_box_and_kept_for_later_games(box):
    box.begin(TWO).menu("house-rules", "jumps", "remove-all", "yes")
    box.pick("add").press("right a").press("down up left left a").pick("add").press("up a").press("right a")
    assert "1-2 leads into another jump" in box.read_on()
    box.press("a b b b b").pick("2 ➜ 30", "change").press("up right a")
    assert box.entries == ["fix rule jumps none", "fix rule jumps 2-30", "fix rule jumps 2-12"]
    assert box.session.next_game(GAME).rules()["jumps"] == "2-12"
    assert box.pick("2 ➜ 12", "remove").entries[-1] == "fix rule jumps none"


def test_a_turn_by_presses_and_by_the_reader(box):
    assert "Mia: 4 🪜 up to 14" in box.begin(TWO).press("left").text
    assert box.press("a up").throw(2).entries == ["roll 4", "roll 6", "roll 2"]
