"""Simulated players at the mock buttons, for the demo, the tests and the benchmarks."""

from collections.abc import Callable
from random import Random

from companion.box.daemon import Daemon
from companion.referee.presses import route_to
from hw.events import Key


class Autoplay:
    """Plays the game that is on the table through the mock buttons, and with `reader` the mock dice reader.

    It turns the daemon's loop itself, once after each press.
    """

    def __init__(self, daemon: Daemon, seed: int, *, reader: bool = False) -> None:
        if daemon.hardware.mocks is None:
            raise ValueError("simulated players need the mock hardware")
        self._daemon = daemon
        self._mocks = daemon.hardware.mocks
        self._reader = self._mocks.reader if reader else None
        self._table = daemon.box.session.at_table()
        self._players = self._table.game.simulated_players(self._table.match.header, Random(seed))
        self.presses = 0

    @property
    def over(self) -> bool:
        return self._table.match.is_over

    def move(self, press: Callable[[Key], None] | None = None) -> None:
        """Enter the players' next move. `press` replaces `self.press`, to pause or measure round each press."""
        view = self._daemon.box.session.view()
        move = self._players(view)
        if self._reader and move.faces:
            self._reader.send(f"ROLL {' '.join(move.faces)}")
            self._daemon.turn()
            return
        keys, _ = route_to(self._table.game, view, move, self._mocks.wiring.three_buttons)
        for key in keys:
            (press or self.press)(Key(key))

    def press(self, key: Key) -> None:
        self.presses += 1
        self._mocks.press(key)
        self._daemon.turn()

    def finish(self) -> None:
        """Play on until the game is over."""
        while not self.over:
            self.move()
