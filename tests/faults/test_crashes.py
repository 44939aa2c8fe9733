import pytest

from tests.faults.crashes import check_kill, cuts, kills, reopened
from tests.store.games import fill, sql, turbo


def test_no_kill_loses_what_the_panel_had_shown(tmp_path, no_bugs):
    assert kills(3, 0, tmp_path).total() == 3


def test_every_cut_log_opens_as_an_earlier_moment(tmp_path, no_bugs):
    assert cuts(15, 0, tmp_path)["an earlier moment"]


def test_the_check_would_notice_a_lost_entry(tmp_path):
    fill(tmp_path, [turbo("throw red", "stop")])
    shown = reopened(tmp_path)
    sql(tmp_path, "DELETE FROM actions WHERE number = 2; UPDATE games SET cursor = 1")
    with pytest.raises(AssertionError):
        check_kill(tmp_path, shown, ["b"])
