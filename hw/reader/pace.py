"""Limits on what a reader may ask of the box, which also has buttons to serve. No clock, no threads."""

from math import inf

from hw.events import Throw

THROWS_AT_ONCE = 12
THROWS_A_SECOND = 20


class Allowance:
    """So much at once, and so much more each second. A debt is never more than the allowance itself."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self.free_at = -inf  # When the debt is paid.
        self._a_second = a_second
        self._seconds = at_once / a_second

    def spend(self, amount: float, now: float) -> None:
        self.free_at = min(max(self.free_at, now - self._seconds) + amount / self._a_second, now + self._seconds)


class Gate:
    """Lets throws pass as fast as hands can make them. Of a flood only the newest waits, so none piles up."""

    def __init__(self) -> None:
        self.has_dropped = False
        self._allowance = Allowance(THROWS_AT_ONCE, THROWS_A_SECOND)
        self._waiting: Throw | None = None

    @property
    def deadline(self) -> float | None:
        return self._allowance.free_at if self._waiting else None

    def offer(self, throw: Throw) -> None:
        self.has_dropped |= self._waiting is not None
        self._waiting = throw

    def passed(self, now: float) -> Throw | None:
        if not self._waiting or now < self._allowance.free_at:
            return None
        self._allowance.spend(1, now)
        throw, self._waiting = self._waiting, None
        return throw
