"""Scripts of presses, for `companion run --presses`."""

import os
import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from companion.box.daemon import Daemon
from companion.errors import CompanionError
from companion.textfile import MEGABYTE, quoted, read_text
from companion.vocabulary.refusals import either
from hw.events import Key

_LARGEST_SCRIPT = 10 * MEGABYTE
_LONGEST_LINE = 1000
_FINISH_SPEAKING_SECONDS = 10


def read_script(name: str, fitted: Collection[Key]) -> Iterable[Key]:
    """Return the keys of a script.

    A file is checked whole before any press. Standard input, named "-", is followed as it comes.
    """
    if name == "-":
        return _keys(_input_lines(), "standard input", fitted)
    text = read_text(Path(name), _LARGEST_SCRIPT)
    return list(_keys(text.split("\n"), name, fitted))


def follow(daemon: Daemon, script: Iterable[Key]) -> None:
    """Run the daemon to the script's end. Each press waits until the one before it is on the panel."""
    mocks = daemon.hardware.mocks
    faults: list[CompanionError] = []

    def press_keys() -> None:
        try:
            for key in script:
                if mocks:
                    mocks.press(key)
                daemon.ask(lambda: None).result()
            if speaker := daemon.hardware.speaker:
                speaker.finish(_FINISH_SPEAKING_SECONDS)
        except CompanionError as error:
            faults.append(error)
        finally:
            daemon.stop()

    threading.Thread(target=press_keys, name="script", daemon=True).start()
    daemon.run()
    if faults:
        raise faults[0]


def _input_lines() -> Iterator[str]:
    # A buffered reader that is still waiting at exit would hold a lock that Python needs to shut down.
    with open(os.dup(sys.stdin.fileno()), "rb", buffering=0) as raw:
        while line := raw.readline(_LONGEST_LINE):
            yield line.decode(errors="replace").removeprefix("\ufeff")


def _keys(lines: Iterable[str], origin: str, fitted: Collection[Key]) -> Iterator[Key]:
    known = {key.value: key for key in Key if key in fitted}
    for number, line in enumerate(lines, 1):
        word = line.partition("#")[0].strip().lower()
        if word and word not in known:
            raise CompanionError(f"{origin}, line {number}: {quoted(word)} is not a button: expected {either(known)}")
        if word:
            yield known[word]
