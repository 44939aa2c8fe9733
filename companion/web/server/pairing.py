"""Who gets in: codes that the box shows for a while, and the tokens that they are traded for."""

import hashlib
import math
import secrets
import unicodedata
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from companion.messages import _
from companion.session.prefs import Prefs
from companion.web.problems import Refused

CODE_DIGITS = 8
CODE_SECONDS = 10 * 60
GUESS_SECONDS = 60
GUESSES_EACH, GUESSES_IN_ALL = 5, 20
MOST_PHONES = 50


class Code(NamedTuple):
    digits: str
    expires: float


class Pairing:
    """The code on offer and the paired phones. `knows` and `check` are for the server's thread, the rest the box's."""

    def __init__(self, prefs: Prefs, clock: Callable[[], float]) -> None:
        self._prefs = prefs
        self._clock = clock
        self._code: Code | None = None
        self._wrong: deque[tuple[float, str]] = deque(maxlen=GUESSES_IN_ALL)
        # Each token's hash, and its place in the order of pairing. It is replaced whole, never changed.
        self._phones: dict[str, int] = prefs.phones()

    @property
    def phones(self) -> int:
        return len(self._phones)

    @property
    def code(self) -> str | None:
        code = self._code
        return code.digits if code and self._clock() < code.expires else None

    def offer(self) -> str:
        """Return a code to show. Only someone at the box asks, so one that is still good gets its full time again."""
        digits = self.code or f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._code = Code(digits, self._clock() + CODE_SECONDS)
        return digits

    def check(self, typed: str, sender: str) -> None:
        """Refuse a wrong code. Past the limit of guesses even the right one is refused, or guessing could go on."""
        now = self._clock()
        recent = [(at, who) for at, who in self._wrong if now - at < GUESS_SECONDS]
        own = [(at, who) for at, who in recent if who == sender]
        if len(own) >= GUESSES_EACH or len(recent) >= GUESSES_IN_ALL:
            oldest = min(at for at, who in (own if len(own) >= GUESSES_EACH else recent))
            wait = math.ceil(oldest + GUESS_SECONDS - now)
            raise Refused(429, _("Too many wrong codes. Try again in a minute."), {"Retry-After": str(wait)})
        if not self.is_code(typed):
            self._wrong.append((now, sender))
            raise Refused(403, _("That code is wrong or has expired. The box's menu shows a new one."))

    def is_code(self, typed: str) -> bool:
        digits = "".join(str(unicodedata.digit(char, "?")) for char in typed if not char.isspace() and char != "-")
        code = self.code
        return code is not None and secrets.compare_digest(digits, code)

    def admit(self) -> str:
        """Return a new token, of which only the hash is kept."""
        token = secrets.token_urlsafe(32)
        phones = self._phones | {_hashed(token): max(self._phones.values(), default=0) + 1}
        self._keep(dict(sorted(phones.items(), key=lambda phone: phone[1])[-MOST_PHONES:]))
        return token

    def knows(self, token: str) -> bool:
        return _hashed(token) in self._phones

    def forget(self) -> None:
        self._code = None
        self._keep({})

    def _keep(self, phones: dict[str, int]) -> None:
        self._prefs.set_phones(phones)
        self._phones = phones


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
