"""A whole box on mock wires, for tests: real drivers, a real store, and the daemon's loop turned by hand."""

from contextlib import contextmanager
from dataclasses import replace

from companion.box.desk import Services
from companion.config import Settings
from companion.daemon import open_daemon
from companion.games import find_game
from companion.referee.record import parse_record
from companion.screens.draw import draw
from hw.events import Key
from hw.wiring import PROFILES

THREE_BUTTONS = Settings(wiring=PROFILES["three-buttons"])
TURBO = "game: turbo-team\nplayers: Mia, Leo\nhops: 7\n"


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


class Rig:
    def __init__(self, daemon, clock):
        self.daemon, self.clock = daemon, clock
        self.box, self.desk, self.mocks = daemon.box, daemon.box.desk, daemon.hardware.mocks
        self.presses = 0

    @property
    def screen(self):
        return self.box.screen

    @property
    def match(self):
        return self.desk.table.match

    @property
    def entries(self):
        return list(self.match.entries)

    @property
    def labels(self):
        return [self.screen.names.fill(choice.label) for choice in self.screen.choices]

    @property
    def text(self):
        """Everything that was drawn."""
        return " ".join(text for text, _, _ in draw(self.screen).texts)

    def panel_shows_the_screen(self):
        return self.mocks.panel.image().tobytes() == draw(self.screen).image.tobytes()

    def begin(self, record):
        match = parse_record(record, find_game).match()
        self.box.perform(lambda desk: desk.begin(match), "test")
        self.daemon.turn()
        return self

    def press(self, keys):
        for key in keys.split() if isinstance(keys, str) else keys:
            self.presses += 1
            self.mocks.press(Key(key))
            self.daemon.turn()
        return self

    def pick(self, *labels):
        """Choose each by a part of its label, with whatever presses that takes."""
        for label in labels:
            found = [index for index, own in enumerate(self.labels) if label in own]
            assert found, f"no {label!r} among {self.labels}"
            if self.screen.cursor is None:
                self.press(self.screen.choices[found[0]].side)
            else:
                self.press(["down"] * ((found[0] - self.screen.cursor) % len(self.labels)) + ["a"])
        return self

    def menu(self, *labels):
        return self.press("hold-a").pick(*labels)

    def read_on(self):
        """Turn to the last page of a text, and return all of it."""
        pages = [self.screen.prompt]
        while self.labels == ["more"]:
            pages.append(self.press("a").screen.prompt)
        return " ".join(self.screen.names.fill(" ".join(pages)).split())

    def send(self, line):
        self.mocks.reader.send(line)
        self.daemon.turn()
        return self

    def wait(self, seconds):
        self.clock.now += seconds
        self.daemon.turn()
        return self


@contextmanager
def rig(folder, settings=None, services=None, **options):
    clock = Clock()
    services = replace(services or Services(), clock=clock)
    with open_daemon(folder, settings or Settings(), mock=True, services=services, **options) as daemon:
        daemon.start()
        yield Rig(daemon, clock)
