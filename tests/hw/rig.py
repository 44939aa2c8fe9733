"""Mock hardware, with a list of what it emitted."""

from contextlib import contextmanager
from dataclasses import replace
from queue import SimpleQueue

from hw.hardware import open_hardware
from hw.wiring import PROFILES

PATIENCE = 20
BONNET = PROFILES["adafruit-bonnet"]


def wired(profile="adafruit-bonnet", **parts):
    """A profile with changes, such as display={"rotate": 2}."""
    wiring = PROFILES[profile]
    return replace(wiring, **{name: replace(getattr(wiring, name), **changes) for name, changes in parts.items()})


class Events(SimpleQueue):
    def take(self, kind):
        """The events of one kind that have come so far. Others are dropped."""
        events = [self.get() for _ in range(self.qsize())]
        return [event for event in events if isinstance(event, kind)]

    def next(self, kind):
        while not isinstance(event := self.get(timeout=PATIENCE), kind):
            pass
        return event


@contextmanager
def rig(wiring=BONNET, **options):
    events = Events()
    with open_hardware(wiring, events.put, mock=True, **options) as hardware:
        yield hardware, events


def same(first, second):
    return first.size == second.size and first.tobytes() == second.tobytes()
