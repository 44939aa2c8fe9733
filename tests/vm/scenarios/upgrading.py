"""Upgrades that work, that fail, and that lose their power."""

import re
import shlex
import shutil
from contextlib import contextmanager

import pytest

from tests.vm.box import SERVICE, SETTINGS, Box
from tests.vm.cards import APT_INSTALL, INSTALL_SH, UPGRADES, installed
from tests.vm.host import wait_for

UNIT = f"/etc/systemd/system/{SERVICE}.service"
NEXT_PACKAGE = "/media/stick/next/*.deb"
# It passes the trial on mocks, and only as a service spoils the games and ends.
BAD_VERSION = """
import os, pathlib
if "NOTIFY_SOCKET" in os.environ:
    for file in pathlib.Path("/var/lib/tabletop-companion").glob("*.db"):
        file.write_text("spoilt")
    raise SystemExit("this version is broken")
"""


@contextmanager
def in_mid_game(way):
    with Box(installed(way), resume=True) as box:
        box.restart_with('effects = ["Frozen"]')
        box.start_game()
        box.press("up")
        box.sees("Got red")
        box.root("sync")
        yield box


def assert_plays_on(box, record):
    box.sees("Got red")
    assert box.record == record
    assert "Frozen" in box.run(f"cat {SETTINGS}")
    box.press("right down")
    assert box.record == [*record, "throw green yellow"]


@pytest.mark.parametrize(("old", "new"), [("release", "install.sh"), ("release", "package"), ("install.sh", "package")])
def test_an_upgrade_keeps_the_game(old, new):
    with in_mid_game(old) as box:
        record = box.record
        assert "is running" in box.run(UPGRADES[new])
        box.reboot()
        assert_plays_on(box, record)
        assert "--carry-on" in box.unit("ExecStart")
        assert "companion.db" in box.root("ls /var/backups/tabletop-companion/before-upgrade")
        assert "No fault found" in box.run("companion doctor")
        if new == "package":
            assert box.root("find /opt /usr/local /etc/systemd /etc/udev -name '*companion*' ! -path '*.wants/*'") == ""


def test_a_failed_upgrade_by_install_sh_goes_back_to_the_release():
    with in_mid_game("release") as box:
        record, unit = box.record, box.run(f"cat {UNIT}")
        box.run("cd tabletop-companion; git checkout --quiet tested")
        box.run(f"echo {shlex.quote(BAD_VERSION)} >>tabletop-companion/companion/__init__.py")
        done = box.attempt(INSTALL_SH)
        assert done.status == 1
        assert "this version is broken" in done.output
        assert "The old version is still in place" in done.output
        assert box.run(f"cat {UNIT}") == unit
        assert box.root("cat /var/backups/tabletop-companion/after-failed-upgrade-*/games/companion.db") == "spoilt"
        box.sees("Got red")
        box.reboot()
        assert_plays_on(box, record)


@pytest.mark.parametrize(
    ("old", "upgrade", "again", "moments"),
    [
        ("release", INSTALL_SH, INSTALL_SH, [r"/companion/box/__pycache__/daemon\.", "/current$", f"^{UNIT}$"]),
        (
            "release",
            APT_INSTALL,
            f"sudo dpkg --configure -a; {APT_INSTALL} --reinstall",
            [r"/companion/box/daemon\.py$", "^/usr/local/bin/companion$", f"^{UNIT}$"],
        ),
        (
            "package",
            f"sudo apt install -y {NEXT_PACKAGE}",
            f"sudo dpkg --configure -a; sudo apt install -y --reinstall {NEXT_PACKAGE}",
            [
                r"/companion/box/daemon\.py$",
                "^/usr/bin/companion$",
                r"/companion/box/__pycache__/daemon\.",
                "/before-upgrade$",
            ],
        ),
    ],
    ids=["release to install.sh", "release to package", "package to package"],
)
def test_after_a_power_cut_during_an_upgrade_the_box_starts(old, upgrade, again, moments, note):
    """The upgrade is held still at each moment, and a second machine starts from the card as it is then."""
    with in_mid_game(old) as box:
        record, seen = box.record, []
        pausing = f"sudo LD_PRELOAD=/usr/local/lib/pauses.so PAUSE_AT='{'|'.join(moments)}' "
        process = box.begin(upgrade.replace("sudo ", pausing))
        look = "cat /run/paused 2>/dev/null || true"
        while isinstance(path := wait_for("a pause", lambda: box.agent.outcome(process) or box.root(look), 300), str):
            seen.append(path)
            # The worst case: the journal has every new name, and only what was synced has its content.
            box.root("touch /root/journal; sync /root/journal")
            card = shutil.copy(box.card, box.card.with_name("cut.qcow2"))
            with Box(card) as after:
                print("Cut after", path)
                after.sees("Got red")
                # Once is enough for this, which takes minutes: when the two versions are most mixed.
                if re.search(moments[1], path):
                    assert "is running" in after.run(again)
                assert_plays_on(after, record)
            box.root("rm /run/paused")
        assert path.status == 0, path.output
        assert [moment for moment in moments if not any(re.search(moment, path) for path in seen)] == []
        note(f"Started after a power cut at each of: {', '.join(seen)}")
