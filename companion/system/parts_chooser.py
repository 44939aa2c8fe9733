"""Changing the box's parts while it runs."""

from pathlib import Path

from companion.errors import CompanionError
from companion.messages import _
from companion.system.config.parts import Parts, save_parts
from hw.errors import HardwareError
from hw.hardware import Hardware
from hw.wiring import Wiring


class PartsChooser:
    def __init__(self, hardware: Hardware, as_set: Wiring, parts: Parts, folder: Path) -> None:
        """The `hardware` was opened by the settings' wiring, `as_set`, with these `parts`."""
        self.hardware, self.as_set, self.parts = hardware, as_set, parts
        self._folder = folder

    @property
    def wiring(self) -> Wiring:
        return self.parts.fitted_to(self.as_set)

    def try_out(self, parts: Parts) -> None:
        """Until the next restart, or until `self.parts` are tried again."""
        try:
            self.hardware.refit(parts.fitted_to(self.as_set))
        except HardwareError as error:
            self.hardware.refit(self.wiring)
            raise CompanionError(_("That pin is in use.")) from error

    def choose(self, parts: Parts) -> None:
        self.try_out(parts)
        self.parts = parts
        try:
            save_parts(self._folder, parts)
        except OSError as error:
            raise CompanionError(_("The disk is at fault, so this holds only until a restart.")) from error
