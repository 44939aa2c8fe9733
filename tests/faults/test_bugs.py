"""A deliberately faulty game, and stored values that no screen expects."""

from dataclasses import replace

import pytest

from companion.errors import REPORT_BUG
from companion.games import turbo
from companion.store import Store
from companion.testing import rig
from tests.samples import TURBO, with_methods
from tests.store.games import records


def on_blue(working, faulty):
    """Faulty once a blue die has been thrown."""

    def either(first, *more):
        state = getattr(first, "state", first)
        return (faulty if "blue" in state.kept else working)(first, *more)

    return either


def crash(*arguments):
    raise ZeroDivisionError("on purpose")


class Unprintable:
    __str__ = crash


def undrawable(view, ask=turbo.GAME.ask):
    return replace(ask(view), prompt=Unprintable())


def break_part(monkeypatch, part, faulty):
    monkeypatch.setattr(turbo, "GAME", with_methods(turbo.GAME, **{part: on_blue(getattr(turbo.GAME, part), faulty)}))


def shows_an_error(box):
    return "Oops" in box.text and box.panel_shows_the_screen()


@pytest.mark.parametrize(("part", "faulty"), [("ask", crash), ("scores", crash), ("ask", undrawable)])
def test_a_bug_in_a_screen_shows_an_error_at_each_start_and_undo_leads_out(tmp_path, monkeypatch, caplog, part, faulty):
    break_part(monkeypatch, part, faulty)
    with rig(tmp_path) as box:
        assert shows_an_error(box.begin(TURBO).pick("blue"))
        assert box.pick("home").screen.title == "Hello!"
        assert shows_an_error(box.pick("play-on"))
    assert records(tmp_path) == {1: ["throw blue"]}
    with rig(tmp_path) as box:
        assert shows_an_error(box)
        assert box.pick("undo", "red").entries == ["throw red"]
        assert box.panel_shows_the_screen()
    assert REPORT_BUG in caplog.text


def test_a_bug_in_a_rule_changes_nothing_and_one_in_replaying_leaves_the_other_games(tmp_path, monkeypatch):
    with rig(tmp_path) as box:
        box.begin(TURBO).pick("blue", "red", "green")
    break_part(monkeypatch, "apply", crash)
    for _ in range(2):
        with rig(tmp_path) as box:
            assert shows_an_error(box)
            assert "Koala" in box.pick("home").text
    with rig(tmp_path) as box:
        assert shows_an_error(box.begin(TURBO).pick("blue", "red", "yellow"))
        assert shows_an_error(box.pick("home", "play-on").press("b").send("ROLL red red"))
    assert records(tmp_path) == {1: ["throw blue", "throw green red"], 2: ["throw blue"]}


def test_a_bug_in_a_job_or_a_watcher_does_not_end_the_loop(tmp_path, caplog):
    with rig(tmp_path) as box:
        box.begin(TURBO).daemon.post(crash)
        assert shows_an_error(box.wait(0))
        caplog.clear()
        box.daemon.watchers.append(crash)
        assert box.pick("home", "play-on", "red").entries == ["throw red"]
    assert "on purpose" in caplog.text


@pytest.mark.parametrize("name", ["brightness", "sound", "colours", "players", "options turbo-team"])
@pytest.mark.parametrize("value", ["hxgh", 7, [[]]])
def test_no_remembered_value_keeps_the_box_from_starting(tmp_path, name, value):
    with Store(tmp_path, writes=True) as store:
        store.put("pref", name, value)
        store.flush_or_fail()
    with rig(tmp_path) as box:
        assert box.press("up a a hold-a b").wait(1).panel_shows_the_screen()
