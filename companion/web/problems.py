"""Why a request is not granted."""

import logging

from companion.errors import BUG_MARK, where_raised

log = logging.getLogger(__name__)


class Refused(Exception):
    def __init__(self, status: int, reason: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.headers = headers or {}


def log_bug(error: BaseException) -> None:
    """Without the error's own words, which might quote a code or a token."""
    log.error("%s in the phone page, please report it: %s at %s", BUG_MARK, type(error).__name__, where_raised(error))
