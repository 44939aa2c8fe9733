"""The mock wires, and the fingers that work them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hw.buttons import Buttons
from hw.contacts import STUCK_SECONDS
from hw.errors import HardwareError
from hw.events import Key
from hw.mock.panel import MockI2cBus, MockSpiDevice, Panel
from hw.mock.pins import MockPins
from hw.mock.reader import MockReader
from hw.wiring import DisplayWiring, Wiring

_SCRIPTED_GAP = 2.0  # Too long for a double tap, or a press from habit after a win.
_MOMENT = 0.001


class MockWires:
    def __init__(self, wiring: Wiring, *, panel_plugged: bool) -> None:
        self.factory = MockPins()
        self.busy_pins: set[int] = set()
        self.panel = Panel(wiring.display, plugged=panel_plugged)

    def pins(self, wiring: Wiring) -> MockPins:
        return self.factory

    def claim(self, factory: MockPins, pin: int, setting: str) -> None:
        factory.pin(pin)

    def i2c_bus(self, display: DisplayWiring) -> MockI2cBus:
        return MockI2cBus(self.panel)

    def spi_device(self, display: DisplayWiring) -> MockSpiDevice:
        dc = self.factory.pin(display.dc)
        return MockSpiDevice(self.panel, lambda: bool(dc.state))


class Mocks:
    """Safe from any thread. When a method returns, its events have been emitted, and no real time was waited."""

    def __init__(self, wiring: Wiring, wires: MockWires, buttons: Buttons) -> None:
        self.wiring = wiring
        self.panel = wires.panel
        self.pins = wires.factory
        self.reader: MockReader | None = None
        self._buttons = buttons
        self._pin_by_key = {key: self.pins.pin(pin) for pin, key in wiring.key_by_pin.items()}
        self._release_time = wiring.buttons.debounce + _MOMENT
        self._lock = threading.RLock()

    @property
    def tones(self) -> list[float]:
        """The last notes that the buzzer played, in hertz."""
        return list(self.pins.tones)

    def press(self, key: Key, *, scripted: bool = True, bounces: int = 0) -> None:
        """A scripted press comes well after the one before. `bounces` chatters the contact as it closes and opens."""
        with self._finger_on(key) as pin:
            if scripted:
                self.wait(_SCRIPTED_GAP)
            self._chatter(pin, bounces)
            pin.drive_low()
            if key == Key.HOLD_A:
                self.wait(self.wiring.buttons.hold + _MOMENT)
            self._chatter(pin, bounces)
            pin.drive_high()
            self.wait(self._release_time)

    def hold(self, key: Key, seconds: float) -> None:
        """A scripted press that lasts so long."""
        with self._finger_on(key) as pin:
            self.wait(_SCRIPTED_GAP)
            pin.drive_low()
            self.wait(seconds)
        self.unstick(key)

    def stick(self, key: Key) -> None:
        """Close a contact, which is one press, and leave it closed until it counts as stuck."""
        with self._finger_on(key) as pin:
            self.wait(_SCRIPTED_GAP)
            pin.drive_low()
            self.wait(STUCK_SECONDS + _MOMENT)

    def unstick(self, key: Key) -> None:
        with self._finger_on(key) as pin:
            pin.drive_high()
            self.wait(self._release_time)

    def wait(self, seconds: float) -> None:
        """Move the pins' clock on."""
        with self._lock:
            self.pins.skip(seconds)
            self._buttons.catch_up()

    @contextmanager
    def _finger_on(self, key: Key) -> Iterator[Any]:
        pin = self._pin_by_key.get(Key.A if key == Key.HOLD_A else key)
        if pin is None:
            fitted = ", ".join(other for other in Key if other in self.wiring.keys)
            raise HardwareError(f"This box has no '{key}' button: use {fitted}, or another profile.")
        with self._lock, self.pins.clock_stopped():
            yield pin

    def _chatter(self, pin: Any, bounces: int) -> None:
        for _ in range(bounces):
            pin.drive_low()
            self.wait(_MOMENT)
            pin.drive_high()
            self.wait(_MOMENT)
