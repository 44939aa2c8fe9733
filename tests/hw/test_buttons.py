import subprocess
import sys
import threading
import time
import tracemalloc
from itertools import pairwise

import pytest

from hw.errors import HardwareError
from hw.events import Key, Press, Stuck
from hw.hardware import open_hardware
from hw.wiring import PROFILES
from tests.hw.rig import BONNET, PATIENCE, rig, wired


def keys(events):
    return [press.key for press in events.take(Press)]


def played(script):
    """The keys that follow from steps such as "+up 10 -up": close, wait in milliseconds, open."""
    with rig() as (hardware, events), hardware.mocks.pins.clock_stopped():
        for step in script.split():
            if step.isdigit():
                hardware.mocks.wait(int(step) / 1000)
            else:
                pin = hardware.mocks.pins.pin(BONNET.buttons.pins[step[1:]])
                (pin.drive_low if step[0] == "+" else pin.drive_high)()
        return " ".join(keys(events))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("+up", "up", id="a direction fires on contact"),
        pytest.param("+a 500", "", id="A waits"),
        pytest.param("+a 500 -a 30", "a", id="A fires on release"),
        pytest.param("+a 810", "hold-a", id="a hold fires while held"),
        pytest.param("+a 3000 -a 30", "hold-a", id="a hold fires once, and no tap follows"),
        pytest.param("+a 795 -a 30", "a", id="released just in time"),
        pytest.param("+a 400 -a 5 +a 400", "hold-a", id="a crackle does not end a hold"),
        pytest.param("+centre 50 -centre 30", "a", id="the centre is A"),
        pytest.param("+centre 5 +left 80 -centre 50 -left 30", "a", id="the centre closes a direction"),
        pytest.param("+centre 5 +left 50 -left 50 +up 900", "hold-a", id="the stick wobbles during a hold"),
        pytest.param("+left 5 +centre 900 -centre -left 30", "left", id="a hard push closes the centre"),
        pytest.param("+up 5 +left 50 -up 50 +up 50 -up -left 30 +b", "up b", id="all must be released"),
        pytest.param("+up 40 -up 40 +up 40 -up", "up up", id="quick taps all count"),
        pytest.param("+b 9 -b 9 +b 9 -b 9 +b 9 -b 9 +b", "b", id="a long chatter is one press"),
        pytest.param("+up 5100 +b 30 -b 30 +a 30 -a 30", "up b a", id="a stuck button lets the others through"),
    ],
)
def test_contacts_become_presses(script, expected):
    assert played(script) == expected


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("bounces", [0, 5])
def test_every_key_of_every_profile_is_one_press(profile, bounces):
    fitted = sorted(PROFILES[profile].keys)
    with rig(PROFILES[profile]) as (hardware, events):
        for key in fitted:
            hardware.mocks.press(key, bounces=bounces)
        presses = events.take(Press)
    assert [press.key for press in presses] == fitted
    assert all(later.at - earlier.at > 0.3 for earlier, later in pairwise(presses))


def test_unscripted_presses_keep_real_time():
    with rig() as (hardware, events):
        started = time.monotonic()
        hardware.mocks.press(Key.UP, scripted=False)
        hardware.mocks.press(Key.UP, scripted=False)
        first, second = events.take(Press)
        assert second.at - first.at < time.monotonic() - started + 0.05


def test_a_hold_and_a_tap_are_timed_without_any_help():
    with rig(wired(buttons={"hold": 0.02})) as (hardware, events):
        hardware.mocks.pins.pin(5).drive_low()
        assert events.next(Press).key is Key.HOLD_A
    with rig(wired(buttons={"hold": 1000})) as (hardware, events):
        hardware.mocks.pins.pin(5).drive_low()
        hardware.mocks.pins.pin(5).drive_high()
        assert events.next(Press).key is Key.A


def test_a_stuck_button_is_reported_and_works_again_once_free():
    with rig() as (hardware, events):
        hardware.mocks.stick(Key.LEFT)
        assert events.take(Stuck) == [Stuck(Key.LEFT, True)]
        hardware.mocks.press(Key.HOLD_A)
        assert keys(events) == [Key.HOLD_A]
        hardware.mocks.unstick(Key.LEFT)
        assert events.take(Stuck) == [Stuck(Key.LEFT, False)]
        hardware.mocks.press(Key.LEFT)
        assert keys(events) == [Key.LEFT]


@pytest.mark.parametrize(
    ("profile", "rotate", "pin", "key"),
    [
        ("adafruit-bonnet", 0, 17, Key.UP),
        ("adafruit-bonnet", 2, 17, Key.DOWN),
        ("adafruit-bonnet", 2, 27, Key.RIGHT),
        ("adafruit-bonnet", 2, 6, Key.B),
        ("waveshare-hat", 2, 6, Key.UP),
        ("waveshare-hat", 0, 6, Key.DOWN),
        ("three-buttons", 2, 22, Key.DOWN),
    ],
)
def test_rotating_the_display_rotates_the_directions(profile, rotate, pin, key):
    with rig(wired(profile, display={"rotate": rotate})) as (hardware, events):
        hardware.mocks.pins.pin(pin).drive_low()
        assert keys(events) == [key]


def test_a_key_that_is_not_fitted_names_those_that_are():
    with rig(PROFILES["three-buttons"]) as (hardware, _), pytest.raises(HardwareError, match=r"no 'left'.*down, a, b"):
        hardware.mocks.press(Key.LEFT)


def test_a_failing_listener_does_not_reach_the_pins(caplog):
    heard = []

    def fail(event):
        heard.append(event)
        raise RuntimeError("a bug")

    with open_hardware(BONNET, fail, mock=True) as hardware:
        hardware.mocks.press(Key.UP)
        hardware.mocks.press(Key.A)
    assert [event.key for event in heard if isinstance(event, Press)] == [Key.UP, Key.A]
    assert "a bug" in caplog.text


def test_presses_from_several_threads_all_arrive():
    with rig() as (hardware, events):
        threads = [threading.Thread(target=lambda k=k: [hardware.mocks.press(k) for _ in range(30)]) for k in Key]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(PATIENCE)
        assert sorted(keys(events)) == sorted(list(Key) * 30)


def test_presses_leave_no_memory_behind():
    with open_hardware(BONNET, lambda event: None, mock=True) as hardware:
        tracemalloc.start()
        for _ in range(1000):
            hardware.mocks.press(Key.A)
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert kept < 100_000


def test_events_and_wiring_import_no_driver():
    code = "import sys, hw.events, hw.wiring; print({'gpiozero', 'luma', 'PIL', 'serial'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
