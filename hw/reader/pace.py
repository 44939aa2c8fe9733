"""Limits the load that a reader may put on the box, which also has buttons to serve. It has no clock and no thread."""

from math import inf

from hw.events import Throw

THROWS_AT_ONCE = 12
THROWS_A_SECOND = 20


class Allowance:
    """A rate limit that allows `at_once` in a burst, and `a_second` more each second.

    Spending more than that makes a debt, which is capped at `at_once`.
    """

    def __init__(self, at_once: float, a_second: float) -> None:
        self.free_at = -inf  # The time from which more may be spent.
        self._a_second = a_second
        self._seconds = at_once / a_second

    def spend(self, amount: float, now: float) -> None:
        self.free_at = min(max(self.free_at, now - self._seconds) + amount / self._a_second, now + self._seconds)


class Gate:
    """Lets throws pass as fast as hands can make them. In a flood only the newest throw waits, so none pile up."""

    def __init__(self) -> None:
        self.has_dropped = False
        self._allowance = Allowance(THROWS_AT_ONCE, THROWS_A_SECOND)
        self._waiting: Throw | None = None

    @property
    def deadline(self) -> float | None:
        """The time at which the waiting throw may pass, or None if none is waiting."""
        return self._allowance.free_at if self._waiting else None

    def offer(self, throw: Throw) -> None:
        """Make this the waiting throw, in place of any other."""
        self.has_dropped |= self._waiting is not None
        self._waiting = throw

    def passed(self, now: float) -> Throw | None:
        """Take the waiting throw, if it may pass now."""
        if not self._waiting or now < self._allowance.free_at:
            return None
        self._allowance.spend(1, now)
        throw, self._waiting = self._waiting, None
        return throw
