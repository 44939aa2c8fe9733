"""Opening a session on a data folder."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from companion.session.session import Session
from companion.store import Store, one_writer, only_daemon
from companion.system.config import Settings, settings_or_defaults


@contextmanager
def open_session(folder: Path, *, writes: bool = False, adds: bool = False, alone: bool = False) -> Iterator[Session]:
    """Open a session for a command. If it `writes`, its changes are saved at the end, or else it fails.

    One that `adds` writes too, and makes the folder if need be. One that changes games has to be `alone`: it is
    refused while a box runs.
    """
    writes = writes or adds or alone
    with ExitStack() as opened:
        if adds:
            # If the folder can't be made, saving says why.
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
        if alone:
            opened.enter_context(only_daemon(folder))
        if writes:
            opened.enter_context(one_writer(folder))
        store = opened.enter_context(Store(folder, writes=writes, repairs=alone))
        yield Session(store, settings_or_defaults())
        if writes:
            store.flush_or_fail()


@contextmanager
def open_for_the_box(folder: Path, settings: Settings, clock: Callable[[], float]) -> Iterator[Session]:
    """Open the session of a box that is `holding_the_folder`. It plays on whatever the disk does."""
    with one_writer(folder):
        store = Store(folder, writes=True, repairs=True, clock=clock)
    with store:
        try:
            yield Session(store, settings, clock)
        finally:
            # One more try at saving what a faulty disk has refused.
            store.flush()
