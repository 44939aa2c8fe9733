"""From a newly flashed card to a running box, and back."""

import re

import pytest
from PIL import Image

from tests.vm.box import SERVICE, SETTINGS, Box
from tests.vm.cards import APT_INSTALL, CLONE, INSTALL_SH, NEW_CARD, installed
from tests.vm.host import FOLDER, wait_for
from tests.vm.panel import Picture


def test_it_runs_at_once_and_after_a_reboot(way, box):
    printed = (FOLDER / f"{way}.txt").read_text()
    assert "Tabletop Companion is running." in printed
    assert not re.search("fail|error", printed, re.IGNORECASE)
    assert "Which game?" in Picture(Image.open(FOLDER / f"{way}.png"))

    box.sees("Which game?")
    assert box.root("systemctl is-system-running --wait") == "running"
    assert box.unit("NRestarts") == "0"
    assert "No fault found" in box.run("companion doctor")


def test_with_no_dtparam_it_asks_for_a_reboot_and_reports_no_failure():
    with Box(NEW_CARD) as box:
        box.root("mv /usr/bin/dtparam /root")
        printed = box.run(f"{CLONE}; {INSTALL_SH}")
        assert "sudo reboot" in printed
        assert not re.search("fail|error", printed, re.IGNORECASE)
        box.root("mv /root/dtparam /usr/bin")
        box.reboot()
        box.sees("Which game?")


def test_the_doctor_leaves_nothing_behind(box):
    box.run(f"mkdir empty; cd empty; companion doctor; sudo systemctl stop {SERVICE}; companion doctor")
    assert box.run("ls -A empty") == ""


def test_the_exposure_is_at_most_3(way, box, note):
    verdict = box.root(f"systemd-analyze security --threshold=30 {SERVICE} | tail -n 1")
    note(f"{way}: {verdict}")


def test_a_waveshare_hat_is_set_up_by_a_file_on_the_card():
    with Box(installed("install.sh"), waveshare=True) as box:
        box.root(r"""printf '\xef\xbb\xbfprofile = "waveshare-hat"\r\n' >/boot/firmware/tabletop-companion.toml""")
        assert "Which game?" not in box.panel
        box.reboot()
        box.start_game()
        box.reboot()
        box.sees("Throw the white die")


def test_a_waveshare_hat_is_set_up_by_one_command():
    with Box(installed("package"), waveshare=True) as box:
        refused = box.attempt("sudo tabletop-companion-setup --profile wavshare-hat")
        assert (refused.status, "did you mean" in refused.output) == (1, True)
        assert "wavshare" not in box.run(f"cat {SETTINGS}")
        assert "is running" in box.run("sudo tabletop-companion-setup --profile waveshare-hat")
        box.start_game()


@pytest.mark.parametrize(
    ("way", "removal", "again"),
    [
        ("install.sh", "sudo tabletop-companion/systemd/install.sh --uninstall", APT_INSTALL),
        ("package", "sudo apt purge -y tabletop-companion", INSTALL_SH),
    ],
    ids=["install.sh", "package"],
)
def test_removing_keeps_the_games_for_the_other_way_of_installing(box, removal, again):
    box.start_game()
    box.press("up")
    record = box.record
    assert "warning" not in box.run(removal)
    left = box.root("find /boot /etc /opt /usr /run -path '*tabletop-companion*' ! -path '/etc/tabletop-companion*'")
    assert [path for path in left.split() if not path.startswith("/run/")] == []
    assert "Tabletop" not in box.root("cat /boot/firmware/config.txt")
    wait_for("a dark panel", lambda: box.panel.image.getbbox() is None)
    box.run(again)
    box.reboot()
    box.sees("Got red")
    assert box.record == record
