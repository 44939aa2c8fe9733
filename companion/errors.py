"""Errors that are meant for a person to read, and bugs."""

import traceback
from pathlib import Path


class CompanionError(Exception):
    """Something is wrong with what a person gave or asked for. The message names the cause."""


def where_raised(bug: BaseException) -> str:
    """Return the last places that a bug passed through, as one line to show in place of a traceback."""
    frames = traceback.extract_tb(bug.__traceback__)[-3:]
    return " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
