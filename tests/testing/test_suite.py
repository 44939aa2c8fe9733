"""The conformance suite passes the least of games, and fails a faulty one."""

from dataclasses import replace
from random import Random

import pytest

from companion.messages import forms
from companion.testing import Conformance, Played
from companion.vocabulary.dialog import Line
from tests.testing.counting import GAME, Count, play


class TestCounting(Conformance):
    game = GAME


def suite_for(**parts):
    suite = Conformance()
    suite.game = replace(GAME, **parts)
    return suite


def test_a_rule_that_changes_the_state_before_it_fails():
    def play_in_place(state, words):
        after = play(state, words)
        state.scores[:] = after.scores
        return after._replace(scores=state.scores)

    rules = replace(GAME.rules, start=lambda header: Count([0] * len(header.players)), play=play_in_place)
    with pytest.raises(AssertionError):
        suite_for(rules=rules).test_applying_an_entry_never_changes_the_state_before_it(Random(0))


@pytest.mark.parametrize("text", ["+1", "2 × 3", "go = 6", "on → 4", "🏁", "take {count}"])
def test_a_message_that_cannot_be_spoken_fails_and_a_plain_string_does_not(text):
    def check(said):
        suite = suite_for(dialog=replace(GAME.dialog, narrate=lambda step: [Line(said)]))
        suite.test_every_order_and_every_narrated_line_can_be_spoken(Random(0))

    check(text)
    with pytest.raises(AssertionError, match="spoken"):
        check(forms(text))


def test_a_record_of_a_game_that_is_not_installed_is_played():
    played = Played("game: counting\nplayers: Mia, Leo", "two", "one", game=GAME)
    assert (played.turn, played.player(1)["score"], played.legal) == (1, 2, ["one", "two"])
    with pytest.raises(AssertionError, match="not refused"):
        played.refusal("one")
