"""Where the data lives, who may share it, and the lock that keeps it to one daemon."""

import fcntl
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import platformdirs

from companion.store.durable.database import StoreError

SERVICE_FOLDER = Path("/var/lib/tabletop-companion")
# Long enough to outwait someone who only looks at the lock.
_LOCK_TRIES, _LOCK_PAUSE = 10, 0.02
_WRITERS_LOCK, _WRITERS_WAIT_SECONDS = "writing.lock", 20
# A little more than the write-ahead log needs.
_LITTLE_ROOM = 600_000
_held_here: set[Path] = set()


def default_folder() -> Path:
    """Return the data folder for a command that names none."""
    if named := os.environ.get("COMPANION_DATA"):
        return Path(named)
    if SERVICE_FOLDER.is_dir():
        return SERVICE_FOLDER
    return platformdirs.user_data_path("tabletop-companion")


@contextmanager
def only_daemon(folder: Path) -> Iterator[None]:
    """Make the folder and hold it. The lock is on the folder itself, so it needs no write and dies with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(f"{folder} cannot be used as the data folder: {cause}") from error
    try:
        for _ in range(_LOCK_TRIES):
            if _locks(handle, fcntl.LOCK_EX):
                break
            time.sleep(_LOCK_PAUSE)
        else:
            raise StoreError(f"the box is running on {folder}: stop it first, or name another folder with --data")
    except BaseException:
        os.close(handle)
        raise
    _held_here.add(folder)
    try:
        yield
    finally:
        _held_here.discard(folder)
        os.close(handle)


@contextmanager
def one_writer(folder: Path) -> Iterator[None]:
    """Wait until no other command is changing the folder, and keep the others waiting meanwhile.

    Otherwise each could find no database, and put its own in the place of another's.
    """
    with ExitStack() as held:
        try:
            make_file(folder / _WRITERS_LOCK)
            handle = held.enter_context(open(folder / _WRITERS_LOCK, "rb")).fileno()
        except OSError:
            # The folder is missing or can't be written, and saving will say so.
            handle = None
        ends = time.monotonic() + _WRITERS_WAIT_SECONDS
        while handle is not None and not _locks(handle, fcntl.LOCK_EX):
            if time.monotonic() > ends:
                raise StoreError(f"another command is changing {folder}: try again when it has finished")
            time.sleep(_LOCK_PAUSE)
        yield


def is_held_here(folder: Path) -> bool:
    """Tell whether this process holds the folder by `only_daemon`."""
    return folder in _held_here


def daemon_running(folder: Path) -> bool:
    """Tell whether any process holds the folder by `only_daemon`."""
    try:
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError:
        return False
    try:
        return not _locks(handle, fcntl.LOCK_SH)
    finally:
        os.close(handle)


def make_file(path: Path) -> None:
    """Make a file that the folder's group may write, if it may write the folder.

    The service shares its folder with its owner's login, whose own files would otherwise shut the group out.
    """
    path.touch()
    _share(path, stat.S_IRGRP | stat.S_IWGRP)


def make_folder(path: Path) -> None:
    """Make a folder that is shared as `make_file` shares a file."""
    if not path.is_dir():
        path.mkdir(exist_ok=True)
        _share(path, stat.S_IRWXG)


def is_nearly_full(folder: Path, taking: int = 0) -> bool:
    """Tell whether the disk has little room, or would have after `taking` so many more bytes."""
    return folder.is_dir() and shutil.disk_usage(folder).free - taking < _LITTLE_ROOM


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of files, is on the disk."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _share(path: Path, rights: int) -> None:
    mode = path.stat().st_mode
    # The service needs no change, and may not make one that keeps a folder's set-group bit.
    if path.parent.stat().st_mode & stat.S_IWGRP and mode & rights != rights:
        path.chmod(mode | rights)


def _locks(handle: int, kind: int) -> bool:
    try:
        fcntl.flock(handle, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
