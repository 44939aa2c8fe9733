"""Checks on the pins and the panel."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace

from gpiozero import Factory, InputDevice

from companion.system.doctor.findings import Finding, Level
from companion.system.doctor.machine import Machine
from hw.display.links import BUS_FAULTS, I2cLink, reset_panel
from hw.errors import HardwareError
from hw.pi import Pi, PinBusy
from hw.wiring import I2C_ADDRESSES, DisplayWiring, Wiring

_FAST_I2C_HZ = 400_000
_PULL_UP_SECONDS = 0.01


def pins_and_panel(wiring: Wiring, machine: Machine) -> Iterator[Finding]:
    """Check the GPIO chip, the buttons and the display."""
    pi = Pi(machine.root)
    with ExitStack() as opened:
        try:
            number, label = pi.gpio_chip()
            yield Finding(Level.OK, "GPIO", f"/dev/gpiochip{number} ({label}).")
            # The pins are not tried while the service runs: if it is just starting, it could find them taken.
            if machine.service_running:
                raise PinBusy
            pins = opened.enter_context(closing(pi.pins(wiring)))
        except HardwareError as error:
            if isinstance(error, PinBusy) and machine.holder:
                text = f"In use by {machine.holder}, as they should be. To test them here, {machine.how_to_free}."
                yield Finding(Level.OK, "Buttons", text)
            else:
                yield Finding(Level.FAULT, "GPIO", str(error))
        else:
            yield from _buttons(wiring, pins)
            if wiring.display.reset is not None:
                opened.enter_context(reset_panel(wiring.display.reset, pins))
        yield from _panel(wiring.display, pi, machine)


def _buttons(wiring: Wiring, pins: Factory) -> Iterator[Finding]:
    closed = {name: pin for name, pin in wiring.buttons.pins.items() if _is_closed(pin, pins)}
    for name, pin in closed.items():
        text = f"{name} (GPIO {pin}) is pressed: free it. If it has four legs, wire two that are diagonally opposite."
        yield Finding(Level.FAULT, "Buttons", text)
    if not closed:
        yield Finding(Level.OK, "Buttons", "Their pins are free, and none is stuck. `--live` shows each press.")


def _is_closed(pin: int, pins: Factory) -> bool:
    with InputDevice(pin, pull_up=True, pin_factory=pins) as button:
        time.sleep(_PULL_UP_SECONDS)
        return bool(button.is_active)


def _panel(display: DisplayWiring, pi: Pi, machine: Machine) -> Iterator[Finding]:
    try:
        if display.bus == "spi":
            pi.spi_device(display).close()
            text = f"{display.device_file} is ready. An SPI panel can't answer: look at it with `--live`."
            yield Finding(Level.OK, "Display", text)
            return
        with closing(pi.i2c_bus(display)) as bus:
            answering = [address for address in I2C_ADDRESSES if _answers(replace(display, address=address), bus)]
    except HardwareError as error:
        yield Finding(Level.FAULT, "Display", str(error))
    except OSError as error:
        yield Finding(Level.FAULT, "Display", f"{display.device_file} does not open ({error.strerror}): reboot.")
    else:
        yield _address(display, answering)
        yield from _bus_speed(display, machine)


def _answers(display: DisplayWiring, bus: object) -> bool:
    try:
        I2cLink(display, bus).find()
    except BUS_FAULTS:
        return False
    return True


def _address(display: DisplayWiring, answering: list[int]) -> Finding:
    if not answering:
        text = (
            "Nothing answers at 0x3C or 0x3D: check 3.3 V (pin 1), SDA (pin 3), SCL (pin 5) and ground. "
            'A Waveshare HAT needs profile = "waveshare-hat".'
        )
        return Finding(Level.FAULT, "Display", text)
    if display.address not in (None, *answering):
        text = f'It answers at 0x{answering[0]:02X}, not 0x{display.address:02X}: set address = "auto" under [display].'
        return Finding(Level.FAULT, "Display", text)
    address = display.address or answering[0]
    return Finding(Level.OK, "Display", f"It answers at 0x{address:02X}. `--live` shows whether the driver suits it.")


def _bus_speed(display: DisplayWiring, machine: Machine) -> Iterator[Finding]:
    hertz = int.from_bytes(machine.read(f"sys/bus/i2c/devices/i2c-{display.port}/of_node/clock-frequency"))
    if 0 < hertz < _FAST_I2C_HZ:
        text = (
            f"I2C runs at {hertz // 1000} kHz, which makes the screen slow: "
            f"add dtparam=i2c_arm_baudrate={_FAST_I2C_HZ} to /boot/firmware/config.txt, then reboot."
        )
        yield Finding(Level.NOTE, "Display", text)
