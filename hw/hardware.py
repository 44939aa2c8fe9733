"""Opens all the hardware, on real wires or mock ones."""

from __future__ import annotations

import logging
from contextlib import ExitStack, closing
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
from hw.wiring import DisplayWiring, Wiring

if TYPE_CHECKING:
    from hw.mock.mocks import Mocks

log = logging.getLogger(__name__)


class Wires(Protocol):
    """All that differs between a Pi and the mocks."""

    def pins(self, wiring: Wiring) -> Factory: ...

    def i2c_bus(self, display: DisplayWiring) -> Any: ...

    def spi_device(self, display: DisplayWiring) -> Any: ...


@dataclass
class Hardware:
    display: Display
    buzzer: Buzzer
    buttons: Buttons
    _opened: ExitStack
    reader: Reader | None = None
    mocks: Mocks | None = None
    speaker: Speaker | None = None

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_hardware(wiring: Wiring, emit: Emit, *, mock: bool, panel_plugged: bool = True, root: Path = ROOT) -> Hardware:
    """Raises HardwareError, except for a panel or reader that is not there: either may come later.

    `panel_plugged` is for the mocks. `root` is where /dev is looked for.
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

    return _open(wiring, emit, Pi(root), root)


def _open(wiring: Wiring, emit: Emit, wires: Wires, root: Path) -> Hardware:
    with ExitStack() as opened:
        pins = opened.enter_context(closing(wires.pins(wiring)))
        link = _open_link(wiring.display, wires, pins, opened)
        display = opened.enter_context(closing(Display(wiring.display, link)))
        buzzer = opened.enter_context(closing(Buzzer(wiring.buzzer.pin, pins)))
        buttons = opened.enter_context(closing(Buttons(wiring, pins, emit)))
        reader = None
        if wiring.dice.port is not None:
            ports = partial(find_ports, wiring.dice.port, root)
            reader = opened.enter_context(closing(Reader(wiring.dice, ports, emit)))
        speaker = opened.enter_context(closing(Speaker(wiring.voice.command, emit, root)))
        return Hardware(display, buzzer, buttons, opened.pop_all(), reader, speaker=speaker)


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
