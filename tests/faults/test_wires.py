"""The panel, the reader, the buttons and the clock, through the whole daemon."""

import time

import pytest

from companion.box.box import DARK_SECONDS
from companion.box.daemon import PANEL_CHECK_SECONDS, open_daemon
from companion.store import Store
from companion.system.config import Settings
from companion.testing import Clock, Rig, rig
from hw.events import Key
from hw.wiring import PROFILES
from tests.samples import TURBO
from tests.store.games import records

pytestmark = pytest.mark.usefixtures("no_bugs")
either_bus = pytest.mark.parametrize("profile", ["adafruit-bonnet", "waveshare-hat"])


@either_bus
def test_play_goes_on_with_no_panel_and_it_is_drawn_when_it_comes(tmp_path, profile):
    with rig(tmp_path, Settings(wiring=PROFILES[profile]), panel_plugged=False) as box:
        box.begin(TURBO).pick("red").wait(PANEL_CHECK_SECONDS)
        assert records(tmp_path) == {1: ["throw red"]}
        assert not box.panel_shows_the_screen()
        box.mocks.panel.plug()
        assert box.wait(PANEL_CHECK_SECONDS).panel_shows_the_screen()


def test_a_panel_that_drops_out_is_redrawn_though_play_never_pauses(box, caplog):
    box.begin(TURBO).mocks.panel.unplug()
    box.pick("red")
    box.mocks.panel.plug()
    box.clock.now += PANEL_CHECK_SECONDS
    assert box.pick("blue").panel_shows_the_screen()
    assert box.pick("green").panel_shows_the_screen()
    assert box.entries == ["throw red", "throw blue green"]
    assert ["does not answer" in message for message in caplog.messages] == [True, False]


@either_bus
def test_a_panel_that_loses_power_between_two_presses_is_redrawn(tmp_path, profile):
    with rig(tmp_path, Settings(wiring=PROFILES[profile])) as box:
        box.begin(TURBO).mocks.panel.unplug()
        box.mocks.panel.plug()
        assert not box.pick("red").panel_shows_the_screen()
        assert box.wait(PANEL_CHECK_SECONDS).panel_shows_the_screen()


def test_a_panel_that_comes_back_at_night_stays_dark_until_a_press(box):
    box.begin(TURBO).mocks.panel.unplug()
    box.wait(DARK_SECONDS).mocks.panel.plug()
    assert not box.wait(PANEL_CHECK_SECONDS).mocks.panel.on
    assert box.press("left").panel_shows_the_screen()
    assert box.entries == []


def test_the_buttons_serve_while_the_reader_is_unplugged_and_it_counts_again_after(box):
    reader = box.mocks.reader
    box.begin(TURBO).send("ROLL red")
    reader.send_bytes(b"ROLL blue ")
    reader.unplug()
    assert "reader gone" in box.wait(0).text
    box.pick("stop")
    reader.plug()
    assert "reader back" in box.wait(0).text
    box.send("green")
    assert box.entries == ["throw red", "stop", "throw green"]
    assert box.panel_shows_the_screen()


def test_a_stuck_button_counts_once_is_named_and_the_others_work(box):
    box.begin(TURBO).mocks.stick(Key.LEFT)
    box.wait(0)
    box.mocks.wait(600)
    assert "left stuck" in box.wait(0).text
    assert (len(box.entries), box.session.table.draft) == (1, ())
    assert len(box.press("right up").entries) == 2
    before = box.entries, box.session.table.draft
    box.mocks.unstick(Key.LEFT)
    assert "stuck" not in box.wait(0).text
    assert (box.entries, box.session.table.draft) == before


def test_a_stuck_a_button_leaves_a_way_back_to_the_game(box):
    box.begin(TURBO).mocks.stick(Key.A)
    assert "A stuck" in box.wait(0).text
    assert box.press("b").pick("red").entries == ["throw red"]


@pytest.mark.parametrize("bounces", [1, 5])
def test_bouncing_buttons_play_the_same_game_as_clean_ones(tmp_path, bounces):
    keys = ["left", "up", "right", "a", "a", "down", "b", "hold-a", "down", "b", "right"]
    with rig(tmp_path / "clean") as clean, rig(tmp_path / "bouncing") as box:
        clean.begin(TURBO), box.begin(TURBO)
        for key in keys:
            box.mocks.press(Key(key), bounces=bounces)
            assert box.wait(0).screen == clean.press(key).screen
        assert box.entries == clean.entries != []


def test_jumps_of_the_wall_clock_change_nothing_but_a_games_date(tmp_path, monkeypatch):
    def set_clock(seconds):
        monkeypatch.setattr(time, "time", lambda: seconds)
        monkeypatch.setattr(time, "strftime", lambda form, when=None: strftime(form, time.gmtime(seconds)))

    strftime = time.strftime
    with Rig(lambda: open_daemon(tmp_path, Settings(), mock=True), Clock()) as box:
        brightness = box.box.brightness
        for seconds in (0, 4e9, 1e9):
            set_clock(seconds)
            box.daemon.turn()
            assert box.box.brightness == brightness
            assert box.begin(TURBO).pick("red").entries == ["throw red"]
    with Store(tmp_path) as store:
        assert [(game.id, game.started[:4]) for game in store.games()] == [(3, "2001"), (2, "2096"), (1, "1970")]
        assert store.on_the_table().id == 3
