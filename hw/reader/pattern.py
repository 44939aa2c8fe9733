"""Searches for a user's own pattern in another process.

`re` can take years over one line. It holds up every thread meanwhile, and only a main thread can be interrupted.
"""

import re
import select
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hw.errors import HardwareError

SEARCH_SECONDS = 0.02
# The longest wait for an answer, from a process that is still starting or does not keep to its own limit.
_PATIENCE_SECONDS = 10.0
_POLL_SECONDS = 0.05


class OwnPattern:
    """A user's regular expression, and the process that searches for it.

    Use it from one thread. A search is given up once `is_closing` returns true.
    """

    def __init__(self, pattern: str, is_closing: Callable[[], bool]) -> None:
        re.compile(pattern)  # So that a bad pattern raises here, and not in the other process.
        self.seconds = 0.0  # Spent on all searches.
        self.was_too_slow = False
        program = str(Path(__file__).with_name("searcher.py"))
        self._command = [sys.executable, "-I", "-S", program, pattern.encode().hex(), str(SEARCH_SECONDS)]
        self._is_closing = is_closing
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        """Start the process unless it is running, and return it."""
        if self._process and self._process.poll() is None:
            return self._process
        self.close()
        try:
            # A new session keeps Ctrl-C from reaching the process, which ends when its input is closed.
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise HardwareError(f"No process starts for the pattern in `format` ({error}): reboot.") from error
        return self._process

    def search(self, text: str) -> str:
        """Return what the groups catch in `text`, joined by spaces, or "" if the search takes too long."""
        process, answer = self.start(), b""
        assert process.stdin
        assert process.stdout
        with suppress(BrokenPipeError):
            process.stdin.write(text.encode() + b"\n")
            process.stdin.flush()
            for _look in range(round(_PATIENCE_SECONDS / _POLL_SECONDS)):
                if self._is_closing():
                    break
                if select.select([process.stdout], [], [], _POLL_SECONDS)[0]:
                    answer = process.stdout.readline()
                    break
        if not answer.endswith(b"\n"):
            self.close()
            self.seconds += _PATIENCE_SECONDS
            return ""
        seconds, _, caught = answer.decode().partition(" ")
        self.seconds += float(seconds)
        self.was_too_slow |= float(seconds) >= SEARCH_SECONDS
        return caught.strip()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()
