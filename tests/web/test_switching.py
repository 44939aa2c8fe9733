"""Turning the page on and off, and a box that plays on whatever becomes of it."""

import os
import pty
import re
import select
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from companion.system.config import Settings
from companion.web.server.network import public_address, routed_interfaces
from tests.samples import TURBO
from tests.web.serving import LOOPBACK, PATIENCE, Client, serving, until

IN_SETTINGS = Settings(web=(LOOPBACK, 0))
SYSTEMD = ("INVOCATION_ID", "JOURNAL_STREAM", "NOTIFY_SOCKET")


def pick(served, *ids):
    served.do(lambda box: box.menu("box", "phone-page", *ids))
    served.settle()
    return served.do(lambda box: (box.text, box.press("hold-a"))[0])


@contextmanager
def companion_run(*arguments, environment=(), python=()):
    """It runs until its standard input is closed."""
    command = [sys.executable, *python, "-m", "companion", "run", "--mock", "--presses", "-", *arguments]
    clean = {name: value for name, value in os.environ.items() if name not in SYSTEMD}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, env=clean | dict(environment), **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_menu_turns_it_off_and_on_and_is_remembered(tmp_path, no_bugs):
    with serving(tmp_path, None, IN_SETTINGS) as served:
        client = served.paired()
        with client.listen() as stream:
            assert "Turn on" in pick(served, "turn-off")
            assert next(iter(stream))
            list(stream)
    with serving(tmp_path, None, IN_SETTINGS) as served:
        assert not served.phone.on
        assert "Scan, or open" in pick(served, "turn-on")
        assert Client(served.port, client.token).get("/api/state")["game"] is None
    with serving(tmp_path, None, IN_SETTINGS) as served:
        assert served.phone.server


def test_a_given_address_is_for_one_run(tmp_path):
    with serving(tmp_path) as served:
        pick(served, "turn-off")
        pick(served, "turn-on")
        assert served.do(lambda box: box.session.prefs.get("phone page")) is None


def test_a_busy_port_is_shown_and_can_be_tried_again(tmp_path, no_bugs):
    with socket.create_server((LOOPBACK, 0)) as other, serving(tmp_path, other.getsockname()) as served:
        port = other.getsockname()[1]
        served.begin(TURBO)
        served.press("up")
        assert served.entries == ["throw red"]
        assert f"Port {port} is in use" in pick(served)
        other.close()
        pick(served, "try-again")
        assert served.paired().get("/api/state")["turn"] == 1


def test_a_crash_of_the_server_is_shown_and_the_box_plays_on(tmp_path):
    with serving(tmp_path) as served:
        served.begin(TURBO)
        client = served.paired()
        served.phone.server.feed.events.call_soon_threadsafe(sys.exit)
        until(lambda: served.phone.fault)
        served.press("up")
        assert served.entries == ["throw red"]
        assert "stopped on an error" in pick(served)
        pick(served, "try-again")
        assert Client(served.port, client.token).get("/api/state")["turn"] == 1


def test_on_a_pc_the_link_is_printed_and_pairs():
    with companion_run("--web", f"{LOOPBACK}:0") as process:
        port, path = re.fullmatch(r"Phone page: http://127.0.0.1:(\d+)(/p/\d+)\n", process.stdout.readline()).groups()
        assert Client(int(port)).request("GET", path).status == 303
        _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors.count("\n")) == (0, 1)


def test_the_link_is_above_the_panel_in_a_terminal():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "companion", "run", "--mock", "--web", f"{LOOPBACK}:0"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            shown = b""
            while not (link := re.search(rb"\[\?1049h.*127.0.0.1:(\d+)(/p/\d{8})", shown, re.DOTALL)):
                assert select.select([ours], [], [], PATIENCE)[0], shown
                shown += os.read(ours, 65536)
            assert Client(int(link[1])).request("GET", link[2].decode()).status == 303
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_under_systemd_no_code_is_printed():
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]

    def answers():
        try:
            return Client(port).request("GET", "/api/state").status == 401
        except ConnectionError:
            return False

    with companion_run("--web", f"{LOOPBACK}:{port}", environment={"INVOCATION_ID": "1"}) as process:
        until(answers)
        assert not re.search(r"/p/|\d{4}", "".join(process.communicate(timeout=PATIENCE)))


def test_while_it_is_off_no_server_is_even_imported():
    with companion_run(python=["-X", "importtime"]) as process:
        _, imports = process.communicate("hold-a\nup\nup\na\na\n", timeout=PATIENCE)
    assert "companion.web.phone" in imports
    assert not re.search("starlette|uvicorn|segno|asyncio", imports)


def test_a_wrong_address_names_the_option():
    with companion_run("--web", "8080") as process:
        _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert "--web: expected HOST:PORT" in errors


@pytest.mark.parametrize(
    ("routes", "first"),
    [
        ([("docker0", "0000FFFF"), ("wlan0", "00FFFFFF"), ("eth0", "00000000")], "eth0"),
        ([("docker0", "0000FFFF"), ("wlan0", "00FFFFFF")], "wlan0"),
    ],
)
def test_the_address_shown_is_the_one_that_a_phone_can_reach(routes, first):
    rows = [f"{name}\t00000000\t00000000\t0001\t0\t0\t100\t{mask}\t0\t0\t0" for name, mask in routes]
    assert routed_interfaces("\n".join(["Iface\tDestination", *rows, ""]))[0] == first


def test_an_address_for_a_browser():
    assert public_address("::1", 80) == "[::1]:80"
    assert re.fullmatch(r"([1-9][0-9.]+|.+\.local):8080", public_address("0.0.0.0", 8080))
