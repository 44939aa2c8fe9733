"""What the reader's thread does to its port, and what a reader can't do to the box."""

import fcntl
import os
import select
import struct
import termios
import tty
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.system.config import parse_settings
from companion.system.doctor.live import LiveTest
from hw.events import ReaderLink, Throw
from hw.reader.port import Reader
from tests.hw.rig import PATIENCE, Events, rig, wired

ENDLESS = r"format = '^((?:\w+ ?)+)$'"
SENTENCE = b"the quick brown fox jumps over the lazy dog and its kittens!\n"


@contextmanager
def terminal():
    far_end, near_end = os.openpty()
    tty.setraw(near_end)
    try:
        yield far_end, os.ttyname(near_end)
    finally:
        os.close(far_end)
        os.close(near_end)


@contextmanager
def connected(settings):
    dice, events = parse_settings(f"[dice]\n{settings}").wiring.dice, Events()
    with terminal() as (far_end, path), closing(Reader(dice, lambda: [path], events.put, join_seconds=0)) as reader:
        events.next(ReaderLink)
        yield reader, far_end, events


def searchers():
    children = " ".join(path.read_text() for path in Path("/proc/self/task").glob("*/children")).split()
    return [int(child) for child in children if b"searcher.py" in Path(f"/proc/{child}/cmdline").read_bytes()]


def test_send_goes_out_when_the_port_opens():
    with connected('send = "scan on"') as (_, far_end, _):
        assert select.select([far_end], [], [], PATIENCE)[0]
        assert os.read(far_end, 8) == b"scan on\n"


@pytest.mark.parametrize(
    ("settings", "asserted"),
    [("", (True, True)), ("dtr = false", (False, True)), ("dtr = false\nrts = false", (False, False))],
)
def test_dtr_and_rts_are_set_once_as_the_settings_say(monkeypatch, settings, asserted):
    levels, real = [], fcntl.ioctl

    # A pseudo-terminal has no such lines.
    def ioctl(descriptor, request, *arguments):
        if request not in (termios.TIOCMBIS, termios.TIOCMBIC):
            return real(descriptor, request, *arguments)
        return levels.append((*struct.unpack("I", arguments[0]), request == termios.TIOCMBIS))

    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    with connected(settings):
        assert levels == list(zip((termios.TIOCM_DTR, termios.TIOCM_RTS), asserted, strict=True))


@pytest.mark.parametrize("line", ["send = 5", "send = true", f'send = "{"s" * 201}"', 'dtr = "no"', "rts = 0"], ids=len)
def test_a_bad_setting_is_named(line):
    with pytest.raises(CompanionError, match=f"dice.{line.split()[0]}: "):
        parse_settings(f"[dice]\n{line}")


def test_an_endless_pattern_costs_only_its_line_and_leaves_no_process():
    with connected(ENDLESS) as (reader, far_end, events):
        os.write(far_end, SENTENCE + b"red 4\n" + SENTENCE)
        assert events.next(Throw).faces == ("red", "4")
        os.write(far_end, SENTENCE * 60 + b"blue\n")
        assert events.next(Throw).faces == ("blue",)
        assert reader.wait_until(lambda: reader.warning, PATIENCE)
        assert "took too long" in reader.warning
        assert len(reader.recent) < 20
        assert len(searchers()) == 1
    assert searchers() == []


def test_a_search_that_was_killed_is_started_again():
    with connected(r"format = 'Würfel: (\d)'") as (_, far_end, events):
        [searcher] = searchers()
        os.kill(searcher, 9)
        os.waitid(os.P_PID, searcher, os.WEXITED | os.WNOWAIT)
        os.write(far_end, "WÜRFEL: 4\n".encode())
        assert events.next(Throw) == Throw(("4",), single=True)


def test_a_flood_leaves_no_queue_and_the_last_lines_are_kept():
    with rig() as (hardware, events):
        hardware.mocks.reader.send_bytes(b"ROLL red\n" * 20_000 + b"Ready\nROLL blue\n")
        throws = events.take(Throw)
        assert len(throws) < 1000
        assert throws[-1].faces == ("blue",)
        assert hardware.reader.recent == (*[b"ROLL red"] * 18, b"Ready", b"ROLL blue")


def test_reset_noise_does_not_swallow_a_throw():
    with rig() as (hardware, events):
        hardware.mocks.reader.send_bytes(b"\0")
        hardware.mocks.reader.wait(3)
        hardware.mocks.reader.send("ROLL red")
        assert events.take(Throw) == [Throw(("red",), single=False)]


@pytest.mark.parametrize(("asserted", "hint"), [(True, "dtr = false and rts = false"), (False, "dtr = true")])
def test_the_live_test_has_a_hint_for_a_silent_reader(asserted, hint):
    with terminal() as (_, path):
        wiring = wired(dice={"port": path, "dtr": asserted, "rts": asserted})
        with rig(wiring) as (hardware, events):
            assert hardware.reader.wait_until(lambda: hardware.reader.connected, PATIENCE)
            assert any(hint in line for line in LiveTest(wiring, hardware, events).run(0))
