"""The dialog and the simulated players that a game gets if it brings none."""

from random import Random
from typing import Annotated

import pytest

from companion.kit import _, move
from companion.kit.arguments import DIE, handful, number
from companion.testing import Conformance, simulate
from companion.vocabulary.header import Header
from tests.kit.games import AUCTION, HEADER, PAIRS, WEATHER, Race, game_of


def pad(box):
    return {str(choice.side): label for choice, label in zip(box.screen.choices, box.labels, strict=True)}


def orders(box):
    return [box.screen.names.fill(order) for order in box.screen.orders]


def test_the_first_moves_values_are_on_the_first_page_and_the_rest_are_named_on_a(box):
    assert pad(box.begin(HEADER, PAIRS)) == {"up": "1", "right": "2", "down": "3", "left": "4", "a": "5, 6, give"}
    assert pad(box.press("a")) == {"left": "5", "up": "6", "a": "give"}


def test_a_second_argument_is_asked_with_the_first_in_sight_and_b_goes_back(box):
    box.begin(HEADER, PAIRS).press("down")
    assert (orders(box), box.entries) == (["3"], [])
    assert box.press("b up a up").entries == ["roll 1 6"]
    assert orders(box) == ["Mia throws 1 and 6"]


def test_an_answer_keeps_its_side_when_others_are_not_legal(box):
    assert pad(box.begin(HEADER, PAIRS).press("a a")) == {"right": "Leo", "down": "Ana"}
    assert pad(box.pick("Ana", "bun").press("a a")) == {"up": "Mia", "down": "Ana"}


def test_an_argument_with_one_legal_value_is_not_asked(box):
    assert box.begin(HEADER + "fix out 2 yes\nfix out 3 yes", AUCTION).pick("bid").press("a").entries[-1] == "bid 5 1"


def test_a_wide_number_is_typed_and_a_alone_is_the_least_that_is_legal(box):
    box.begin(HEADER + "bid 40 1", AUCTION).pick("bid")
    assert pad(box)["a"] == "45"
    assert box.press("down down down down a").pick("Ana").entries[-1] == "bid 55 3"


def test_b_rubs_out_a_digit_and_then_leaves(box):
    assert orders(box.begin(HEADER, AUCTION).pick("bid", "1", "5", "5").press("b")) == ["1_"]
    assert box.press("b b").labels == ["bid", "pass"]


def test_ten_answers_or_more_are_a_list_and_a_move_may_be_called_more(box):
    class Dozen(Race):
        @move(label=_("one"))
        def one(self):
            self.pass_turn()

        @move(label=_("many"))
        def more(self, count: Annotated[int, number(range(1, 13), "a count")]):
            self.score[self.turn] += count

    box.begin(HEADER, game_of(Dozen)).pick("many")
    assert (box.screen.cursor, len(box.labels)) == (0, 12)
    assert box.pick("12").entries == ["more 12"]


def test_the_box_closes_a_move_and_a_late_entry_comes_in_time(box):
    assert "late" not in box.begin(HEADER, WEATHER).labels
    assert box.pick("sun").entries == ["throw sun", "end"]
    assert box.screen.names.fill(box.pick("late").screen.title) == "Mia"
    assert box.pick("card 2, Ana").entries == ["throw sun", "play card 2 3", "end"]
    assert box.pick("late", "card 1, none").entries == ["throw sun", "play card 2 3", "play card 1", "end"]
    assert "late" not in box.labels


def test_news_with_a_plural_is_counted(box):
    assert orders(box.begin(HEADER, WEATHER).pick("sun")) == ["Mia: take 2 steps"]
    assert orders(box.pick("wind")) == ["Leo: take a step"]


def test_a_reader_throws_as_many_dice_as_the_move_has(box):
    assert PAIRS.dice_due(box.begin(HEADER, PAIRS).session.view()) == 2
    assert box.throw(2, 5).throw(6, 1).entries == ["roll 2 5", "roll 6 1"]


def test_a_handful_of_dice_is_read_in_any_order_and_simulated_players_throw_it():
    class Three(Race):
        @move()
        def roll(self, dice: Annotated[tuple, handful(DIE, lambda game: 3)]):
            self.score[self.turn] += sum(dice)
            self.pass_turn()

    game = game_of(Three)
    (match, view, keys), *_later = simulate(Header("made-up", ("Mia", "Leo")), 1, reader=True, game=game)
    assert (len(game.legal(view.state)), game.dice_due(view), keys) == (56, 3, ())
    assert game.read_dice(view, ("5", "1", "5")) == ("roll 1 5 5",)
    assert game.read_dice(view, ("5", "1")) == game.read_dice(view, ("5", "1", "7")) == ()
    assert match.state.winners


def test_a_throw_that_is_no_move_makes_no_entry(box):
    assert box.begin(HEADER, PAIRS).throw(7, 1).throw(1, 2, 3).entries == []
    assert box.begin(HEADER, AUCTION).throw(5).entries == []


def test_a_die_with_words_is_read_by_its_words_or_by_pips(box):
    view = box.begin(HEADER, WEATHER).session.view()
    assert WEATHER.faces == ("sun", "wind", "rain")
    assert [WEATHER.read_dice(view, (face,)) for face in ("rain", "2", "4")] == [
        ("throw rain",),
        ("throw wind",),
        (),
    ]


def test_simulated_players_try_every_move_and_throw_into_a_reader():
    answers = list(simulate(Header("made-up", ("Mia", "Leo"), {"goal": "49"}), 1, reader=True, game=PAIRS))
    entries = answers[-1][0].entries
    assert {(entry.split()[0], bool(keys)) for entry, (*_, keys) in zip(entries, answers, strict=True)} == {
        ("roll", False),
        ("give", True),
    }


@pytest.mark.parametrize("game", [PAIRS, AUCTION], ids=["two-arguments", "wide-number"])
def test_every_entry_has_an_answer_and_every_page_fits(game):
    suite = Conformance()
    suite.game = game
    suite.test_every_legal_entry_has_an_answer_even_after_the_box_closed_the_move(False, Random(0))
    suite.test_every_page_has_a_way_on_and_fits_the_screen(Random(0))


class TestLateEntries(Conformance):
    game = WEATHER
