"""The commands with which luma's driver sets a controller up."""

from functools import cache
from typing import NamedTuple

import luma.oled.device

DISPLAY_OFF, DISPLAY_ON, SET_CONTRAST = 0xAE, 0xAF, 0x81


class Startup(NamedTuple):
    """The commands that set a controller up, and the contrast that luma gives it."""

    commands: tuple[int, ...]  # These neither switch the panel off nor clear it, so a running panel can take them.
    contrast: int


class _Recorder:
    """A luma serial interface that keeps the commands."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *command: int) -> None:
        self.commands.append(command)

    def data(self, data: list[int]) -> None:
        pass

    def cleanup(self) -> None:
        pass


@cache
def startup(driver: str) -> Startup:
    """Return the commands that luma's `driver` starts a panel with, by running its constructor on a recorder.

    On the real bus the constructor would send a blank frame ahead of the box's first one, and each new try after a
    fault would leave a third of a megabyte behind in luma's exit hook.
    """

    class Unpainted(getattr(luma.oled.device, driver)):  # type: ignore[misc]
        def clear(self) -> None:
            pass

    recorder = _Recorder()
    # luma's exit hook keeps this device, so it is emptied to free its memory. The hook ignores the error that follows.
    Unpainted(recorder).__dict__.clear()
    commands: list[int] = []
    contrast = 0x7F
    for command in recorder.commands:
        if command[0] == SET_CONTRAST:
            contrast = command[1]
        else:
            commands += command[1:] if command[0] in (DISPLAY_OFF, DISPLAY_ON) else command
    return Startup(tuple(commands), contrast)
