"""Writing files: never half of one, and never over one that the box did not make."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_LOOKED_AT = 200


def is_ours_to_replace(path: Path, beginning: bytes) -> bool:
    """Tell whether the path is free, or holds a file that is empty or whose beginning matches that pattern."""
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        first = file.read(_LOOKED_AT)
    return not first or bool(re.match(beginning, first, re.DOTALL))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path` once it is whole and on the disk."""
    path = Path(os.path.realpath(path))
    # Another program may be writing the same file.
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        with partial.open("wb") as file:
            # A backup that its owner has made private stays so. There may be none yet, and a memory stick has no modes.
            with suppress(OSError):
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        if os.path.lexists(partial):
            partial.unlink()
