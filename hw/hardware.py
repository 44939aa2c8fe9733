"""Opens all the hardware, on real wires or mock ones."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self

from gpiozero import Factory, OutputDevice

from hw.board import ROOT
from hw.buttons import Buttons
from hw.buzzer import Buzzer
from hw.display.links import BUS_FAULTS, I2cLink, Link, SpiLink, reset_panel
from hw.display.oled import Display
from hw.errors import HardwareError
from hw.events import Emit, Event
from hw.reader.port import Reader, find_ports
from hw.voice.speaker import Speaker
from hw.wiring import ButtonWiring, DiceWiring, DisplayWiring, Wiring

if TYPE_CHECKING:
    from hw.mock.mocks import Mocks

log = logging.getLogger(__name__)


class Wires(Protocol):
    """The pins and buses under the drivers. They are all that differs between a Pi and the mocks."""

    busy_pins: set[int]

    def pins(self, wiring: Wiring) -> Factory: ...

    def claim(self, factory: Any, pin: int, setting: str) -> None:
        """Take one more pin, or raise a HardwareError that names `setting`."""

    def i2c_bus(self, display: DisplayWiring) -> Any: ...

    def spi_device(self, display: DisplayWiring) -> Any: ...


@dataclass
class _Connections:
    """The open pins and buses, from which a new buzzer, reader or display can be made while the box runs."""

    wiring: Wiring
    wires: Wires
    pins: Factory
    link: Link
    emit: Emit
    root: Path

    def buzzer(self, pin: int | None) -> Buzzer:
        if pin is not None:
            self.wires.claim(self.pins, pin, "buzzer.pin")
        return Buzzer(pin, self.pins)

    def reader(self, dice: DiceWiring) -> Reader | None:
        return None if dice.port is None else Reader(dice, partial(find_ports, dice.port, self.root), self.emit)


@dataclass
class Hardware:
    """All the open drivers. `open_hardware` makes it, and closing it releases every pin and port."""

    display: Display
    buzzer: Buzzer
    buttons: Buttons
    speaker: Speaker
    reader: Reader | None
    busy_pins: frozenset[int]
    _connections: _Connections
    _opened: ExitStack
    mocks: Mocks | None = None

    def refit(self, wiring: Wiring) -> None:
        """Change the buzzer, the reader or the panel's controller. Raises HardwareError if a pin is busy."""
        connections = self._connections
        old = connections.wiring
        if wiring.buzzer != old.buzzer:
            buzzer = connections.buzzer(wiring.buzzer.pin)
            self.buzzer.close()
            self.buzzer = buzzer
        if wiring.dice != old.dice:
            self._close_reader()
            mock = self.mocks.reader.driver if self.mocks and self.mocks.reader else None
            self.reader = connections.reader(wiring.dice) or mock
        if (wiring.display.driver, wiring.display.is_named) != (old.display.driver, old.display.is_named):
            self.display.close()
            self.display = Display(wiring.display, connections.link)
        connections.wiring = wiring

    def _close_reader(self) -> None:
        """Close the reader, unless it is the mock one, which is closed with the mocks."""
        if self.reader and self._connections.wiring.dice.port is not None:
            self.reader.close()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_hardware(
    wiring: Wiring,
    emit: Emit,
    *,
    mock: bool,
    panel_plugged: bool = True,
    root: Path = ROOT,
    spare_busy_pins: bool = False,
) -> Hardware:
    """Open every driver for `wiring`, on the Pi's own wires or on mock ones.

    Raises HardwareError, but not for a missing panel or reader, since either may be plugged in later. `panel_plugged`
    is for the mocks, and `root` is where /dev is looked for. With `spare_busy_pins`, a button or buzzer whose pin is
    taken is left out, and named in `busy_pins`.
    """
    emit = partial(_emit_safely, emit)
    if mock:
        from hw.mock.mocks import Mocks, MockWires

        wires = MockWires(wiring, panel_plugged=panel_plugged)
        hardware = _open(wiring, emit, wires, root)
        hardware.mocks = Mocks(wiring, wires, hardware.buttons)
        if hardware.reader is None:
            from hw.mock.reader import MockReader

            hardware.mocks.reader = hardware._opened.enter_context(closing(MockReader(wiring.dice, emit)))
            hardware.reader = hardware.mocks.reader.driver
        return hardware
    from hw.pi import Pi

    return _open(wiring, emit, Pi(root, spare_busy_pins=spare_busy_pins), root)


@contextmanager
def only_the_panel(wiring: Wiring, root: Path = ROOT) -> Iterator[Display]:
    """Open the display alone, to show why the rest does not open. The picture stays after the block ends."""
    from hw.pi import Pi

    pi, display = Pi(root), wiring.display
    with ExitStack() as opened:
        pins = None
        if display.dc is not None or display.reset is not None:
            pins = opened.enter_context(closing(pi.pins(Wiring(display, ButtonWiring()))))
        yield Display(display, _open_link(display, pi, pins, opened))


def _open(wiring: Wiring, emit: Emit, wires: Wires, root: Path) -> Hardware:
    with ExitStack() as opened:
        pins = opened.enter_context(closing(wires.pins(wiring)))
        busy = frozenset(wires.busy_pins)
        connections = _Connections(wiring, wires, pins, _open_link(wiring.display, wires, pins, opened), emit, root)
        display = Display(wiring.display, connections.link)
        buttons = opened.enter_context(closing(Buttons(wiring, pins, emit, without=busy)))
        speaker = opened.enter_context(closing(Speaker(wiring.voice.command, emit, root)))
        buzzer = connections.buzzer(None if wiring.buzzer.pin in busy else wiring.buzzer.pin)
        reader = connections.reader(wiring.dice)
        hardware = Hardware(display, buzzer, buttons, speaker, reader, busy, connections, opened.pop_all())
    # `refit` may replace these three, so each is looked up only when it is closed.
    for close in (lambda: hardware.display.close(), lambda: hardware.buzzer.close(), hardware._close_reader):
        hardware._opened.callback(close)
    return hardware


def _open_link(display: DisplayWiring, wires: Wires, pins: Factory, opened: ExitStack) -> Link:
    if display.reset is not None:
        opened.enter_context(reset_panel(display.reset, pins))
    try:
        if display.bus == "i2c":
            return I2cLink(display, opened.enter_context(closing(wires.i2c_bus(display))))
        device = opened.enter_context(closing(wires.spi_device(display)))
        return SpiLink(display, device, opened.enter_context(OutputDevice(display.dc, pin_factory=pins)))
    except BUS_FAULTS as error:
        raise HardwareError(f"{display.device_file} does not open ({error}): check [display], or reboot.") from error


def _emit_safely(emit: Emit, event: Event) -> None:
    # All of lgpio's pins share one thread, and one exception there would leave every button dead.
    try:
        emit(event)
    except Exception:
        log.exception("%s was not handled", event)
