"""The conformance suite passes the least of games, and fails a faulty one."""

from random import Random

import pytest

from companion.kit import Event, News, _, field
from companion.kit.game import Game
from companion.messages import forms
from companion.testing import Conformance, Played
from companion.vocabulary.dialog import Line
from tests.testing.counting import GAME, Counting, game_of

CROSSES = News(_("{seat} gets a cross"))
COUNTS = Event(_("{seat} counts"))


class TestCounting(Conformance):
    game = GAME


def suite_for(rulebook):
    suite = Conformance()
    suite.game = game_of(rulebook)
    return suite


def test_a_rule_that_changes_the_state_before_it_fails():
    class Sharing(Counting):
        def copy(self):
            twin = super().copy()
            twin.score = self.score
            return twin

    with pytest.raises(AssertionError):
        suite_for(Sharing).test_applying_an_entry_never_changes_the_state_before_it(Random(0))


class AllAnswer(Counting):
    """Everyone counts once in each turn, and nothing says whose move that is."""

    answered = field(0, each_turn=True)

    @property
    def answering(self):
        return self.playing[(self.playing.index(self.turn) + self.answered) % len(self.playing)]

    def add(self, points):
        self.score[self.answering] += points
        self.answered += 1
        if self.answered >= len(self.playing):
            self.pass_turn()


class OnlyTheNewsIsRight(AllAnswer):
    def add(self, points):
        self.tell(CROSSES, seat=self.answering)
        super().add(points)


class Right(AllAnswer):
    mover = AllAnswer.answering


class TheLogIsWrong(Right):
    def add(self, points):
        self.tell_entry(COUNTS, seat=self.turn)
        super().add(points)


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [(AllAnswer, "overriding `mover`"), (OnlyTheNewsIsRight, "overriding `mover`"), (TheLogIsWrong, "does not name")],
)
def test_a_move_that_is_put_down_to_the_wrong_seat_fails(rulebook, fault):
    suite_for(Right).test_every_move_is_put_down_to_the_seat_that_made_it(Random(0))
    with pytest.raises(AssertionError, match=fault):
        suite_for(rulebook).test_every_move_is_put_down_to_the_seat_that_made_it(Random(0))


class Unfinished(Counting):
    def check(self):
        self.require(True, "no")


def test_a_mistake_in_the_source_fails_although_no_game_meets_it():
    with pytest.raises(AssertionError, match=r"test_suite.py:\d+: 'no' is not one of the rulings"):
        suite_for(Unfinished).test_its_source_has_none_of_the_mistakes_that_stop_a_game_from_loading()


@pytest.mark.parametrize("text", ["+1", "2 × 3", "go = 6", "on → 4", "🏁", "take {count}"])
def test_a_message_that_cannot_be_spoken_fails_and_a_plain_string_does_not(text, monkeypatch):
    def check(said):
        monkeypatch.setattr(Game, "narrate", lambda game, step: [Line(said)])
        suite_for(Counting).test_every_order_and_every_narrated_line_can_be_spoken(Random(0))

    check(text)
    with pytest.raises(AssertionError, match="spoken"):
        check(forms(text))


def test_a_record_of_a_game_that_is_not_installed_is_played():
    played = Played("game: counting\nplayers: Mia, Leo", "two", "one", game=GAME)
    assert (played.turn, played.player(1)["score"], played.legal) == (1, 2, ["one", "two"])
    with pytest.raises(AssertionError, match="not refused"):
        played.refusal("one")
