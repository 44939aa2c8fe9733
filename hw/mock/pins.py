"""gpiozero's mock pins, with a clock that can be moved on and a bounded history of states."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from gpiozero.pins.mock import MockFactory, MockPWMPin


class _Pin(MockPWMPin):  # type: ignore[misc]
    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[object] = deque(self.states, maxlen=16)

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        if value is not None:
            self.factory.tones.append(value)


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(pin_class=_Pin)
        self.tones: deque[float] = deque(maxlen=64)
        self._ahead = 0.0
        self._stopped_at: float | None = None

    def ticks(self) -> float:
        stopped_at = self._stopped_at
        return (time.monotonic() if stopped_at is None else stopped_at) + self._ahead

    def skip(self, seconds: float) -> None:
        """Move the clock on without waiting."""
        self._ahead += seconds

    @contextmanager
    def clock_stopped(self) -> Iterator[None]:
        """Stop the clock for the block, except for `skip`, so that a busy machine can't stretch a tap into a hold."""
        self._stopped_at = time.monotonic()
        try:
            yield
        finally:
            self._stopped_at = None
