"""Twenty phones listening, beside a box with its page turned off."""

import selectors
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean

from benchmarks.figures import MOST_MB_WITH_THE_PAGE, Figure, at_most, ratio
from benchmarks.games import championship, stored
from benchmarks.launch import LOOPBACK, METERED, PATIENCE, Process, await_page, free_port, run_command, started
from benchmarks.size import Size
from companion.session.prefs import Prefs
from companion.store import Store
from companion.system.config import Settings
from companion.web.server.pairing import Pairing
from hw.events import Key

LISTENERS = 20
IN_A_ROW = 20


def phones(scratch: Path, size: Size) -> Iterator[Figure]:
    """Time presses with and without listeners. They come with no pause, so that many meet the server at work."""
    peaks = []
    for kind in size.kinds:
        keys = championship(kind, size.games)[: size.phone_presses]
        folder, port = stored(scratch, [kind.new()]), free_port()
        with Store(folder, writes=True) as store:
            token = Pairing(Prefs(store, Settings()), time.monotonic).admit()
            store.flush_or_fail()
        alone = run_command(stored(scratch, [kind.new()]), "--presses", "-", program=METERED)
        served = run_command(folder, "--presses", "-", "--web", f"{LOOPBACK}:{port}", program=METERED)
        with started(scratch, *alone) as quiet, started(scratch, *served) as busy, _listening(port, token) as heard:
            times: tuple[list[float], list[float]] = [], []
            for at in range(0, len(keys), IN_A_ROW):
                for process, own in zip((busy, quiet), times, strict=True):
                    own += timed(process, keys[at : at + IN_A_ROW])
            peaks.append(busy.megabytes("VmHWM"))
        assert min(heard) > 1, "a listener heard nothing of the game"
        ours, baseline = (mean(own[1:]) for own in times)
        yield ratio(kind.name, ours, baseline, 1.25, "ms", f"each heard {min(heard)} messages or more")
    yield at_most("memory at its highest", max(peaks), MOST_MB_WITH_THE_PAGE, "MB")


def timed(process: Process, keys: list[Key]) -> list[float]:
    """Press the keys in a metered process, and return the milliseconds that it prints for each."""
    process.press(keys)
    return [float(process.line_with("press-ms").split()[-1]) for _ in keys]


@contextmanager
def _listening(port: int, token: str) -> Iterator[list[int]]:
    """Read every stream as it comes. Yields how many messages each has had."""
    await_page(port)
    request = f"GET /api/events HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
    heard, done = [0] * LISTENERS, threading.Event()
    with ExitStack() as opened:
        streams = opened.enter_context(selectors.DefaultSelector())
        for number in range(LISTENERS):
            stream = opened.enter_context(socket.create_connection((LOOPBACK, port), PATIENCE))
            stream.sendall(request)
            assert stream.recv(12) == b"HTTP/1.1 200"
            streams.register(stream, selectors.EVENT_READ, (number, stream))

        def read() -> None:
            while not done.is_set():
                for key, _ in streams.select(0.1):
                    number, stream = key.data
                    heard[number] += stream.recv(1 << 16).count(b'data: {"')

        reader = threading.Thread(target=read)
        reader.start()
        opened.callback(reader.join)
        opened.callback(done.set)
        yield heard
