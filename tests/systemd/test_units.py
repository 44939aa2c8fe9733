"""The units, judged by systemd's own tools, and held to what the box needs."""

import re
import shutil
import subprocess

import pytest

from companion.store.durable.folder import SERVICE_FOLDER
from companion.system.config import SYSTEM_FILE
from companion.system.hotspot import WIFI_SOCKET
from companion.system.service import SWITCH_OFF_SOCKET
from tests.systemd.tools import PROJECT, SYSTEMD, require, unit_values

SERVICE = "tabletop-companion.service"
OFF, WIFI = SOCKETS = "tabletop-companion-off.socket", "tabletop-companion-wifi.socket"
UNITS = [*SYSTEMD.glob("*.service"), *SYSTEMD.glob("*.socket")]


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def verify(folder, extra=""):
    """verify wants each program to exist, so copies of the units name one that does."""
    units = [folder / unit.name for unit in UNITS]
    for unit in units:
        text = re.sub(r"(?m)^ExecStart=\S+", f"ExecStart={shutil.which('true')}", (SYSTEMD / unit.name).read_text())
        unit.write_text(text.replace("[Service]\n", f"[Service]\n{extra}"))
    return run(require("systemd-analyze"), "verify", "--recursive-errors=no", *units)


def test_the_units_verify_without_a_warning(tmp_path):
    result = verify(tmp_path)
    assert result.returncode == 0, result.stderr
    assert "tabletop-companion" not in result.stderr


def test_verifying_would_catch_a_misspelt_key(tmp_path):
    assert verify(tmp_path, "WatchdogSecs=30\n").returncode != 0


def test_the_exposure_is_at_most_3():
    result = run(require("systemd-analyze"), "security", "--offline=true", "--threshold=30", SYSTEMD / SERVICE)
    assert result.returncode == 0, result.stdout + result.stderr


def test_every_script_passes_shellcheck():
    folders = (SYSTEMD, PROJECT / "tests/install", PROJECT / "tests/vm")
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    scripts = [path for path in files if path.suffix == ".sh" or re.match(rb"#!.*sh\n", path.read_bytes())]
    assert {SYSTEMD / "install.sh", SYSTEMD / "deb/postinst"} < set(scripts)
    result = run(require("shellcheck"), f"--source-path={PROJECT}", *scripts)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    "key",
    [
        "PrivateDevices",
        "DevicePolicy",
        "DeviceAllow",
        "ProtectClock",
        "PrivateUsers",
        "DynamicUser",
        "ProcSubset",
        "PrivateNetwork",
        "IPAddressDeny",
    ],
)
def test_no_hardening_hides_the_devices_or_the_network(key):
    assert unit_values(SERVICE, key) == []


def test_every_account_that_a_unit_names_is_created():
    """systemd-analyze does not notice a missing one."""
    lines = (SYSTEMD / "sysusers.conf").read_text().splitlines()
    created = {line.split()[1] for line in lines if line.startswith(("u ", "g "))}
    named = {name for key in ("User", "Group", "SupplementaryGroups") for name in unit_values(SERVICE, key)}
    assert named == created == {"companion", "gpio", "i2c", "spi", "dialout", "audio"}


def test_it_never_gives_up_and_waits_for_no_network():
    assert unit_values(SERVICE, "Restart") == ["always"]
    assert unit_values(SERVICE, "StartLimitIntervalSec") == ["0"]
    assert [unit_values(unit, "DefaultDependencies") for unit in (SERVICE, *SOCKETS)] == [["no"]] * 3
    early = {"local-fs.target", "systemd-modules-load.service", "systemd-udev-trigger.service", "time-set.target"}
    assert set(unit_values(SERVICE, "After")) == {*early, *SOCKETS}


def test_the_working_directory_is_in_ram():
    assert unit_values(SERVICE, "WorkingDirectory") == ["/run/" + unit_values(SERVICE, "RuntimeDirectory")[0]]


def test_the_units_and_the_program_agree_on_paths():
    command = unit_values(SERVICE, "ExecStart")
    assert command[command.index("--config") + 1] == str(SYSTEM_FILE)
    assert command[command.index("--data") + 1] == str(SERVICE_FOLDER)
    assert str(SERVICE_FOLDER) == "/var/lib/" + unit_values(SERVICE, "StateDirectory")[0]
    assert unit_values(OFF, "ListenDatagram") == [SWITCH_OFF_SOCKET]
    assert unit_values(WIFI, "ListenStream") == [WIFI_SOCKET]


@pytest.mark.parametrize("socket", SOCKETS)
def test_only_the_service_may_ask(socket):
    assert unit_values(socket, "SocketUser") == unit_values(SERVICE, "User")
    assert unit_values(socket, "SocketMode") == ["0600"]
