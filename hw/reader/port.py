"""The reader's thread: finds the serial port, reads it, and starts again when it is unplugged."""

import errno
import os
import select
import termios
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import serial

from hw.board import ROOT
from hw.errors import HardwareError
from hw.events import Emit, ReaderLink
from hw.reader.formats import Parser
from hw.reader.stream import Lines, Settler
from hw.wiring import AUTO_PORT, DiceWiring

_RETRY_SECONDS = 1.0
_KEPT_LINES = 20
# Bytes that come this soon after opening may be the tail of a line whose start we missed.
JOIN_SECONDS = 0.05
_PORT_FAULTS = (OSError, termios.error, ValueError)  # pyserial's own error is an OSError.


class PortBusy(HardwareError):
    """Another program has the port."""


def find_ports(port: str, root: Path = ROOT) -> list[str]:
    if port != AUTO_PORT:
        return [port]
    try:
        return sorted(str(path) for path in (root / "dev/serial/by-id").iterdir())
    except OSError:  # The folder exists only while a device is plugged in.
        return []


def open_port(path: str, baud: int) -> serial.Serial:
    """Exclusively, because a second program that opened it would throw away the first one's input."""
    try:
        return serial.Serial(path, baud, timeout=0, exclusive=True)
    except _PORT_FAULTS as error:
        code = getattr(error, "errno", None)
        if code in (errno.EAGAIN, errno.EBUSY):
            raise PortBusy(f"Another program has {path} open: close it, or wait if it is ModemManager.") from error
        if code == errno.ENOENT:
            raise HardwareError(f"There is no {path}: plug the reader in, or correct `port` under [dice].") from error
        if code in (errno.EACCES, errno.EPERM):
            raise HardwareError(
                f"No permission for {path}: run `sudo usermod -aG dialout $USER`, then log in again."
            ) from error
        raise HardwareError(f"{path} does not open as a serial port at {baud} baud: check [dice].") from error


class Reader:
    """`emit` must not raise."""

    def __init__(
        self, dice: DiceWiring, ports: Callable[[], list[str]], emit: Emit, *, join_seconds: float = JOIN_SECONDS
    ) -> None:
        self.connected = False
        self.fault: str | None = None  # Why it is not connected.
        self.bytes_read = 0  # Since it connected.
        self.ignored: deque[bytes] = deque(maxlen=_KEPT_LINES)  # The last lines that were not throws.
        self._recent: tuple[bytes, ...] = ()
        self._baud = dice.baud
        self._parser = Parser(dice)
        self._ports = ports
        self._emit = emit
        self._join_seconds = join_seconds
        self._closed = False
        self._progress = threading.Condition()
        self._alarm, self._ring = os.pipe()
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
        self._thread.start()

    @property
    def recent(self) -> tuple[bytes, ...]:
        """The last whole lines, throws or not, oldest first. Safe from any thread."""
        return self._recent

    def look_now(self) -> None:
        """Look for the port without waiting for the next try."""
        os.write(self._ring, b"!")

    def wait_until(self, reached: Callable[[], bool], timeout: float) -> bool:
        """Wait for a change in `connected` or `bytes_read`. Each changes after its events have been emitted."""
        with self._progress:
            return self._progress.wait_for(reached, timeout)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.look_now()
            self._thread.join()
            os.close(self._alarm)
            os.close(self._ring)

    def _run(self) -> None:
        while not self._closed:
            if port := self._open():
                self._serve(port)
            if not self._closed:
                self._wait(None, _RETRY_SECONDS)

    def _open(self) -> serial.Serial | None:
        fault = "No reader is plugged in: connect it with a USB cable that carries data."
        for path in self._ports():
            try:
                return open_port(path, self._baud)
            except HardwareError as error:
                fault = str(error)
        self.fault = fault
        return None

    def _serve(self, port: serial.Serial) -> None:
        lines = Lines()
        try:
            with port:
                if self._wait(port, self._join_seconds):
                    lines.drop_current()
                self.fault = None
                self._emit(ReaderLink(True, port.name or ""))
                self._publish(connected=True, bytes_read=0)
                self._read(port, lines)
        except _PORT_FAULTS:
            self.fault = f"The reader on {port.name} was unplugged: plug it in again."
            if self.connected:
                self._emit(ReaderLink(False, port.name or ""))
        self._publish(connected=False, bytes_read=0)

    def _read(self, port: serial.Serial, lines: Lines) -> None:
        settler = Settler(self._parser.settle)
        while not self._closed:
            timeout = None if settler.deadline is None else max(0.0, settler.deadline - time.monotonic())
            chunk = port.read(4096) if self._wait(port, timeout) else b""
            now = time.monotonic()
            if throw := settler.settled(now):
                self._emit(throw)
            for line in lines.feed(chunk):
                self._recent = (*self._recent, line)[-_KEPT_LINES:]
                if not (throw := self._parser.parse(line)):
                    self.ignored.append(line)
                elif self._parser.settle:
                    settler.read(throw, now)
                else:
                    self._emit(throw)
            self._publish(connected=True, bytes_read=self.bytes_read + len(chunk))

    def _wait(self, port: serial.Serial | None, timeout: float | None) -> bool:
        """Sleep until the port has something to read (True), the time is up, or we are woken."""
        ready = select.select([self._alarm, port.fileno()] if port else [self._alarm], [], [], timeout)[0]
        if self._alarm in ready:
            os.read(self._alarm, 4096)
            ready.remove(self._alarm)
        return bool(ready)

    def _publish(self, *, connected: bool, bytes_read: int) -> None:
        with self._progress:
            self.connected, self.bytes_read = connected, bytes_read
            self._progress.notify_all()
