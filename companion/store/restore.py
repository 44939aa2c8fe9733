"""Merging a backup into a store, in steps that are short enough for a running box."""

import time
from pathlib import Path

from companion.messages import _
from companion.store.backup import Backup
from companion.store.durable.database import StoreError
from companion.store.durable.folder import is_nearly_full
from companion.store.merging.merge import Merge
from companion.store.merging.report import Restored
from companion.store.store import Store
from companion.store.upkeep import STEP_SECONDS


def check_room(folder: Path) -> None:
    """Refuse to go on when the disk is nearly full, because its last room is for the game on the table."""
    if is_nearly_full(folder):
        raise StoreError(_("The disk is nearly full. Make room, and then restore the backup again."))


class Restore:
    """A restore into a store that `repairs`. One that was stopped can be begun again."""

    def __init__(self, store: Store, backup: Backup, *, with_erased: bool = False) -> None:
        """Prepare a restore.

        What was erased, removed or replaced in the store stays out, unless it is `with_erased`.
        """
        merge = Merge(store.disk, store.roster, backup, with_erased=with_erased)
        self.added = merge.report
        self._store, self._disk, self._steps = store, store.disk, merge.steps()

    def step(self) -> bool:
        """Do a few milliseconds of it, on the store's thread, and tell whether there is more.

        Raises StoreError if the disk refuses.
        """
        self._store.flush_or_fail()
        check_room(self._disk.folder)
        if self._disk.unfilled:
            # Until the database is filled, it can't tell which games it has.
            self._store.upkeep.step()
            return True
        ends, more = time.perf_counter() + STEP_SECONDS, True
        while more and time.perf_counter() < ends and not self._disk.unfilled:
            more = next(self._steps, "done") is None
        self._store.flush_or_fail()
        return more

    def finish(self) -> Restored:
        """Do all that is left of it, and return what it added and left out."""
        while self.step():
            pass
        return self.added
