"""Installing, upgrading and uninstalling, staged in a folder."""

import fcntl
import stat
import sys

import pytest

from companion.system.config import load_settings
from hw.wiring import PROFILES
from tests.depth import cases
from tests.systemd.stage import Stage
from tests.systemd.tools import SYSTEMD

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")
UNIT = "etc/systemd/system/tabletop-companion.service"


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path)


@pytest.fixture
def box(stage):
    """A box that has been rebooted, set up and played on."""
    stage.write("dev/i2c-1", "")
    assert stage.install("one").returncode == 0
    stage.settings.write_text('players = ["Mia"]\n')
    (stage.data / "games").write_text("saved")
    return stage


def assert_kept(box):
    assert box.settings.read_text() == 'players = ["Mia"]\n'
    assert (box.data / "games").read_text() == "saved"


def test_a_first_install_sets_everything_up(stage):
    result = stage.install("one", REAL_CHECK="yes")
    assert result.returncode == 0, result.stdout
    assert stage.running == stage.on_the_path == "one"
    assert (stage.root / UNIT).read_text() == (SYSTEMD / "tabletop-companion.service").read_text()
    assert {
        "etc/systemd/system/tabletop-companion-off.socket",
        "etc/systemd/system/tabletop-companion-off.service",
        "etc/systemd/system/tabletop-companion-wifi.socket",
        "etc/systemd/system/tabletop-companion-wifi@.service",
        "usr/local/sbin/tabletop-companion-wifi",
        "etc/udev/rules.d/70-tabletop-companion.rules",
        "etc/modules-load.d/tabletop-companion.conf",
    } <= stage.files
    assert stat.S_IMODE(stage.data.stat().st_mode) == 0o2770
    assert stat.S_IMODE(stage.releases[0].stat().st_mode) == 0o755
    assert load_settings(stage.settings).wiring == PROFILES["adafruit-bonnet"]
    assert "dtparam=i2c_arm_baudrate=400000" in stage.boot_config.read_text()
    for command in (
        "python3-lgpio",
        "--system-site-packages",
        "systemctl enable",
        "companion,gpio,i2c,spi,dialout,audio mia",
    ):
        assert command in stage.commands
    assert "sudo reboot" in result.stdout


def test_the_profile_chooses_the_bus(stage):
    assert stage.install("one", "--profile=waveshare-hat", REAL_CHECK="yes").returncode == 0
    assert load_settings(stage.settings).wiring == PROFILES["waveshare-hat"]
    assert "dtparam=spi=on" in stage.boot_config.read_text()
    assert "i2c" not in stage.boot_config.read_text()


def test_a_bus_that_comes_on_at_once_spares_the_reboot(stage):
    result = stage.install("one", LIVE_BUS="yes")
    assert (result.returncode, "reboot" in result.stdout) == (0, False)
    assert "dtparam i2c_arm=on" in stage.commands


def test_settings_on_the_card_replace_the_old_ones_and_choose_the_bus(box):
    card = box.write("boot/firmware/tabletop-companion.toml.txt", 'profile = "waveshare-hat"')
    assert box.install("two", REAL_CHECK="yes").returncode == 0
    assert load_settings(box.settings).wiring == PROFILES["waveshare-hat"]
    assert box.settings.with_suffix(".toml.old").read_text() == 'players = ["Mia"]\n'
    assert "dtparam=spi=on" in box.boot_config.read_text()
    assert not card.exists()


@pytest.mark.parametrize("options", [[], ["--uninstall"]])
def test_a_box_that_has_the_package_is_left_to_apt(stage, options):
    stage.write("usr/lib/systemd/system/tabletop-companion.service", "")
    files = stage.files
    result = stage.install("one", *options)
    assert (result.returncode, "sudo apt remove tabletop-companion" in result.stdout) == (1, True)
    assert stage.files == files


def test_a_first_install_that_cannot_start_asks_for_a_reboot_and_after_one_for_the_doctor(stage):
    first = stage.install("one", UNWIRED="yes")
    assert (first.returncode, "sudo reboot" in first.stdout, "failed" in first.stdout) == (0, True, False)
    stage.write("dev/i2c-1", "")
    second = stage.install("two", UNWIRED="yes")
    assert (second.returncode, "companion doctor" in second.stdout) == (1, True)
    assert (stage.on_the_path, len(stage.releases)) == ("two", 1)


