"""Reads the buttons through gpiozero."""

import threading
import time
from collections.abc import Collection
from math import inf

from gpiozero import DigitalInputDevice, Factory

from hw.contacts import Contacts
from hw.events import Emit
from hw.wiring import Wiring

# lgpio drops pulses shorter than this, such as a spike on a long wire. `Contacts` handles bounces, which are longer.
_SPIKE_SECONDS = 0.002


class Buttons:
    """Watches the buttons' pins, passes each edge to `Contacts`, and wakes that at its deadlines.

    gpiozero's Button has a thread for each button, which polls for holds. Here one thread serves all the buttons, and
    sleeps until it is needed. `emit` must not raise. The pins in `without` are not watched.
    """

    def __init__(self, wiring: Wiring, pins: Factory, emit: Emit, *, without: Collection[int] = ()) -> None:
        self._now = pins.ticks
        self._contacts = Contacts(wiring.key_by_pin, emit, hold=wiring.buttons.hold, debounce=wiring.buttons.debounce)
        self._changed = threading.Condition()
        self._wake_at = inf
        self._closed = False
        self._inputs: list[DigitalInputDevice] = []
        self._timer = threading.Thread(target=self._wake_at_deadlines, name="buttons", daemon=True)
        self._timer.start()
        try:
            for pin in wiring.key_by_pin:
                if pin not in without:
                    self._watch(pin, pins)
        except BaseException:
            self.close()
            raise

    def catch_up(self) -> None:
        """Emit the holds, repeats and releases that are due by the pins' clock."""
        with self._changed:
            self._contacts.advance(self._now())
            self._set_alarm()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._timer.join()
        for device in self._inputs:
            device.close()

    def _watch(self, pin: int, pins: Factory) -> None:
        device = DigitalInputDevice(pin, pull_up=True, bounce_time=_SPIKE_SECONDS, pin_factory=pins)
        self._inputs.append(device)
        with self._changed:
            device.when_activated = lambda: self._edge(pin, closed=True)
            device.when_deactivated = lambda: self._edge(pin, closed=False)
            if device.is_active:
                self._contacts.found_closed(pin, self._now())

    def _edge(self, pin: int, *, closed: bool) -> None:
        with self._changed:
            if self._closed:
                return
            change = self._contacts.close if closed else self._contacts.open
            change(pin, self._now())
            self._set_alarm()

    def _set_alarm(self) -> None:
        deadline = self._contacts.deadline()
        if deadline is not None and (wake_at := time.monotonic() + deadline - self._now()) < self._wake_at:
            self._wake_at = wake_at
            self._changed.notify()

    def _wake_at_deadlines(self) -> None:
        with self._changed:
            while not self._closed:
                delay = self._wake_at - time.monotonic()
                if delay > 0:
                    self._changed.wait(None if delay == inf else delay)
                else:
                    self._wake_at = inf
                    self.catch_up()
