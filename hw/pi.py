"""The wires of a real Raspberry Pi. Each fault becomes a HardwareError with its cure, and never a silent mock."""

import contextlib
import importlib
import os
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from gpiozero import Factory, GPIOZeroError
from smbus2 import SMBus

from hw.board import ROOT
from hw.errors import HardwareError
from hw.wiring import DisplayWiring, Wiring

_INSTALL = "run `sudo systemd/install.sh`, or `sudo apt install python3-{}` and use a venv with --system-site-packages"
# The chip's number differs between models and kernels, so the header's chip is known by its label.
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class PinBusy(HardwareError):
    """Another program, or the kernel, has a pin."""


class Pi:
    def __init__(self, root: Path = ROOT) -> None:
        self._root = root

    def gpio_chip(self) -> tuple[int, str]:
        """The number and label of the chip behind the 40-pin header."""
        lgpio = _import_lgpio()
        chips = sorted(self._root.glob("dev/gpiochip[0-9]*"))
        allowed = [chip for chip in chips if _may_use(chip)]
        for chip in allowed:
            number = int(chip.name.removeprefix("gpiochip"))
            with contextlib.suppress(lgpio.error):
                handle = lgpio.gpiochip_open(number)
                try:
                    label = lgpio.gpio_get_chip_info(handle)[3]
                finally:
                    lgpio.gpiochip_close(handle)
                if label in _HEADER_CHIPS:
                    return number, label
        if denied := [chip for chip in chips if chip not in allowed]:
            raise _no_permission(f"/dev/{denied[0].name}", "gpio")
        raise HardwareError("No Raspberry Pi GPIO chip opens under /dev: use Raspberry Pi OS, or run with --mock.")

    def pins(self, wiring: Wiring) -> Factory:
        """gpiozero's lgpio pins. Left to itself, gpiozero would fall back on others and hide the fault."""
        chip, _ = self.gpio_chip()
        lgpio = _import_lgpio()
        from gpiozero.pins.lgpio import LGPIOFactory

        with contextlib.ExitStack() as on_failure:
            try:
                factory = on_failure.enter_context(contextlib.closing(LGPIOFactory(chip)))
                for setting, pin in wiring.pins.items():
                    _claim(factory, pin, setting, lgpio)
            except (lgpio.error, GPIOZeroError, OSError) as error:
                raise HardwareError(f"The GPIO pins do not open ({error}): update Raspberry Pi OS.") from error
            on_failure.pop_all()
        return factory

    def require_bus(self, display: DisplayWiring) -> Path:
        """The display's device file, if it is there and ours to use."""
        path = self._root / display.device_file.lstrip("/")
        if not path.exists():
            raise HardwareError(
                f"{display.bus.upper()} is not switched on (there is no {display.device_file}): "
                f"run `sudo raspi-config nonint do_{display.bus} 0`, then reboot."
            )
        if not _may_use(path):
            raise _no_permission(display.device_file, display.bus)
        return path

    def i2c_bus(self, display: DisplayWiring) -> Any:
        bus = SMBus()
        try:
            bus.open(str(self.require_bus(display)))
        except OSError:
            bus.close()
            raise
        return bus

    def spi_device(self, display: DisplayWiring) -> Any:
        self.require_bus(display)
        try:
            return importlib.import_module("spidev").SpiDev()
        except ImportError as error:
            raise HardwareError(f"The spidev library is missing: {_INSTALL.format('spidev')}.") from error


def _claim(factory: Factory, pin: int, setting: str, lgpio: ModuleType) -> None:
    try:
        factory.pin(pin)
    except lgpio.error as error:
        also = ", or switch 1-Wire off in raspi-config" if pin == 4 else ""
        raise PinBusy(
            f"GPIO {pin} ({setting}) is in use ({error}): stop the program that has it, "
            f"usually with `sudo systemctl stop tabletop-companion`{also}."
        ) from error


def _may_use(path: Path) -> bool:
    return os.access(path, os.R_OK | os.W_OK)


def _no_permission(device: str, group: str) -> HardwareError:
    return HardwareError(f"No permission for {device}: run `sudo usermod -aG {group} $USER`, then log in again.")


def _import_lgpio() -> ModuleType:
    try:
        with contextlib.ExitStack() as stack:
            # While it is imported, lgpio makes and opens a pipe in the working directory.
            if not os.access(".", os.W_OK):
                stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
            lgpio = importlib.import_module("lgpio")
    except ImportError as error:
        raise HardwareError(f"The lgpio library is missing: {_INSTALL.format('lgpio')}.") from error
    except OSError as error:
        raise HardwareError("lgpio can't make its pipe here: start from a folder that you may write in.") from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise HardwareError(
            f"The installed lgpio is an empty placeholder: `pip uninstall lgpio`, then {_INSTALL.format('lgpio')}."
        )
    return lgpio