def test_an_upgrade_keeps_settings_and_games_and_drops_what_is_out_of_date(box):
    (box.releases[0] / "files/etc/retired.conf").touch()
    box.write("etc/retired.conf", "")
    box.add_stand_in("dpkg-query", 'shift 3; for package in "$@"; do echo installed; done')
    result = box.install("two", "--profile", "breadboard")
    assert result.returncode == 0, result.stdout
    assert (box.running, box.on_the_path, len(box.releases)) == ("two", "two", 1)
    assert_kept(box)
    assert "etc/retired.conf" not in box.files
    assert "apt-get" not in box.commands
    assert "sudo reboot" not in result.stdout


@pytest.mark.parametrize(
    ("version", "cause"), [("no-packages", "apt could not"), ("offline", "pip could not"), ("broken", "does not run")]
)
def test_an_upgrade_that_cannot_be_built_never_touches_the_service(box, version, cause):
    files = box.files
    result = box.install(version)
    assert (result.returncode, cause in result.stdout) == (1, True)
    assert "systemctl" not in box.commands
    assert (box.on_the_path, box.files) == ("one", files)


def test_bad_settings_stop_an_upgrade_and_are_named(box):
    box.settings.write_text("[dispaly]\n")
    result = box.install("two", REAL_CHECK="yes")
    assert result.returncode == 1
    assert "dispaly" in result.stdout
    assert "Traceback" not in result.stdout
    assert box.running == box.on_the_path == "one"


@pytest.mark.parametrize(
    "version", cases(["failing", "flapping", "converting", "interrupted"], "flapping", "converting")
)
def test_a_version_that_does_not_stay_up_is_rolled_back_with_its_unit_and_the_games(box, version):
    (box.releases[0] / "files" / UNIT).write_text("the old unit")
    result = box.install(version)
    assert result.returncode == 1
    assert (box.running, box.on_the_path, len(box.releases)) == ("one", "one", 1)
    assert (box.root / UNIT).read_text() == "the old unit"
    assert_kept(box)
    set_aside = [file.read_text() for file in box.root.glob("var/backups/*/after-failed-upgrade-*/games/games")]
    assert set_aside == (["converted\n"] if version == "converting" else [])


def test_with_no_room_for_a_backup_the_old_version_goes_on(box):
    box.add_stand_in("cp", 'case $3 in */partial) exit 1 ;; esac; exec /bin/cp "$@"')
    result = box.install("two")
    assert (result.returncode, "no room" in result.stdout) == (1, True)
    assert box.running == box.on_the_path == "one"
    assert_kept(box)


def test_on_a_pi_the_empty_lgpio_is_refused(stage):
    stage.write("proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
    empty = stage.write("site/lgpio.py", "")
    result = stage.install("one", REAL_CHECK="yes", PYTHONPATH=empty.parent)
    assert (result.returncode, f"An empty lgpio at {empty}" in result.stdout) == (1, True)
    assert stage.releases == []


def test_uninstalling_leaves_only_games_and_settings_and_can_be_repeated(box):
    assert [box.install("", "--uninstall").returncode for _ in range(2)] == [0, 0]
    assert box.running is None
    assert_kept(box)
    assert box.boot_config.read_text() == "dtparam=audio=on\n"
    assert {file for file in box.files if not file.startswith(("boot/", "dev/", "run/"))} == {
        "etc/tabletop-companion/settings.toml",
        "var/lib/tabletop-companion/games",
    }


def test_staging_runs_no_system_command_from_the_path(stage):
    result = stage.install("one", stand_ins=False)
    assert result.returncode == 0
    assert "(staged, not run) systemctl restart" in result.stdout
    assert {line.split()[0] for line in stage.commands.splitlines()} == {"python3", "python", "pip", "sync"}


def test_two_installers_never_run_at_once(stage):
    with stage.write("run/tabletop-companion-install.lock", "").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        result = stage.install("one")
    assert (result.returncode, "another install.sh" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--uninstal"], "unknown option --uninstal"),
        (["--profile"], "--profile needs a value"),
        (["--profile", "--uninstall"], "--profile needs a value"),
        (["--profile", 'a"/b'], "--profile takes a name"),
        (["--profile", "wavshare-hat"], "did you mean"),
    ],
)
def test_a_wrong_option_is_named_and_nothing_is_installed(stage, options, cause):
    result = stage.install("one", *options, REAL_CHECK="yes")
    assert (result.returncode, cause in result.stdout) == (1, True)
    assert stage.files <= {"boot/firmware/config.txt", "run/tabletop-companion-install.lock"}
