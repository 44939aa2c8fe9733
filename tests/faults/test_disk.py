"""A disk that is full, read-only or slow. The kernel does the refusing."""

import shutil
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest

from companion.testing import disk_full, rig
from hw.events import Key
from tests.faults.processes import PATIENCE, unprivileged
from tests.samples import TURBO
from tests.store.games import PAGE, fill, overwrite, records, turbo

pytestmark = pytest.mark.usefixtures("no_bugs")
RETRY_SECONDS = 2
RED, BOTH = ["throw red"], ["throw red", "throw blue green"]


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (*folder.iterdir(), folder)}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            if path.exists():
                path.chmod(mode)


def warns(box):
    assert box.panel_shows_the_screen()
    return "not saved" in box.text


def as_a_pulled_plug_leaves_it(folder):
    """Game 1 with one entry, which is only in the log."""
    with rig(folder / "before") as box:
        box.begin(TURBO).pick("red")
        return shutil.copytree(folder / "before", folder / "after")


def as_a_clean_stop_leaves_it(folder):
    return fill(folder / "after", [turbo(*RED)]).parent


def start_on_a_bad_disk(folder, refusing):
    with ExitStack() as fault:
        fault.enter_context(refusing(folder))
        with rig(folder) as box:
            assert (box.entries, warns(box)) == (RED, True)
            assert warns(box.pick("blue", "green").wait(RETRY_SECONDS))
            fault.close()
            assert not warns(box.wait(RETRY_SECONDS))
            assert records(folder) == {1: BOTH}


def test_full_in_mid_game_play_goes_on_and_all_is_saved_once_there_is_room(box, tmp_path, caplog):
    box.begin(TURBO).pick("red")
    with disk_full():
        assert warns(box.pick("blue", "yellow").press("b").pick("blue", "green"))
        box.begin(TURBO).pick("yellow").menu("saved-games").press("down a")
        assert (box.entries, warns(box.wait(RETRY_SECONDS))) == (BOTH, True)
    assert records(tmp_path / "data") == {1: RED}
    assert not warns(box.wait(RETRY_SECONDS))
    assert records(tmp_path / "data") == {1: BOTH, 2: ["throw yellow"]}
    assert [message.split()[0] for message in caplog.messages] == ["Cannot", "Saving"]


@pytest.mark.parametrize("left", [as_a_clean_stop_leaves_it, as_a_pulled_plug_leaves_it])
def test_full_at_the_start(tmp_path, left):
    start_on_a_bad_disk(left(tmp_path), lambda folder: disk_full())


@pytest.mark.parametrize("room", [0, 100, PAGE, 5 * PAGE])
def test_full_at_the_very_first_start(tmp_path, room):
    with disk_full(room), rig(tmp_path) as box:
        assert warns(box.begin(TURBO).pick("red", "blue", "green"))
    with rig(tmp_path) as box:
        box.begin(TURBO).pick("red")
        assert not warns(box)
        assert box.store.rescues == 0


def test_what_waits_is_saved_on_the_way_out(tmp_path):
    with rig(tmp_path) as box, disk_full():
        box.begin(TURBO).pick("red")
    assert records(tmp_path) == {1: RED}


def test_full_and_damaged_at_once(tmp_path):
    path = fill(tmp_path, [turbo(*RED)])
    overwrite(path, 0, bytes(PAGE))
    damaged = path.read_bytes()
    with disk_full(), rig(tmp_path) as box:
        box.read_on()
        assert warns(box.press("a").pick("blue", "green"))
        assert box.entries == BOTH
    assert [file.read_bytes() for file in tmp_path.glob("*.db")] == [damaged]
    with rig(tmp_path) as box:
        assert (box.entries, warns(box)) == (RED, False)


def read_only_disks(folder):
    for left in (as_a_clean_stop_leaves_it, as_a_pulled_plug_leaves_it):
        (folder / left.__name__).mkdir()
        start_on_a_bad_disk(left(folder / left.__name__), read_only)
    folder = folder / "empty"
    folder.mkdir()
    with read_only(folder), rig(folder) as box:
        assert warns(box.begin(TURBO).pick("red"))
    with rig(folder) as box:
        box.begin(TURBO).pick("red")
        with read_only(folder):
            # As when the kernel remounts a failing card: a write to an open file fails, and so does opening it again.
            with disk_full():
                box.pick("blue")
            assert warns(box.pick("green").wait(RETRY_SECONDS))
        assert not warns(box.wait(RETRY_SECONDS))
        assert records(folder) == {1: BOTH}


def test_read_only_at_the_start_and_in_mid_game(tmp_path):
    unprivileged("tests.faults.test_disk", read_only_disks, tmp_path)


def test_a_save_that_stalls_for_three_seconds_loses_no_press_and_the_watchdog_is_fed(tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "n"))
        systemd.settimeout(PATIENCE)
        monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
        # A feed is due each second, so the stall makes one overdue.
        monkeypatch.setenv("WATCHDOG_USEC", "4000000")
        with rig(tmp_path) as box, ThreadPoolExecutor(1) as other_program:
            box.begin(TURBO)
            assert [systemd.recv(256) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
            before = box.mocks.panel.image().tobytes()
            locked = threading.Event()

            def hold_the_file_while_someone_plays():
                with closing(sqlite3.connect(tmp_path / "companion.db")) as database:
                    database.execute("BEGIN IMMEDIATE")
                    locked.set()
                    for key in (Key.LEFT, Key.UP, Key.RIGHT, Key.A, Key.A):
                        box.mocks.press(key)
                        time.sleep(0.6)
                    return box.mocks.panel.image().tobytes(), box.box.screen.alert

            holding = other_program.submit(hold_the_file_while_someone_plays)
            assert locked.wait(PATIENCE)
            box.daemon.turn(PATIENCE)
            panel, warning = holding.result()
            assert panel == before or warning
            systemd.setblocking(False)
            assert systemd.recv(256) == b"WATCHDOG=1"
            for _ in range(4):
                box.wait(RETRY_SECONDS)
            assert not warns(box)
            assert [entry.split()[0] for entry in records(tmp_path)[1]] == ["throw", "throw", "stop"]
