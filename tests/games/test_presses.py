import pytest

from tests.depth import case
from tools.presses import ROWS, is_clear, mean_presses
from tools.taps import mean_taps, taps_are_fewer

# One game's mean strays this far from that of the 200 which `make presses` holds to the target.
LUCK = 1.25
SLOW = ("Koala Kart, with a track and a reader", "Sonic Super Team")


@pytest.mark.parametrize("row", [case(row, is_quick=row.label not in SLOW) for row in ROWS], ids=lambda row: row.label)
def test_a_game_takes_about_as_few_presses_as_it_should_and_fewer_taps(row):
    presses = mean_presses(row, games=1, on_the_pins=0)
    assert 0 < presses <= row.target * LUCK
    assert taps_are_fewer(row, mean_taps(row, games=1), presses)


def test_a_count_stops_early_only_far_from_its_target():
    games = [(20, 10), (30, 10)] * 15
    assert [is_clear(games, target) for target in (2, 2.3, 2.5, 2.7, 3)] == [True, False, False, False, True]
