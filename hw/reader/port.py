"""The reader's thread: finds the serial port, reads it, and starts again when it is unplugged."""

import errno
import logging
import os
import select
import termios
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path

import serial

from hw.board import ROOT
from hw.errors import HardwareError
from hw.events import Emit, ReaderLink
from hw.reader.conversation import Conversation
from hw.reader.formats import FORMATS
from hw.reader.pace import Allowance
from hw.reader.pattern import OwnPattern
from hw.wiring import AUTO_PORT, DiceWiring

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1.0
_KEPT_LINES = 20
# Bytes that come this soon after opening may be the tail of a line whose start we missed.
JOIN_SECONDS = 0.05
# A read takes 4 KB, and the kernel may hold many times that.
_MOST_READS = 32
# Python runs one thread at a time, so to leave time for the buttons this one may work only for so many seconds at
# once, and for this share of the time.
_WORK_SECONDS, _WORK_SHARE = 0.01, 0.1
_PORT_FAULTS = (OSError, termios.error, ValueError)  # pyserial's own error is an OSError.


class PortBusy(HardwareError):
    """Another program has the port."""


def find_ports(port: str, root: Path = ROOT) -> list[str]:
    """Return the paths to try for the setting `port`: that path itself, or for "auto" every serial device."""
    if port != AUTO_PORT:
        return [port]
    try:
        return sorted(str(path) for path in (root / "dev/serial/by-id").iterdir())
    except OSError:  # The folder exists only while a device is plugged in.
        return []


def open_port(path: str, baud: int, *, dtr: bool = True, rts: bool = True) -> serial.Serial:
    """Open a serial port, or raise a HardwareError with the cure.

    The port is locked, because a second program that opened it would throw away the first one's input.
    """
    try:
        port = serial.Serial(None, baud, timeout=0, exclusive=True)
        port.port, port.dtr, port.rts = path, dtr, rts
        port.open()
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
    return port


def _drain(port: serial.Serial) -> bytes:
    """Read all the bytes that are waiting, so that the newest line is never behind a queue."""
    chunks = [port.read(4096)]
    # A fault shows again at the next read, and these bytes still count.
    with suppress(*_PORT_FAULTS):
        while chunks[-1] and len(chunks) < _MOST_READS:
            chunks.append(port.read(4096))
    return b"".join(chunks)


def _close(port: serial.Serial) -> None:
    # Unsent bytes are dropped first, or the kernel would wait half a minute for the reader to take them.
    with suppress(*_PORT_FAULTS):
        if port.out_waiting:
            port.reset_output_buffer()
    with suppress(*_PORT_FAULTS):
        port.close()


class Reader:
    """Reads a dice reader on a thread of its own, and emits Throw and ReaderLink events. `emit` must not raise."""

    def __init__(
        self,
        dice: DiceWiring,
        ports: Callable[[], list[str]],
        emit: Emit,
        *,
        join_seconds: float = JOIN_SECONDS,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.connected = False
        self.fault: str | None = None  # Why it is not connected.
        self.warning: str | None = None  # Why lines have been skipped.
        self.bytes_read = 0  # Since it connected.
        self.ignored: deque[bytes] = deque(maxlen=_KEPT_LINES)  # The last lines that were not throws.
        self._recent: tuple[bytes, ...] = ()
        self._dice = dice
        self._clock = clock
        self._ports = ports
        self._emit = emit
        self._join_seconds = join_seconds
        self._closed = False
        self._progress = threading.Condition()
        self._pattern = None if dice.format in FORMATS else OwnPattern(dice.format, lambda: self._closed)
        self._wake_read, self._wake_write = os.pipe()
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
        self._thread.start()

    @property
    def recent(self) -> tuple[bytes, ...]:
        """The last whole lines, throws or not, oldest first. Safe from any thread."""
        return self._recent

    def look_now(self) -> None:
        """Look for the port without waiting for the next try."""
        os.write(self._wake_write, b"!")

    def wait_until(self, reached: Callable[[], bool], timeout: float) -> bool:
        """Wait until `reached()` is true, and return False on a timeout.

        It is checked whenever `connected` or `bytes_read` changes, which each does after its events have been emitted.
        """
        with self._progress:
            return self._progress.wait_for(reached, timeout)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.look_now()
            self._thread.join()
            os.close(self._wake_read)
            os.close(self._wake_write)

    def _run(self) -> None:
        while not self._closed:
            if port := self._open():
                self._serve(port)
            if not self._closed:
                self._wait(None, _RETRY_SECONDS)
        if self._pattern:
            self._pattern.close()

    def _open(self) -> serial.Serial | None:
        fault = "No reader is plugged in: connect it with a USB cable that carries data."
        for path in self._ports():
            try:
                return open_port(path, self._dice.baud, dtr=self._dice.dtr, rts=self._dice.rts)
            except HardwareError as error:
                fault = str(error)
        self.fault = fault
        return None

    def _serve(self, port: serial.Serial) -> None:
        talk = Conversation(self._dice, self._pattern, self._emit, self._remember_line)
        try:
            if self._pattern:
                self._pattern.start()
            if self._wait(port, self._join_seconds):
                talk.lines.drop_current()
            self.fault = None
            self._emit(ReaderLink(True, port.name or ""))
            self._publish(connected=True, bytes_read=0)
            self._read(port, talk)
        except (HardwareError, *_PORT_FAULTS) as error:
            unplugged = f"The reader on {port.name} was unplugged: plug it in again."
            self.fault = str(error) if isinstance(error, HardwareError) else unplugged
            if self.connected:
                self._emit(ReaderLink(False, port.name or ""))
        finally:
            _close(port)
        self._publish(connected=False, bytes_read=0)

    def _read(self, port: serial.Serial, talk: Conversation) -> None:
        work, worked, count = Allowance(_WORK_SECONDS, _WORK_SHARE), time.thread_time(), 0
        while not self._closed:
            if reply := talk.reply(self._clock()):
                with suppress(BlockingIOError):  # pyserial's own write would wait for a reader that takes nothing.
                    os.write(port.fileno(), reply)
            timeout = None if talk.deadline == inf else max(0.0, talk.deadline - self._clock())
            chunk = _drain(port) if self._wait(port, timeout) else b""
            talk.hear(chunk, self._clock())
            if talk.warning and talk.warning != self.warning:
                self.warning = talk.warning
                log.warning(self.warning)
            count += len(chunk)
            before, worked = worked, time.thread_time()
            work.spend(worked - before, self._clock())
            if not talk.holds_a_throw:
                self._publish(connected=True, bytes_read=count)
            if not self._closed and (rest := work.free_at - self._clock()) > 0:
                self._wait(None, rest)

    def _remember_line(self, line: bytes, is_throw: bool) -> None:
        self._recent = (*self._recent, line)[-_KEPT_LINES:]
        if not is_throw:
            self.ignored.append(line)

    def _wait(self, port: serial.Serial | None, timeout: float | None) -> bool:
        """Sleep until the port can be read, the time is up or `look_now` is called. Return whether it can be read."""
        ready = select.select([self._wake_read, port.fileno()] if port else [self._wake_read], [], [], timeout)[0]
        if self._wake_read in ready:
            os.read(self._wake_read, 4096)
            ready.remove(self._wake_read)
        return bool(ready)

    def _publish(self, *, connected: bool, bytes_read: int) -> None:
        with self._progress:
            self.connected, self.bytes_read = connected, bytes_read
            self._progress.notify_all()
