import pytest

from tests.depth import sizes
from tests.faults.crashes import check_kill, cuts, flips, kills, migrations, reopened, room, survives
from tests.store.games import fill, read_everything, turbo

pytestmark = pytest.mark.usefixtures("no_bugs")


def test_no_kill_loses_what_the_panel_had_shown(tmp_path):
    assert kills(3, 0, tmp_path).total() == 3


def test_no_cut_log_changes_anything(tmp_path):
    assert cuts(10, 0, tmp_path)["named and mended"]


@sizes("count", 10, 25)
def test_no_flipped_bit_changes_anything(tmp_path, count):
    assert flips(count, 0, tmp_path)["named and mended"]


def test_no_killed_migration_loses_anything(tmp_path):
    assert migrations(2, 0, tmp_path).total() == 2


def test_presses_do_not_fill_a_small_disk(tmp_path):
    """The first release's log passed a megabyte after 226 presses."""
    assert 0 < room(300, 0, tmp_path).total() < 600


def test_the_checks_would_notice_a_lost_entry(tmp_path):
    whole, short = tmp_path / "whole", tmp_path / "short"
    fill(whole, [turbo("throw red", "stop")])
    fill(short, [turbo("throw red")])
    with pytest.raises(AssertionError):
        check_kill(short, reopened(whole), ["b"])
    with pytest.raises(AssertionError):
        survives(short, read_everything(short) | {"actions": read_everything(whole)["actions"]})
