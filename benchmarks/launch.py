"""Starting `companion run`, and reading what the kernel knows of it."""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

PATIENCE = 60
LONGEST_LIFE = 900
LOOPBACK = "127.0.0.1"
COMPANION = (str(Path(sys.executable).with_name("companion")),)
METERED = (sys.executable, "-m", "benchmarks.metered")


class Process:
    """A running process: its input and output, and what /proc says of it."""

    def __init__(self, popen: "subprocess.Popen[str]", ms_to_ready: float) -> None:
        assert popen.stdin
        assert popen.stdout
        self.popen, self.input, self.output = popen, popen.stdin, popen.stdout
        self.ms_to_ready = ms_to_ready

    def press(self, keys: Iterable[str]) -> None:
        self.input.write("".join(f"{key}\n" for key in keys))
        self.input.flush()

    def line_with(self, text: str) -> str:
        """Read output up to the next line that contains `text`, and return that line."""
        for line in self.output:
            if text in line:
                return line.strip()
        raise RuntimeError(f"the process ended without saying {text!r}")

    def megabytes(self, field: str = "VmRSS") -> float:
        """Return the resident memory in millions of bytes, shared libraries included. The field VmHWM is its peak."""
        return self._number("status", field) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.popen.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

    def bytes_to_disk(self) -> int:
        return self._number("io", "write_bytes")

    def _number(self, file: str, field: str) -> int:
        lines = Path(f"/proc/{self.popen.pid}/{file}").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))


@contextmanager
def started(scratch: Path, *command: str | Path) -> Iterator[Process]:
    """Start a command, yield it once it is ready, and kill it at the end.

    It is ready when it sends READY=1 as to systemd, which the box does after its first frame.
    """
    with TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{short}/notify")
        systemd.settimeout(PATIENCE)
        # Compiled modules are kept, as they are in an installation, for the baseline and the box alike.
        environ = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        environ |= {"PYTHONPYCACHEPREFIX": str(scratch / "compiled"), "NOTIFY_SOCKET": systemd.getsockname()}
        began = time.perf_counter()
        with subprocess.Popen(
            command, env=environ, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as popen:
            # The process is killed in the end, so that nothing waits for ever on one that has stopped printing.
            deadline = threading.Timer(LONGEST_LIFE, popen.kill)
            deadline.start()
            try:
                assert systemd.recv(64) == b"READY=1"
                yield Process(popen, (time.perf_counter() - began) * 1000)
            finally:
                deadline.cancel()
                popen.kill()


def run_command(
    folder: Path, *options: str, program: tuple[str, ...] = COMPANION, settings: str | Path = os.devnull
) -> tuple[str | Path, ...]:
    """Return the command line of `companion run` on the mocks."""
    return (*program, "run", "--mock", "--config", settings, "--data", folder, *options)


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


def await_page(port: int) -> None:
    """Wait until the phone page answers on this port."""
    ends = time.monotonic() + PATIENCE
    while True:
        try:
            with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE)) as connection:
                connection.request("GET", "/")
                connection.getresponse().read()
                return
        except ConnectionRefusedError:
            if time.monotonic() > ends:
                raise
            time.sleep(0.05)


def compile_everything(scratch: Path) -> None:
    """Compile the modules beforehand, since an installed box never spends memory or time on that."""
    code = "import benchmarks.metered, benchmarks.history; benchmarks.games.kinds()"
    with started(scratch, sys.executable, "-c", f"{code}; import companion.system.service as s; s.Notifier().ready()"):
        port = free_port()
    with started(scratch, *run_command(scratch / "first", "--presses", "-", "--web", f"{LOOPBACK}:{port}")):
        await_page(port)
