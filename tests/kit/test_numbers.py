"""A number that goes in digit by digit."""

import pytest

from companion.kit import Answer, keypad
from companion.vocabulary.pad import Side

WIDE = range(-99999, 100000)


def page(draft, numbers, usual=None):
    return keypad(draft, numbers, lambda number: Answer("", entries=(str(number),)), usual)


def presses(numbers, usual=None, most=12):
    """The fewest for each number that can be entered."""
    found, drafts = {}, [()]
    for count in range(1, most + 1):
        pages = [page(draft, numbers, usual).answers for draft in drafts]
        assert all(pages), "no key leads to a dead end"
        answers = [each for own in pages for each in own]
        found = {int(each.entries[0]): count for each in answers if each.entries} | found
        drafts = [each.draft for each in answers if not each.entries]
    return found


def typed(keys, numbers=WIDE, usual=0):
    answer = Answer("")
    for key in keys.split():
        answer = next(each for each in page(answer.draft, numbers, usual).answers if each.side is Side(key))
    return int(answer.entries[0])


@pytest.mark.parametrize(
    ("numbers", "usual"),
    [(range(27), 0), (range(-180, 1), 0), (range(5, 31), 0), (range(-120, 400, 10), None), (range(50, 3001, 50), 0)],
)
def test_just_the_allowed_numbers_can_be_typed(numbers, usual):
    assert set(presses(numbers, usual)) == {*numbers, usual} - {None}


def test_any_number_of_three_digits_takes_at_most_eight_presses():
    found = presses(range(-999, 1000), 0, most=8)
    assert len(found) == 1999
    assert max(count for number, count in found.items() if number >= 0) == 7


def test_the_keys_have_their_places():
    assert typed("down up down down left left a") == 350
    assert (typed("a"), typed("up right a")) == (0, 12)


def test_the_sign_comes_first_or_last_or_goes_without_saying():
    assert typed("left a up right a") == typed("up right left a") == typed("up right a", range(-180, 1)) == -12


def test_a_adds_the_zeros_that_the_step_calls_for():
    assert typed("down up down down a", range(0, 10001, 50)) == 350


@pytest.mark.parametrize("numbers", [WIDE, range(-180, 1)])
def test_a_phone_finds_the_page_of_any_number(numbers):
    dial = page((), numbers, 0).answers[0].dial
    assert [page(dial.draft_at(number), numbers, 0).number for number in (0, -7, -180)] == [0, -7, -180]


def test_a_wide_correction_is_typed_in_place_of_the_present_value(box):
    box.begin("game: any-game\nplayers: Mia, Leo\npoints 1 7").menu("fix", "Score", "Mia")
    assert box.screen.orders == ("7",)
    assert box.press("up b down up down down left left a").entries[-1] == "fix score 1 350"
