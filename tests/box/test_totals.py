"""A camera sees only the sum of the dice."""

import pytest

from companion.errors import CompanionError
from companion.games import find_game
from companion.testing.playing import read
from hw.events import Throw

TURBO = "game: turbo-team\nplayers: Mia, Leo\nhops: 7\n"
KOALA = "game: koala-kart\nplayers: Mia, Leo\n"
ADDED = KOALA + "dice: add\n"


def see(box, *totals):
    counted = [box.box.throw(Throw((str(total),), single=False, total=True)) for total in totals]
    assert box.box.dice.gathered == ()
    return counted


@pytest.mark.parametrize(
    ("record", "totals", "entries"),
    [
        (TURBO, (7, 3, 3, 3), ["throw green"]),
        (ADDED, (1, 13, 7, 5), ["total 7"]),
        (KOALA, (4, 3), []),
        ("game: yahtzee\nplayers: Mia", (5, 5, 5, 5, 5), []),
    ],
)
def test_a_total_counts_for_one_die_or_where_the_dice_are_added(box, record, totals, entries):
    assert sum(see(box.begin(record), *totals)) == len(entries)
    assert box.entries == entries


def test_any_game_shows_each_total_by_itself(box):
    box.session.prefs.set_option(find_game("any-game"), "dice", "2")
    box.begin("game: any-game\nplayers: Mia, Leo")
    assert box.box.dice.due() == 2
    assert see(box, 7, 5) == [True, True]
    assert box.wait(0).press("up").entries[0] == "points 1 +5"


def test_a_total_drives_as_far_as_its_dice(box):
    by_total, by_dice = (read(ADDED + entry).match().state for entry in ("total 7", "roll 3 4"))
    assert (by_total.go, by_total.steps) == (by_dice.go, by_dice.steps)
    see(box.begin(ADDED), 7)
    assert "GO 7" in box.text


@pytest.mark.parametrize("record", [KOALA + "total 7", ADDED + "total 13", ADDED + "total 7\ntotal 7"])
def test_a_total_that_the_dice_cannot_make_is_refused(record):
    with pytest.raises(CompanionError):
        read(record).match()
