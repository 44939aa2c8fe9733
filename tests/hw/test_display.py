import atexit
import random
import time
import tracemalloc
from itertools import cycle

import luma.oled.device
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from luma.core.interface.serial import i2c
from PIL import Image, ImageChops, ImageDraw

from hw.display.links import I2cLink, SpiLink
from hw.display.oled import Display
from hw.mock.panel import MockI2cBus, MockSpiDevice, Panel
from hw.pattern import panel_pattern
from hw.wiring import BUSES, DRIVERS, DisplayWiring
from tests.hw.rig import rig, same, wired

DARK = Image.new("1", (128, 64))
every_driver = pytest.mark.parametrize("driver", DRIVERS)
every_bus = pytest.mark.parametrize("bus", BUSES)


def panel_rig(driver="ssd1306", bus="i2c", rotate=0, is_named=False, **options):
    profile = "waveshare-hat" if bus == "spi" else "breadboard"
    return rig(wired(profile, display={"driver": driver, "rotate": rotate, "is_named": is_named}), **options)


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


def flipped(image, *boxes):
    """With the pixels of each (left, top, width, height) turned over."""
    mask = DARK.copy()
    for left, top, width, height in boxes:
        ImageDraw.Draw(mask).rectangle((left, top, left + width - 1, top + height - 1), fill=1)
    return ImageChops.logical_xor(image, mask)


def cost(hardware, action):
    before = hardware.mocks.panel.bytes_received
    action()
    return hardware.mocks.panel.bytes_received - before


sizes = st.one_of(st.integers(1, 4), st.integers(1, 128))
changes = st.lists(st.tuples(st.integers(0, 127), st.integers(0, 63), sizes, sizes), max_size=6)


@every_driver
@every_bus
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(rotate=st.sampled_from([0, 2]), seed=st.integers(0, 9), steps=st.lists(changes, min_size=1, max_size=8))
def test_the_decoded_pixels_equal_the_frame_after_any_partial_updates(driver, bus, rotate, seed, steps):
    with panel_rig(driver, bus, rotate) as (hardware, _):
        frame = noise(seed)
        hardware.display.show(frame)
        for boxes in steps:
            frame = flipped(frame, *boxes)
            sent = cost(hardware, lambda frame=frame: hardware.display.show(frame))
            assert same(hardware.mocks.panel.image(), frame)
            assert sent <= (1080 if driver == "sh1106" else 1034)


@every_driver
@pytest.mark.parametrize("rotate", [0, 2])
def test_the_model_understands_stock_luma(driver, rotate):
    panel = Panel(DisplayWiring(driver=driver, rotate=rotate))
    device = getattr(luma.oled.device, driver)(i2c(bus=MockI2cBus(panel)), rotate=rotate)
    device.persist = True
    device.display(noise(1))
    assert same(panel.image(), noise(1))


@pytest.mark.parametrize(
    ("driver", "boxes", "expected"),
    [
        ("ssd1306", [], 0),
        ("sh1106", [], 0),
        ("ssd1306", [(0, 0, 128, 64)], 1034),
        ("sh1106", [(0, 0, 128, 64)], 1080),
        ("ssd1306", [(5, 5, 1, 1)], 10 + 1),
        ("sh1106", [(5, 5, 1, 1)], 7 + 1),
        pytest.param("ssd1306", [(0, 0, 1, 1), (4, 0, 1, 1)], 10 + 5, id="a small gap is sent"),
        pytest.param("ssd1306", [(0, 0, 1, 1), (99, 0, 1, 1)], 10 + 1 + 7 + 1, id="a large gap is skipped"),
        pytest.param("sh1106", [(0, 0, 1, 1), (99, 0, 1, 1)], 7 + 1 + 6 + 1, id="the page is named once"),
        pytest.param("ssd1306", [(20, 8, 10, 24)], 10 + 30, id="one window spans pages"),
        pytest.param("ssd1306", [(0, 0, 50, 8), (70, 8, 50, 8)], 2 * (10 + 50), id="unlike pages stay apart"),
    ],
)
def test_only_what_changed_is_sent(driver, boxes, expected):
    with panel_rig(driver) as (hardware, _):
        hardware.display.show(DARK)
        assert cost(hardware, lambda: hardware.display.show(flipped(DARK, *boxes))) == expected


def test_no_blank_frame_is_sent_ahead_of_the_first():
    with panel_rig() as (hardware, _):
        assert not hardware.mocks.panel.on
        hardware.display.show(noise(1))
        assert hardware.mocks.panel.bytes_received < 1034 + 60


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_a_panel_missing_at_start_is_found_later_at_either_address(address):
    with panel_rig(panel_plugged=False) as (hardware, _):
        assert "0x3C or 0x3D" in hardware.display.fault
        hardware.display.show(noise(1))
        hardware.mocks.panel.address = address
        hardware.mocks.panel.plug()
        hardware.display.check()
        assert hardware.display.fault is None
        assert same(hardware.mocks.panel.image(), noise(1))


@every_driver
@every_bus
def test_a_panel_that_drops_out_comes_back_with_the_latest_frame_and_brightness(driver, bus):
    with panel_rig(driver, bus) as (hardware, _):
        display, panel = hardware.display, hardware.mocks.panel
        display.show(noise(1))
        panel.unplug()
        display.show(noise(2))
        display.set_brightness(9)
        display.check()
        assert (display.fault is not None) == (bus == "i2c")
        panel.plug()
        display.check()
        assert display.fault is None
        assert same(panel.image(), noise(2))
        assert panel.contrast == 9


