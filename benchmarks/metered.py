"""The real `companion` command, with meters on its mock wires and a bus as slow as an installed box's."""

import signal
import time
from typing import Any

import hw.mock.mocks
from companion.cli import main
from hw.events import Key
from hw.mock.mocks import Mocks
from hw.mock.panel import Panel

BUS_HZ = 400_000


class MeteredPanel(Panel):
    """A panel that notes the time of its last byte, and prints its count of bytes on SIGUSR1."""

    last_byte_at = 0.0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.bus_hz = BUS_HZ
        signal.signal(signal.SIGUSR1, lambda *_: print("bus-bytes", self.bytes_received, flush=True))

    def receive(self, sent: bytes, *, is_data: bool, overhead: int = 0) -> None:
        super().receive(sent, is_data=is_data, overhead=overhead)
        if is_data:
            MeteredPanel.last_byte_at = time.perf_counter()


class MeteredMocks(Mocks):
    _pressed_at = 0.0

    def press(self, key: Key, *, scripted: bool = True, bounces: int = 0) -> None:
        """Print the time that the previous press took, and then press.

        A script presses only once the last frame is out, so by now the previous press is complete.
        """
        took = max(0.0, MeteredPanel.last_byte_at - self._pressed_at) if self._pressed_at else 0.0
        print("press-ms", took * 1000, flush=True)
        self._pressed_at = time.perf_counter()
        super().press(key, scripted=scripted, bounces=bounces)


if __name__ == "__main__":
    vars(hw.mock.mocks).update(Panel=MeteredPanel, Mocks=MeteredMocks)
    main(prog_name="companion")
