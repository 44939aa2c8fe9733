"""A staged run of the real install.sh, with stand-ins for what would download or need a Pi.

A stand-in "program" is a script that holds a version's name, and the stand-in systemctl acts by that name.
tests/install/staged.sh does the same with the real pip and program.
"""

import os
import subprocess
import sys

from tests.systemd.tools import SYSTEMD

LOG = 'echo "${0##*/} $*" >>"$STAGE/log"\n'
STAND_INS = {
    "python3": """
        if [ "$1 $2" != "-m venv" ]; then exec "$REAL_PYTHON" -IS "$@"; fi
        mkdir "$4/bin" && cp "$STAGE/stand-ins/pip" "$STAGE/stand-ins/python" "$4/bin"
    """,
    "python": '[ -z "$REAL_CHECK" ] || exec "$REAL_PYTHON" "$2" "$3" "$4"; echo /dev/i2c-1',
    "pip": """
        [ "$VERSION" != offline ] || exit 1
        printf '#!/bin/sh\necho %s\n[ %s != broken ]\n' "$VERSION" "$VERSION" >"${0%/*}/companion"
        chmod +x "${0%/*}/companion"
    """,
    "systemctl": """
        case $1 in
        stop | disable) rm -f "$STAGE/running" ;;
        is-active) [ -e "$STAGE/running" ] ;;
        show) if grep -qs flapping "$STAGE/running"; then echo $$; else echo steady; fi ;;
        restart)
            version=$("$ROOT/usr/local/bin/companion")
            rm -f "$STAGE/running"
            if [ "$UNWIRED" ]; then [ "$2" = --no-block ] && exit; version=failing; fi
            case $version in
            failing) echo "Job for tabletop-companion.service failed" >&2; exit 1 ;;
            converting) echo converted >"$ROOT/var/lib/tabletop-companion/games"; exit 1 ;;
            interrupted) kill -HUP $PPID ;;
            esac
            echo "$version" >"$STAGE/running" ;;
        esac
    """,
    "apt-get": '[ "$VERSION" != no-packages ]',
    # Flushing the whole disk of a busy computer takes seconds.
    "sync": "",
    "dtparam": '[ "$LIVE_BUS" ] && mkdir -p "$ROOT/dev" && touch "$ROOT/dev/i2c-1"',
    **dict.fromkeys(("chown", "journalctl", "modprobe", "sleep", "systemd-sysusers", "udevadm", "usermod"), ""),
}


class Stage:
    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "the root"
        self.data = self.root / "var/lib/tabletop-companion"
        self.settings = self.root / "etc/tabletop-companion/settings.toml"
        self.boot_config = self.write("boot/firmware/config.txt", "dtparam=audio=on\n")
        self.stand_ins = folder / "stand-ins"
        self.stand_ins.mkdir()
        for name, body in STAND_INS.items():
            self.add_stand_in(name, body)

    def add_stand_in(self, name, body):
        (self.stand_ins / name).write_text(f"#!/bin/sh\n{LOG}{body}\n")
        (self.stand_ins / name).chmod(0o755)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def install(self, version, *options, stand_ins=True, **environment):
        (self.folder / "log").write_text("")
        named = ["--stand-ins", self.stand_ins] if stand_ins else []
        return subprocess.run(
            [SYSTEMD / "install.sh", "--root", self.root, *named, *options],
            env={
                "PATH": f"{self.stand_ins}:{os.environ['PATH']}",
                "STAGE": self.folder,
                "ROOT": self.root,
                "REAL_PYTHON": sys.executable,
                "VERSION": version,
                "SUDO_USER": "mia",
                **environment,
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )

    @property
    def commands(self):
        """What the last run asked of the stand-ins."""
        return (self.folder / "log").read_text()

    @property
    def running(self):
        file = self.folder / "running"
        return file.read_text().strip() if file.exists() else None

    @property
    def on_the_path(self):
        command = self.root / "usr/local/bin/companion"
        return subprocess.run([command], capture_output=True, text=True, timeout=120).stdout.strip()

    @property
    def releases(self):
        return list(self.root.glob("opt/tabletop-companion/releases/*"))

    @property
    def files(self):
        return {str(path.relative_to(self.root)) for path in self.root.rglob("*") if not path.is_dir()}
