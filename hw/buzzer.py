"""An optional passive buzzer."""

import logging
import threading
from collections import deque

from gpiozero import Factory, TonalBuzzer

log = logging.getLogger(__name__)

# Notes as (hertz, seconds). A piezo disc is hard to hear much below 400 Hz.
TUNES = {
    "turn": ((1319.0, 0.05),),
    "refusal": ((494.0, 0.12), (370.0, 0.2)),
    "warning": ((1760.0, 0.08),),
    "time": ((880.0, 0.25), (659.0, 0.25), (880.0, 0.25), (659.0, 0.4)),
    "win": ((784.0, 0.11), (1047.0, 0.11), (1319.0, 0.11), (1568.0, 0.2), (1319.0, 0.11), (1568.0, 0.4)),
}


class Buzzer:
    """Plays tunes on a thread of its own. With no `pin` it stays silent."""

    def __init__(self, pin: int | None, pins: Factory) -> None:
        self._notes: deque[tuple[float, float]] = deque()
        self._changed = threading.Condition()
        self._closed = False
        self._player: threading.Thread | None = None
        if pin is not None:
            self._device = TonalBuzzer(pin, mid_tone="A5", octaves=2, pin_factory=pins)
            self._player = threading.Thread(target=self._play_notes, name="buzzer", daemon=True)
            self._player.start()

    def play(self, name: str) -> None:
        """Start a tune in place of any that is playing, and return at once."""
        with self._changed:
            self._notes = deque(TUNES[name])
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._player:
            self._player.join()
            self._device.close()

    def _play_notes(self) -> None:
        with self._changed:
            while not self._closed:
                hertz, seconds = self._notes.popleft() if self._notes else (None, None)
                try:
                    self._device.play(hertz)
                except Exception as error:  # lgpio's errors share no narrower base, and a game needs no sound.
                    log.warning("The buzzer failed: %s", error)
                self._changed.wait(seconds)
