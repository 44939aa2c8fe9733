"""Errors that are meant for a person to read, and bugs."""

import traceback
from pathlib import Path

BUG_MARK = "A bug"
"""Begins each line of the log that tells of a bug."""
REPORT_BUG = f"{BUG_MARK}, please report it with `companion export`"


class CompanionError(Exception):
    """Something is wrong with what a person gave or asked for. The message names the cause."""


def where_raised(bug: BaseException) -> str:
    """Return the last places that a bug passed through, as one line to show in place of a traceback."""
    frames = traceback.extract_tb(bug.__traceback__)[-3:]
    return " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
