"""Why a request is not granted."""

import logging
import traceback
from pathlib import Path

log = logging.getLogger(__name__)


class Refused(Exception):
    def __init__(self, status: int, reason: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.headers = headers or {}


def log_bug(error: BaseException) -> None:
    """Without the error's own words, which might quote a code or a token."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    log.error("A bug in the phone page, please report it: %s at %s", type(error).__name__, places)