@every_driver
@pytest.mark.parametrize(("bus", "has_status", "checks"), [("i2c", True, 1), ("i2c", False, 10), ("spi", False, 1)])
def test_a_panel_that_lost_power_between_two_checks_is_redrawn(driver, bus, has_status, checks):
    with panel_rig(driver, bus) as (hardware, _):
        panel = hardware.mocks.panel
        panel.has_status = has_status
        hardware.display.show(noise(1))
        panel.unplug()
        panel.plug()
        hardware.display.show(flipped(noise(1), (3, 3, 9, 9)))
        for _ in range(checks):
            hardware.display.check()
        assert same(panel.image(), flipped(noise(1), (3, 3, 9, 9)))


def test_checking_a_healthy_panel_takes_four_bytes():
    with panel_rig() as (hardware, _):
        hardware.display.show(noise(1))
        assert {cost(hardware, hardware.display.check) for _ in range(30)} == {4}


def test_failed_tries_and_recoveries_leak_nothing():
    with panel_rig() as (hardware, _):
        exit_hooks = atexit._ncallbacks()
        tracemalloc.start()
        for _ in range(30):
            hardware.mocks.panel.unplug()
            hardware.display.check()
            hardware.mocks.panel.plug()
            hardware.display.check()
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert kept < 300_000
        assert atexit._ncallbacks() == exit_hooks


@every_bus
def test_sleep_wake_and_brightness_send_nothing_twice(bus):
    with panel_rig(bus=bus) as (hardware, _):
        display, panel = hardware.display, hardware.mocks.panel
        display.show(noise(1))
        display.set_brightness(1)
        assert panel.contrast == 1
        assert cost(hardware, lambda: (display.set_brightness(1), display.wake())) == 0
        display.sleep()
        assert cost(hardware, lambda: (display.sleep(), display.show(noise(2)))) == 0
        display.check()
        assert same(panel.image(), DARK)
        panel.unplug()
        panel.plug()
        display.wake()
        assert same(panel.image(), noise(2))


def test_closing_blanks_the_panel_for_good():
    with panel_rig() as (hardware, _):
        hardware.display.show(noise(1))
    hardware.display.wake()
    hardware.display.show(noise(2))
    hardware.close()
    assert not hardware.mocks.panel.on


@pytest.mark.parametrize(("driver", "fitted"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_pattern_looks_wrong_with_the_wrong_driver(driver, fitted):
    with panel_rig(driver, is_named=True) as (hardware, _):
        hardware.mocks.panel.plug(fitted)
        hardware.display.show(DARK)
        hardware.display.show(panel_pattern())
        assert hardware.mocks.panel.on
        assert not same(hardware.mocks.panel.image(), panel_pattern())


@pytest.mark.parametrize("has_status", [True, False])
@pytest.mark.parametrize("fitted", DRIVERS)
def test_an_sh1106_is_known_by_its_status_and_no_other_panel_is_taken_for_one(fitted, has_status):
    panel = Panel(DisplayWiring(driver=fitted))
    panel.has_status = has_status
    display = Display(DisplayWiring(), I2cLink(DisplayWiring(), MockI2cBus(panel)))
    assert display.driver == ("sh1106" if fitted == "sh1106" and has_status else "ssd1306")
    display.show(DARK)
    display.show(panel_pattern())
    assert same(panel.image(), panel_pattern()) == (fitted != "sh1106" or has_status)


def test_an_sh1106_that_is_plugged_in_later_is_known_too():
    with panel_rig(panel_plugged=False) as (hardware, _):
        hardware.display.show(noise(1))
        hardware.mocks.panel.plug("sh1106")
        hardware.display.check()
        assert same(hardware.mocks.panel.image(), noise(1))


@pytest.mark.parametrize("answers", [[0x00], [0x40], [0x43], [0x07], [0x48, 0x46], [OSError()], [0x48, OSError()]])
def test_a_doubtful_status_changes_nothing(answers):
    class Bus(MockI2cBus):
        coming = cycle(answers)

        def read_byte_data(self, address, register):
            if isinstance(answer := next(self.coming), OSError):
                raise answer
            return answer

    panel = Panel(DisplayWiring())
    display = Display(DisplayWiring(), I2cLink(DisplayWiring(), Bus(panel)))
    display.show(noise(1))
    assert same(panel.image(), noise(1))


def test_spi_runs_no_faster_than_an_sh1106_is_rated_for():
    wiring = wired("waveshare-hat").display
    device = MockSpiDevice(Panel(wiring), bool)
    SpiLink(wiring, device, dc=None)
    assert device.max_speed_hz == 4_000_000


def test_a_modelled_bus_takes_at_least_its_time():
    with panel_rig() as (hardware, _):
        hardware.mocks.panel.bus_hz = 400_000
        started = time.perf_counter()
        hardware.display.show(noise(1))
        assert time.perf_counter() - started >= 1034 * 9 / 400_000


def test_a_frame_of_the_wrong_size_is_a_bug():
    with panel_rig() as (hardware, _), pytest.raises(ValueError, match="128x64"):
        hardware.display.show(Image.new("1", (128, 32)))
