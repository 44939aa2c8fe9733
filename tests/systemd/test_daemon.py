"""The real daemon, started as systemd starts it, against a real notify socket."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.systemd.tools import unit_values

PATIENCE = 60


@pytest.fixture
def systemd(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path / "n"))
        listener.settimeout(PATIENCE)
        yield listener


@contextmanager
def service(systemd, folder, settings=""):
    """The unit's own command and umask, on the mocks and with its paths moved into the folder."""
    (folder / "settings.toml").write_text(settings)
    _, *arguments = unit_values("tabletop-companion.service", "ExecStart")
    arguments[arguments.index("--data") + 1] = folder / "data"
    arguments[arguments.index("--config") + 1] = folder / "settings.toml"
    with subprocess.Popen(
        [sys.executable, "-m", "companion", *arguments, "--mock"],
        cwd=folder,
        env={**os.environ, "NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "100000"},
        umask=int(unit_values("tabletop-companion.service", "UMask")[0], 8),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    ) as daemon:
        try:
            yield daemon
        finally:
            daemon.kill()


def test_it_reports_ready_feeds_the_watchdog_while_idle_and_stops_cleanly(systemd, tmp_path):
    with service(systemd, tmp_path) as daemon:
        assert [systemd.recv(256) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        daemon.send_signal(signal.SIGTERM)
        while (message := systemd.recv(256)) != b"STOPPING=1":
            assert message == b"WATCHDOG=1"
        assert daemon.wait(PATIENCE) == 0


def test_the_group_may_write_everything_that_the_service_stores(systemd, tmp_path):
    """SQLite's own default is 0644, whatever the umask allows, and that would shut out the owner's login."""
    with service(systemd, tmp_path):
        assert systemd.recv(256) == b"READY=1"
        modes = {path.name: path.stat().st_mode & 0o060 for path in (tmp_path / "data").rglob("*")}
    assert set(modes.values()) == {0o060}, modes


def test_with_bad_settings_it_starts_and_tells_systemd_the_line(systemd, tmp_path):
    with service(systemd, tmp_path, "[dispaly]\n"):
        assert systemd.recv(256) == b"READY=1"
        assert "Settings line 1: [dispaly] unknown key" in systemd.recv(1024).decode()
