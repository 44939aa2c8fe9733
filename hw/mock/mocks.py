"""The mock wires, and a way for tests and scripts to press buttons on them."""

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

# The pause before a scripted press. It is long enough that the box never ignores the press as a double tap, or as
# one made from habit after a win.
_SCRIPTED_GAP = 2.0
_MOMENT = 0.001


class MockWires:
    """The `Wires` of a PC: gpiozero's mock pins, and a bus that leads to a model panel."""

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
    """Presses the mock buttons, and holds the mock panel and reader.

    It is safe from any thread. When a method returns, its events have been emitted, and no real time has been waited.
    """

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
        """Press and release a button.

        A `scripted` press comes well after the one before. `bounces` makes the contact chatter as it closes and opens.
        """
        with self._pin_of(key) as pin:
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
        """Make a scripted press that lasts `seconds`."""
        with self._pin_of(key) as pin:
            self.wait(_SCRIPTED_GAP)
            pin.drive_low()
            self.wait(seconds)
        self.unstick(key)

    def stick(self, key: Key) -> None:
        """Close a contact, which is one press, and leave it closed until it counts as stuck."""
        with self._pin_of(key) as pin:
            self.wait(_SCRIPTED_GAP)
            pin.drive_low()
            self.wait(STUCK_SECONDS + _MOMENT)

    def unstick(self, key: Key) -> None:
        """Release a button that was left closed."""
        with self._pin_of(key) as pin:
            pin.drive_high()
            self.wait(self._release_time)

    def wait(self, seconds: float) -> None:
        """Move the pins' clock on."""
        with self._lock:
            self.pins.skip(seconds)
            self._buttons.catch_up()

    @contextmanager
    def _pin_of(self, key: Key) -> Iterator[Any]:
        """Yield the pin of `key`, with the pins' clock stopped and other threads kept out."""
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
