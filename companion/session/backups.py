"""Backing up and restoring. Only the commands and routes that do so import this, which spares a starting box."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO

from companion.session.session import Session
from companion.store.backup import LARGEST_BACKUP, ZIP_MARK, Backup, write_backup, writing
from companion.store.restore import Restore, check_room

__all__ = ["LARGEST_BACKUP", "ZIP_MARK", "Backup", "back_up", "backing_up", "check_room", "restoring"]


def back_up(session: Session, target: Path, *, replace: bool) -> int:
    """Write a backup to a file, and return how many games it holds."""
    return write_backup(session.store, target, replace=replace)


def backing_up(session: Session, stream: IO[bytes]) -> Iterator[None]:
    """Write a backup to a stream, and yield after each game."""
    return writing(session.store, stream)


def restoring(session: Session, backup: Backup, *, with_erased: bool) -> Restore:
    """Begin a restore, which the caller then steps through or finishes."""
    return Restore(session.store, backup, with_erased=with_erased)
