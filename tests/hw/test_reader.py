import os
import threading
import tty
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hw.events import ReaderLink, Throw
from hw.reader.formats import Parser
from hw.reader.port import Reader
from hw.reader.stream import Lines, Settler
from hw.wiring import DiceWiring
from tests.hw.rig import PATIENCE, Events, rig, wired


def parsed(line, **dice):
    return Parser(DiceWiring(**dice)).parse(line.encode())


@pytest.mark.parametrize(
    ("form", "line", "faces", "single"),
    [
        ("companion", "ROLL red trophy", "red trophy", False),
        ("companion", "DICE:4,x3", "4 x3", False),
        ("companion", "stop", "stop", False),
        ("companion", "\ufeff Roll:\tDooDoo ,  04, ×2 ", "doo-doo 4 x2", False),
        ("pixels", "   Roll state: ON_FACE value: 17", "17", True),
        ("godice", "✅ STABLE: 3 (xyz: 0,64,-2)", "3", True),
        ("sentence", "You rolled a 4", "4", True),
        ("sentence", "You rolled a: 4", "4", True),
        ("sentence", "You rolled an 8!", "8", True),
        ("sentence", "You rolled a 3 and a 5", "3 5", False),
        ("sentence", "You rolled a 1, a 2, and a 3.", "1 2 3", False),
        (r"d1=(\d+)  d2=(\w+)", "t=99 D1=2  D2=Blue", "2 blue", False),
        (r"Result: (\d+)(?: and (\d+))?", "Result: 6", "6", True),
    ],
)
def test_each_format_finds_its_faces(form, line, faces, single):
    assert parsed(line, format=form) == Throw(tuple(faces.split()), single)


@pytest.mark.parametrize(
    ("form", "line"),
    [
        *[("companion", line) for line in ("ROLL", "DICE:", ",", "Ready", "Roll the dice", "DICE: ready", "red led")],
        *[("companion", line) for line in ("115200", "-4", "4.5", "٤", "red\0", "\x1b[0m4", "1 " * 13, "rollred")],
        ("companion", "rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)"),
        ("pixels", "   Roll state: ROLLING value: 17"),
        ("pixels", "   Roll state: CROOKED value: 3"),
        ("godice", "Battery: 53%"),
        ("godice", "LastRoll:3"),
        ("godice", "TILT_STABLE: 3 (xyz: 0,64,-2)"),
        ("sentence", "You rolled a 3 and a"),
        ("sentence", "You rolled 12 times"),
        ("pips", "PIPS"),
        (r"(\d*)", "Ready"),
    ],
)
def test_other_lines_are_not_throws(form, line):
    assert parsed(line, format=form) is None


def test_the_settings_overrule_a_formats_habits():
    assert parsed("red", one_at_a_time=True).single
    assert parsed("PIPS 4", format="pips", one_at_a_time=True) == Throw(("4",), single=True)
    assert Parser(DiceWiring(format="pips")).settle > 0
    assert Parser(DiceWiring(format="pips", settle=0)).settle == 0


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([b"17", b"\r", b"\n", b"\xff", b" " * 127]), max_size=20), st.integers(1, 300))
def test_lines_do_not_depend_on_how_the_bytes_arrive(parts, size):
    stream, lines = b"".join(parts), Lines()
    found = [line for start in range(0, len(stream), size) for line in lines.feed(stream[start : start + size])]
    assert found == [line for line in stream.replace(b"\r", b"\n").split(b"\n")[:-1] if 0 < len(line) <= 256]


@pytest.mark.parametrize(
    ("readings", "throws"),
    [
        pytest.param("1524", "4", id="a shaker comes to rest"),
        pytest.param("4" * 20, "4", id="a camera repeats itself"),
        pytest.param("66666.....66666", "66", id="two sixes with a pause"),
        pytest.param("666662566666", "66", id="two sixes with a tumble"),
        pytest.param("44444344444", "4", id="one frame flickers"),
        pytest.param("4444433333", "43", id="the die is turned"),
        pytest.param("4.....4", "44", id="lone lines"),
    ],
)
def test_a_stream_settles(readings, throws):
    settler, found = Settler(3), ""
    for now, reading in enumerate(readings + "....."):
        if throw := settler.settled(now):
            found += throw.faces[0]
        if reading != ".":
            settler.read(Throw((reading,), True), now)
    assert found == throws


def faces(events):
    return [" ".join(throw.faces) for throw in events.take(Throw)]


def test_the_first_line_arrives_and_repeats_count():
    with rig() as (hardware, events):
        hardware.mocks.reader.send("6")
        hardware.mocks.reader.send("6")
        assert faces(events) == ["6", "6"]


def test_half_lines_binary_and_floods_never_become_throws():
    with rig() as (hardware, events):
        reader = hardware.mocks.reader
        reader.send_bytes(b"1")
        assert faces(events) == []
        reader.send_bytes(b"7\n" + bytes(range(256)) * 4 + b"\n" + b" " * 50_000)
        reader.send("red")
        reader.send("blue")
        assert faces(events) == ["17", "blue"]


def test_unplugging_forgets_a_half_line_and_plugging_in_works_again():
    with rig() as (hardware, events):
        reader = hardware.mocks.reader
        reader.send_bytes(b"1")
        reader.unplug()
        reader.send("red")
        reader.plug()
        assert [link.connected for link in events.take(ReaderLink)] == [True, False, True]
        reader.send("2")
        assert faces(events) == ["2"]


def test_nothing_is_left_open_or_running():
    descriptors, threads = len(os.listdir("/dev/fd")), set(threading.enumerate())
    with rig(wired(buzzer={"pin": 12})) as (hardware, _):
        for _ in range(3):
            hardware.mocks.reader.unplug()
            hardware.mocks.reader.plug()
    assert len(os.listdir("/dev/fd")) <= descriptors
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def pty():
    far_end, near_end = os.openpty()
    tty.setraw(near_end)
    yield far_end, os.ttyname(near_end)
    os.close(far_end)
    os.close(near_end)


def test_auto_finds_a_streaming_reader_that_is_plugged_in_later(pty, tmp_path):
    far_end, path = pty
    with rig(wired(dice={"port": "auto", "settle": 0.05}), root=tmp_path) as (hardware, events):
        assert hardware.mocks.reader is None
        link = tmp_path / "dev/serial/by-id/usb-shaker"
        link.parent.mkdir(parents=True)
        link.symlink_to(path)
        hardware.reader.look_now()
        assert events.next(ReaderLink) == ReaderLink(True, str(link))
        os.write(far_end, b"DICE:1,4\nDICE:5,5\nDICE:2,3\n")
        assert events.next(Throw).faces == ("2", "3")


def test_the_tail_of_a_line_that_began_before_we_listened_is_dropped(pty):
    far_end, path = pty
    events = Events()
    with closing(Reader(DiceWiring(), lambda: [path], events.put, join_seconds=PATIENCE)) as reader:
        # Opening the port empties it, so keep talking until it has been heard.
        while not reader.wait_until(lambda: reader.connected, 0.01):
            os.write(far_end, b" ")
        os.write(far_end, b"7\n12\n")
        assert events.next(Throw).faces == ("12",)
