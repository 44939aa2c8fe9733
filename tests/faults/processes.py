"""The real command in a process of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from companion.errors import BUG_MARK

ROOT = Path(__file__).parents[2]
PATIENCE = 60
COMPANION = (sys.executable, "-m", "companion")
# Root ignores a file's permissions unless it gives these up.
UNPRIVILEGED = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()


@contextmanager
def running(folder, *options, command=COMPANION, **how):
    """`companion run` once it is ready, taking presses on standard input. It is killed at the end."""
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{short}/notify")
        systemd.settimeout(PATIENCE)
        environ = os.environ | {"NOTIFY_SOCKET": systemd.getsockname()}
        arguments = [*command, "run", "--mock", "--data", folder, "--presses", "-", *options]
        with subprocess.Popen(arguments, env=environ, cwd=ROOT, stdin=subprocess.PIPE, **how) as process:
            try:
                assert systemd.recv(256) == b"READY=1"
                yield process
            finally:
                process.kill()


def press(process, keys):
    process.stdin.write("".join(f"{key}\n" for key in keys.split()).encode())
    process.stdin.flush()


def until(reached):
    """For what another process does to a file, of which there is no event."""
    ends = time.monotonic() + PATIENCE
    while not reached():
        assert time.monotonic() < ends
        time.sleep(0.01)


def unprivileged(module, function, folder):
    """Call a function of a test's module in a process that file permissions apply to."""
    code = f"import sys, pathlib, {module} as tests; tests.{function.__name__}(pathlib.Path(sys.argv[1]))"
    done = subprocess.run([*UNPRIVILEGED, sys.executable, "-c", code, folder], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert BUG_MARK not in done.stderr
