"""Turns contacts that close and open into presses, with debouncing, holds, repeats and stuck buttons.

It has no clock and no thread: the caller gives the time.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from hw.events import Emit, Key, Press, Repeat, Stuck

STUCK_SECONDS = 5.0
# The wait before each repeat of a held direction. The last wait is used for all later repeats.
_REPEAT_SECONDS = (0.5, 0.2, 0.2, 0.2, 0.15, 0.15, 0.15, 0.08)


@dataclass
class _Contact:
    key: Key
    closed_at: float | None = None  # None once it has stayed open for the debounce time.
    opened_at: float | None = None  # Set while an opening may still prove to be a bounce.
    stuck: bool = False
    repeats: int = 0
    repeat_at: float = inf

    @property
    def in_use(self) -> bool:
        return self.closed_at is not None and not self.stuck


class Contacts:
    """Tracks every button's contact, and emits Press, Repeat and Stuck events.

    Only the first contact that closes counts until all are released, because pushing a stick's centre often closes a
    direction too.
    """

    def __init__(self, keys: Mapping[int, Key], emit: Emit, *, hold: float, debounce: float) -> None:
        self._contacts = {pin: _Contact(key) for pin, key in keys.items()}
        self._emit = emit
        self._hold = hold
        self._debounce = debounce
        self._undecided_a: _Contact | None = None  # A's contact, while it may still become a tap or a hold.

    def found_closed(self, pin: int, now: float) -> None:
        """Mark a contact that was already closed at the start as stuck, since nobody pressed it."""
        contact = self._contacts[pin]
        contact.closed_at = now
        self._set_stuck(contact, True)

    def close(self, pin: int, now: float) -> None:
        """Note that a contact has closed. A direction or B is pressed at once, while A waits to be released or held."""
        self.advance(now)
        contact = self._contacts[pin]
        contact.opened_at = None
        if contact.closed_at is not None:
            return
        first = not any(other.in_use for other in self._contacts.values())
        contact.closed_at = now
        repeats = first and contact.key not in (Key.A, Key.B)
        contact.repeats = 0
        contact.repeat_at = now + _REPEAT_SECONDS[0] if repeats else inf
        if first and contact.key is Key.A:
            self._undecided_a = contact
        elif first:
            self._emit(Press(contact.key, now))

    def open(self, pin: int, now: float) -> None:
        """Note that a contact has opened. It counts as released once it has stayed open for the debounce time."""
        self.advance(now)
        contact = self._contacts[pin]
        if contact.closed_at is not None:
            contact.opened_at = now

    def deadline(self) -> float | None:
        """Return the time at which `advance` next has something to do, if there is one."""
        return min(
            (due for contact in self._contacts.values() if (due := self._due(contact)) is not None), default=None
        )

    def advance(self, now: float) -> None:
        """Emit the events that have fallen due by `now`."""
        for contact in self._contacts.values():
            while (due := self._due(contact)) is not None and due <= now:
                self._expire(contact, due)

    def _due(self, contact: _Contact) -> float | None:
        if contact.opened_at is not None:
            return contact.opened_at + self._debounce
        if contact.closed_at is None or contact.stuck:
            return None
        return min(
            contact.repeat_at, contact.closed_at + (self._hold if contact is self._undecided_a else STUCK_SECONDS)
        )

    def _expire(self, contact: _Contact, at: float) -> None:
        released = contact.opened_at is not None
        if released:
            contact.closed_at = contact.opened_at = None
        if contact is self._undecided_a:
            self._undecided_a = None
            self._emit(Press(Key.A if released else Key.HOLD_A, at))
        elif not released and at == contact.repeat_at:
            contact.repeats += 1
            contact.repeat_at += _REPEAT_SECONDS[min(contact.repeats, len(_REPEAT_SECONDS) - 1)]
            self._emit(Repeat(contact.key))
        else:
            self._set_stuck(contact, not released)

    def _set_stuck(self, contact: _Contact, stuck: bool) -> None:
        if contact.stuck == stuck:
            return
        contact.stuck = stuck
        # A has two contacts, and is stuck for as long as either is.
        twins = (other for other in self._contacts.values() if other.key is contact.key and other is not contact)
        if not any(twin.stuck for twin in twins):
            self._emit(Stuck(contact.key, stuck))
