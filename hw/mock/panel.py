"""A model panel, and the two buses that lead to it."""

import errno
import os
import threading
import time
from collections.abc import Callable, Sequence
from ctypes import string_at

from PIL import Image
from smbus2 import i2c_msg

from hw.mock.controller import CONTROLLERS
from hw.wiring import I2C_ADDRESSES, DisplayWiring

_CLOCKS_PER_BYTE = {"i2c": 9, "spi": 8}


class Panel:
    """A model of an OLED module, which decodes the bytes that it gets into pixels. It is safe from any thread."""

    def __init__(self, wiring: DisplayWiring, *, plugged: bool = True) -> None:
        self.bytes_received = 0  # On I2C, with each transfer's address and control byte.
        self.bus_hz: float | None = None  # Set it, and transfers take as long as they would on such a bus.
        self.address = wiring.address or I2C_ADDRESSES[0]
        self.has_status = True  # Whether its status register can be read over I2C.
        self.plugged = plugged
        self._wiring = wiring
        self._controller = CONTROLLERS[wiring.driver]()
        self._lock = threading.Lock()
        self._overslept = 0.0

    @property
    def on(self) -> bool:
        return self._controller.lit

    @property
    def contrast(self) -> int:
        return self._controller.contrast

    @property
    def status(self) -> int:
        """The status byte. If the controller has none, nothing drives the bus, and it reads high."""
        return self._controller.status if self.has_status else 0xFF

    def image(self) -> Image.Image:
        """Return what a person sees, on a panel that is mounted as the wiring says."""
        with self._lock:
            image = self._controller.image()
        return image.transpose(Image.Transpose.ROTATE_180) if self._wiring.rotate else image

    def unplug(self) -> None:
        """Cut the panel's power, so that it forgets all that it was told."""
        with self._lock:
            self.plugged = False
            self._controller = type(self._controller)()

    def plug(self, controller: str | None = None) -> None:
        """Plug the panel in. Name a `controller` to fit another kind than the wiring expects."""
        with self._lock:
            self.plugged = True
            if controller:
                self._controller = CONTROLLERS[controller]()

    def receive(self, sent: bytes, *, is_data: bool, overhead: int = 0) -> None:
        """Take one transfer. `overhead` is the number of bytes that the bus adds to it."""
        self._take_time(len(sent) + overhead)
        with self._lock:
            if self.plugged:
                self.bytes_received += len(sent) + overhead
                (self._controller.data if is_data else self._controller.command)(sent)

    def _take_time(self, count: int) -> None:
        if not self.bus_hz:
            return
        # sleep() overshoots, which would count against many short transfers: take it off the next one.
        due = count * _CLOCKS_PER_BYTE[self._wiring.bus] / self.bus_hz - self._overslept
        started = time.perf_counter()
        if due > 0:
            time.sleep(due)
        self._overslept = min(time.perf_counter() - started - due, 0.001)


class MockI2cBus:
    """The part of smbus2.SMBus that luma and our link use."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("an SMBus block holds 32 bytes at most")
        self._write(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: i2c_msg) -> None:
        for message in messages:
            self._write(message.addr, string_at(message.buf, message.len))

    def read_byte_data(self, address: int, register: int) -> int:
        self._acknowledge(address)
        self._panel.receive(b"", is_data=False, overhead=4)  # Address, register, address, answer.
        return self._panel.status

    def close(self) -> None:
        pass

    def _write(self, address: int, sent: bytes) -> None:
        self._acknowledge(address)
        self._panel.receive(sent[1:], is_data=bool(sent[0] & 0x40), overhead=2)

    def _acknowledge(self, address: int) -> None:
        if not self._panel.plugged or address != self._panel.address:
            raise OSError(errno.EIO, os.strerror(errno.EIO))


class MockSpiDevice:
    """The part of spidev.SpiDev that luma uses. The DC pin tells data from commands."""

    def __init__(self, panel: Panel, dc_is_high: Callable[[], bool]) -> None:
        self.max_speed_hz = 0
        self._panel = panel
        self._dc_is_high = dc_is_high

    def open(self, port: int, device: int) -> None:
        pass

    def writebytes(self, data: Sequence[int]) -> None:
        self._panel.receive(bytes(data), is_data=self._dc_is_high())

    def close(self) -> None:
        pass
