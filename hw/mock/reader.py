"""A dice reader at the far end of a pseudo-terminal."""

import os
import threading
import time
from collections.abc import Callable

from hw.errors import HardwareError
from hw.events import Emit
from hw.reader.port import Reader
from hw.wiring import DiceWiring

_PATIENCE_SECONDS = 30.0
_SCRIPTED_GAP = 0.1  # The pause between lines, so that the driver never takes them for a flood.


class MockReader:
    """Sends lines in the companion format to a real `Reader`, which is its `driver`.

    When a method returns, the driver has emitted the events that followed from it.
    """

    def __init__(self, dice: DiceWiring, emit: Emit) -> None:
        self._lock = threading.Lock()
        self._ends: tuple[int, int] | None = None
        self._ports: list[str] = []
        self._skipped = 0.0
        self._connect()
        # The mock never sends before the port is open, so the driver need not wait for the tail of a line.
        plain = DiceWiring(more_words=dice.more_words)
        self.driver = Reader(plain, lambda: self._ports, emit, join_seconds=0, clock=self._now)

    def wait(self, seconds: float) -> None:
        """Let the line be silent for `seconds`, without waiting in real time."""
        with self._lock:
            self._skipped += seconds

    def send(self, line: str) -> None:
        self.send_bytes(line.encode(errors="replace") + b"\r\n")

    def send_bytes(self, data: bytes) -> None:
        """Send any bytes, with no line end added. While the reader is unplugged they go nowhere."""
        with self._lock:
            if self._ends is None:
                return
            self._await(lambda: self.driver.connected)  # Bytes that were sent before the port opens would be lost.
            self._skipped += _SCRIPTED_GAP
            expected = self.driver.bytes_read + len(data)
            while data:
                data = data[os.write(self._ends[0], data) :]
            self._await(lambda: self.driver.bytes_read >= expected)

    def unplug(self) -> None:
        with self._lock:
            if self._ends is not None:
                self._await(lambda: self.driver.connected)
                self._disconnect()
                self._await(lambda: not self.driver.connected)

    def plug(self) -> None:
        with self._lock:
            if self._ends is None:
                self._connect()
                self.driver.look_now()
                self._await(lambda: self.driver.connected)

    def close(self) -> None:
        with self._lock:
            self.driver.close()
            self._disconnect()

    def _now(self) -> float:
        return time.monotonic() + self._skipped

    def _connect(self) -> None:
        self._ends = os.openpty()
        self._ports = [os.ttyname(self._ends[1])]

    def _disconnect(self) -> None:
        ends, self._ends, self._ports = self._ends or (), None, []
        for end in ends:
            os.close(end)

    def _await(self, reached: Callable[[], bool]) -> None:
        if not self.driver.wait_until(reached, _PATIENCE_SECONDS):
            raise HardwareError(self.driver.fault or "The mock reader is not being read: start the program again.")
