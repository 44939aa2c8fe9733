"""What the files under /proc, /sys and /etc, and systemd, say about this machine."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from hw.board import ROOT, pi_model

SERVICE = "tabletop-companion"
SERVICE_USER = "companion"


@dataclass(frozen=True)
class Machine:
    """The machine that is examined. Every file and program is looked for under `root`."""

    data_folder: Path
    daemon_running: bool
    root: Path = ROOT

    @property
    def model(self) -> str | None:
        return pi_model(self.root)

    @property
    def service_installed(self) -> bool:
        return any((self.root / f"{place}/systemd/system/{SERVICE}.service").exists() for place in ("etc", "usr/lib"))

    @property
    def service_enabled(self) -> bool:
        return any(self.root.glob(f"etc/systemd/system/*.wants/{SERVICE}.service"))

    @property
    def service_running(self) -> bool:
        return bool(self.read(f"sys/fs/cgroup/system.slice/{SERVICE}.service/cgroup.procs").strip())

    @property
    def holder(self) -> str | None:
        """The name of the box's own program that has the hardware, if one does."""
        if self.service_running:
            return "the service"
        return "`companion run`" if self.daemon_running else None

    @property
    def how_to_free(self) -> str:
        """The advice on how to take the hardware from the `holder`."""
        if self.service_running:
            return f"run `sudo systemctl stop {SERVICE}` first, and `sudo systemctl start {SERVICE}` afterwards"
        return "quit it first"

    def unit(self) -> dict[str, str]:
        """Return the service's properties, as systemd reports them."""
        shown = self.ask("systemctl", "show", SERVICE, "--property=ActiveState,SubState,Result,NRestarts,StatusText")
        return dict(line.split("=", 1) for line in shown if "=" in line)

    def ask(self, program: str, *options: str) -> list[str]:
        """Run a system program, and return the lines that it prints, or none if it can't be run."""
        try:
            done = subprocess.run([self.root / "usr/bin" / program, *options], capture_output=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired):
            return []
        return done.stdout.decode(errors="replace").splitlines()

    def groups(self) -> set[str]:
        return {line.partition(":")[0] for line in self.read("etc/group").decode(errors="replace").splitlines()}

    def read(self, path: str | Path) -> bytes:
        """Return a file's content, or b"" if it is missing or may not be read."""
        try:
            return (self.root / path).read_bytes()
        except OSError:
            return b""
