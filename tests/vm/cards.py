"""Cards that are installed as docs/install.md says. Each is made once for a stick, and scenarios run on copies."""

import fcntl

from tests.vm.box import Box
from tests.vm.host import FOLDER

NEW_CARD = FOLDER / "card.img"
CLONE = "git clone --quiet /media/stick/project.git tabletop-companion"
INSTALL_SH = "cd tabletop-companion; git checkout --quiet tested; sudo systemd/install.sh"
APT_INSTALL = "cd /media/stick; sudo apt-get update -qq; sudo apt install -y ./*.deb"
UPGRADES = {"install.sh": INSTALL_SH, "package": APT_INSTALL}
_INSTALLS = {
    "install.sh": f"{CLONE}; {INSTALL_SH}",
    "package": f"{CLONE}; {APT_INSTALL}",
    "release": f"{CLONE}; cd tabletop-companion; git checkout --quiet release; sudo systemd/install.sh",
}


def installed(way):
    """Saved once it has been rebooted. Beside it are what the installer printed, and what the panel showed then."""
    card = FOLDER / f"{way}.qcow2"
    with (FOLDER / f"{way}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not card.exists():
            with Box(NEW_CARD) as box:
                (FOLDER / f"{way}.txt").write_text(box.run(_INSTALLS[way]))
                box.panel.image.save(FOLDER / f"{way}.png")
                box.reboot()
                box.attempt("systemctl is-system-running --wait")
                box.save(card)
    return card
