import os
import random
import select
import signal
import termios
import threading
from contextlib import contextmanager

import pytest
from PIL import Image

from hw.events import Key, Press, Throw
from hw.pattern import panel_pattern
from hw.terminal import Terminal
from hw.terminal.keyboard import Keyboard
from hw.terminal.picture import layout
from hw.wiring import PROFILES
from tests.hw.rig import PATIENCE, rig

NOISE = Image.frombytes("1", (128, 64), random.Random(1).randbytes(1024))
# Unicode's dots 1 to 8, as (across, down).
DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
LIT = {(x, y) for x in range(128) for y in range(64) if NOISE.getpixel((x, y))}


def cells(columns, rows):
    lines = layout(NOISE, "title", ["", "", ""], columns, rows)
    panel = [line[1:-1] for line in lines if line.startswith("│")]
    return [(x, y, char) for y, line in enumerate(panel) for x, char in enumerate(line) if char != " "]


def test_braille_shows_every_pixel_in_80_by_24():
    assert {
        (2 * x + across, 4 * y + down)
        for x, y, char in cells(80, 24)
        for bit, (across, down) in enumerate(DOTS)
        if (ord(char) - 0x2800) >> bit & 1
    } == LIT


def test_half_blocks_show_every_pixel_in_a_large_window():
    halves = {"▀": [0], "▄": [1], "█": [0, 1]}
    assert {(x, 2 * y + down) for x, y, char in cells(130, 38) for down in halves[char]} == LIT


def test_a_small_window_says_what_is_needed():
    assert "66x22 is needed." in layout(NOISE, "title", ["", "", ""], 65, 24)


def test_a_title_cannot_steer_the_terminal():
    assert layout(NOISE, "a\x1b[2Jb", [], 80, 24)[0] == "a?[2Jb"


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        (["\x1b[A\x1b[B\x1bOC\x1b[1;5D"], "up down right left"),
        (["\x1b", "[", "A"], "up"),
        (["\n aA"], "a a a a"),
        (["\x7fbm"], "b b hold-a"),
        pytest.param(["\x1bOQ\x1b[[A\x1b[3~x"], "", id="function keys press nothing"),
        pytest.param(["dab", "\x1b", "", "b"], "b", id="typing a throw presses nothing until Escape"),
    ],
)
def test_keys_press_buttons(chunks, expected):
    with rig() as (hardware, events):
        keyboard = Keyboard(hardware.mocks, dice=lambda: None, quit=pytest.fail)
        for chunk in chunks:
            keyboard.feed(chunk)
        assert " ".join(press.key for press in events.take(Press)) == expected


def test_dice_are_thrown_or_typed():
    lines = ["ROLL red", None]
    with rig() as (hardware, events):
        keyboard = Keyboard(hardware.mocks, dice=lambda: lines.pop(0), quit=pytest.fail)
        keyboard.feed("tt")
        assert "not waiting" in keyboard.lines()[-1]
        keyboard.feed("dbluq\x7fe 4\n")
        keyboard.feed("dpurple\n")
        assert "not a throw" in keyboard.lines()[-1]
        assert [throw.faces for throw in events.take(Throw)] == [("red",), ("blue", "4")]


def test_only_fitted_buttons_are_explained():
    with rig(PROFILES["three-buttons"]) as (hardware, _):
        keyboard = Keyboard(hardware.mocks, dice=lambda: None, quit=pytest.fail)
        keyboard.feed("\x1b[D")
        assert keyboard.lines()[0].startswith("Down arrow: next")
        assert keyboard.lines()[-1] == "This box has no left button."


@contextmanager
def window():
    user, program = os.openpty()
    termios.tcsetwinsize(program, (24, 80))
    try:
        yield user, program
    finally:
        os.close(user)
        os.close(program)


def read_until(user, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([user], [], [], PATIENCE)[0], seen
        seen += os.read(user, 65536)


def test_the_terminal_draws_reads_resizes_and_quits():
    done = threading.Event()
    with rig() as (hardware, events), window() as (user, program):
        options = {"dice": lambda: None, "quit": done.set, "input_fd": program, "output_fd": program}
        with Terminal(hardware.mocks, title="Mock box", **options) as terminal:
            read_until(user, "q: quit")
            hardware.display.show(panel_pattern())
            terminal.refresh()
            read_until(user, "⣀⣸│")
            os.write(user, b"\x1b[A")
            assert events.next(Press).key is Key.UP
            termios.tcsetwinsize(program, (10, 40))
            signal.raise_signal(signal.SIGWINCH)
            read_until(user, "too small")
            os.write(user, b"\x03")
            assert done.wait(PATIENCE)


def test_the_terminal_is_restored_after_a_crash():
    with rig() as (hardware, _), window() as (user, program):
        before = termios.tcgetattr(program)
        terminal = Terminal(
            hardware.mocks, title="", dice=lambda: None, quit=print, input_fd=program, output_fd=program
        )
        with pytest.raises(RuntimeError), terminal:
            raise RuntimeError
        assert termios.tcgetattr(program) == before
        read_until(user, "\x1b[?25h\x1b[?1049l")
        terminal.refresh()
