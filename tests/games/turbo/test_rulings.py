"""Where each ruling comes from, and which one "Why?" gives."""

from companion.games import find_game
from companion.games.turbo import GAME
from companion.games.turbo.rulings import Rule
from companion.referee.record import parse_record
from companion.testing.playing import read
from companion.vocabulary.dialog import Source

PUBLISHED = "OLD_TROPHY BUST LATER_BUST"
GUESSED = "FACES PAST_TARGET TROPHY_WHOLE WAITING PLACE_FIRST STAYS"
THE_BOXS_OWN = "GENTLE LANE"


def test_no_guess_is_passed_off_as_the_rulebook():
    expected = dict.fromkeys(Rule.by_id, Source.RULEBOOK)
    for source, names in {Source.PUBLISHED: PUBLISHED, Source.GUESS: GUESSED, Source.BOX: THE_BOXS_OWN}.items():
        expected |= {getattr(Rule, name): source for name in names.split()}
    assert {rule: ruling.source for rule, ruling in GAME.rulings.by_id.items()} == expected


def cited(*lines):
    """The rules that explain the last entry."""
    record = parse_record("\n".join(["game: turbo-team", "players: Mia, Leo", "hops: 7", *lines]), find_game)
    *_, last = record.steps()
    return {line.rule for line in GAME.narrate(last)}


def test_only_the_white_dies_bust_brings_the_doo_doo_by_the_rulebook():
    assert Rule.LATER_BUST not in cited("throw doo-doo")
    assert Rule.LATER_BUST in cited("throw red", "throw doo-doo red")


def test_the_risk_of_a_bust_rests_on_a_guess_about_the_faces():
    assert Rule.FACES in cited("throw doo-doo")


def test_a_throw_that_cancels_out_is_explained():
    assert Rule.ALL_CANCEL in cited("throw red", "throw trophy doo-doo")
    assert Rule.ALL_CANCEL not in cited("throw red", "throw red red", "throw trophy doo-doo red")


def test_a_gentle_bust_explains_the_earlier_dice_that_did_not_move():
    blocked = ("gentle: yes", "fix doo-doo 1 red")
    assert Rule.WAITING in cited(*blocked, "throw red", "throw doo-doo blue")
    assert Rule.WAITING not in cited(*blocked, "throw blue", "throw doo-doo red")


def test_a_reader_may_send_pips_or_words_in_any_order():
    view = read("game: turbo-team\nplayers: Mia, Leo\nhops: 7\nthrow red").match().view()
    throws = [GAME.read_dice(view, faces) for faces in [("1", "6"), ("doo-doo", "red"), ("red",), ("red", "7")]]
    assert throws == [("throw doo-doo red",), ("throw doo-doo red",), (), ()]
