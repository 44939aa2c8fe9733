"""The box, as someone at the table or at its shell meets it."""

import base64
import shlex

from hw.wiring import PROFILES
from tests.vm.host import wait_for
from tests.vm.machine import Machine
from tests.vm.panel import Picture

SERVICE = "tabletop-companion"
SETTINGS = "/etc/tabletop-companion/settings.toml"
# Longer than the box takes for a double tap.
_SECONDS_BETWEEN_PRESSES = 0.4
_LONGEST_MENU = 25


class Box(Machine):
    @property
    def panel(self):
        return self.panel_after("true")

    def panel_after(self, script):
        memory = base64.b64decode(self.root(f"{script}; base64 /proc/pretend-pi/panel"))
        return Picture.from_memory(memory, upside_down=self.waveshare)

    def sees(self, *texts):
        try:
            wait_for(texts, lambda: all(text in self.panel for text in texts))
        except AssertionError as error:
            log = self.root(f"journalctl --boot --lines 20 --unit '{SERVICE}*'")
            raise AssertionError(f"{error}: {self.panel}\n{log}") from None

    def presses(self, keys):
        """The shell's words for pressing them."""
        pins = PROFILES["waveshare-hat" if self.waveshare else "adafruit-bonnet"].buttons.pins
        steps = []
        for key in keys.split():
            pin, held = pins[key.removeprefix("hold-")], 1.2 if key.startswith("hold-") else 0.1
            steps.append(f"echo {pin} >/proc/pretend-pi/press; sleep {held}; echo {pin} >/proc/pretend-pi/release")
            steps.append(f"sleep {_SECONDS_BETWEEN_PRESSES}")
        return "; ".join(steps)

    def press(self, keys):
        self.root(self.presses(keys))

    def choose(self, *rows):
        """Each in turn, in a menu."""
        for row in rows:
            for _ in range(_LONGEST_MENU):
                if self.panel.has_cursor_on(row):
                    break
                self.press("up")
            else:
                raise AssertionError(f"the menu has no {row}: {self.panel}")
            self.press("a")

    def leave_page(self, behind):
        """A long text takes a press for each screenful."""
        wait_for(behind, lambda: behind in self.panel or self.press("a"), 10)

    def plug_in_reader(self):
        super().plug_in_reader()
        wait_for("the box to open the port", lambda: "ttyUSB" in self.root(f"ls -l /proc/{self.unit('MainPID')}/fd"))

    def unit(self, name):
        return self.root(f"systemctl show --value --property {name} {SERVICE}")

    def wait_until_ready(self):
        wait_for("the service to start", lambda: self.unit("ActiveState") == "active")

    def restart_with(self, settings):
        self.run(f"echo {shlex.quote(settings)} | sudo tee {SETTINGS}; sudo systemctl restart {SERVICE}")

    @property
    def record(self):
        """The lines of the game on the table."""
        return [line for line in self.run("companion export").splitlines() if line and not line.startswith("#")]

    def start_game(self, hops=7):
        """Turbo Team for Kangaroo and Camel, up to the first throw."""
        self.sees("Which game?")
        self.press("up up left a " + "left " * (7 - hops) + "a a")
        self.sees("Throw the white die")
