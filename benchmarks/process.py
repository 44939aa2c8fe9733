"""`companion run` as a process: its start, its memory, and what it does when left alone."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import MOST_MB, Figure, at_most, ratio, under
from benchmarks.games import REMATCH, championship, finished, half_played, stored
from benchmarks.launch import LOOPBACK, METERED, Process, await_page, free_port, run_command, started
from benchmarks.size import Size
from companion.box.daemon import PANEL_CHECK_SECONDS
from companion.store import Store
from hw.events import Key

# The baseline reports that it is ready, so that it is timed to the end of its imports and not to its exit.
BASELINE = """
import gpiozero, luma.oled.device, serial
import os, _socket
_socket.socket(_socket.AF_UNIX, _socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
os.read(0, 1)
""".strip()
# These presses open the menu, then the saved games, and then the newest game that is unfinished.
_FROM_HOME = [Key.HOLD_A, Key.A, Key.A]
_TO_THE_NEXT_KIND = [Key.LEFT, *_FROM_HOME]
_IN_MEMORY = Path("/dev/shm")


def start(scratch: Path, size: Size) -> Iterator[Figure]:
    """Time the start to the first frame against the bare imports, with one stored game and with many."""

    def ms(*command: str | Path) -> float:
        with started(scratch, *command) as process:
            return process.ms_to_ready

    crowded = stored(scratch, islice(cycle(map(finished, size.kinds)), size.stored_games))
    for kind in size.kinds:
        match = half_played(kind)
        with Store(crowded, writes=True) as store:
            store.put_on_the_table(store.add(match).id)
            store.flush_or_fail()
        commands = [(sys.executable, "-c", BASELINE), run_command(stored(scratch, [match])), run_command(crowded)]
        rounds = [[ms(*command) for command in commands] for _ in range(size.starts + 1)]
        for column, name in enumerate((kind.name, f"{kind.name}, {size.stored_games:,} stored games"), 1):
            # A shared machine's speed drifts, so each start is compared with the baseline of its own round.
            pairs = sorted(((times[column], times[0]) for times in rounds[1:]), key=lambda pair: pair[0] / pair[1])
            yield ratio(name, *pairs[size.starts // 2], 3, "ms")


def memory(scratch: Path, size: Size) -> Iterator[Figure]:
    """Measure the memory of one process that plays every kind of game in turn, in German and aloud.

    Its store is on a tmpfs, or saving would take many minutes.
    """
    first = [key for kind in size.kinds for key in _then_the_next_kind(championship(kind, 1))]
    rest: list[Key] = []
    games = len(size.kinds)
    for kind in size.kinds:
        keys = championship(kind, size.memory_games)
        repeats = ceil(size.memory_presses / (len(size.kinds) * len(keys)))
        rest += _then_the_next_kind(keys * repeats)
        games += repeats * size.memory_games
    with TemporaryDirectory(dir=_IN_MEMORY if _IN_MEMORY.is_dir() else scratch) as place:
        folder = stored(Path(place), [*(kind.new() for kind in reversed(size.kinds * 2)), finished(size.kinds[0])])
        settings = scratch / "memory.toml"
        settings.write_text('language = "de"\n[voice]\ncommand = ["sleep", "5"]')
        with started(scratch, *run_command(folder, "--presses", "-", settings=settings)) as process:
            at_first_frame = process.megabytes()
            process.press([*_FROM_HOME, *first])
            _await_wins(folder, 1 + len(size.kinds), size.seconds_to_play)
            warm = process.megabytes()
            process.press(rest[: -len(_TO_THE_NEXT_KIND)])
            _await_wins(folder, 1 + games, size.seconds_to_play)
            after, peak = process.megabytes(), process.megabytes("VmHWM")
    with started(scratch, sys.executable, "-c", BASELINE) as baseline:
        yield Figure("the bare imports", f"{baseline.megabytes():.1f} MB")
    with started(scratch, *run_command(stored(scratch, [half_played(size.kinds[0])]))) as resumed:
        yield Figure("a resumed game, just after its first frame", f"{resumed.megabytes():.1f} MB")
    yield Figure("the home screen, where the presses begin", f"{at_first_frame:.1f} MB")
    yield at_most("at its highest", peak, MOST_MB, "MB")
    yield Figure("after the first game of each kind", f"{warm:.1f} MB")
    yield under(
        f"growth from there, over {len(rest):,} presses", after - warm, 2, "MB", f"{games - len(size.kinds)} games"
    )


def _then_the_next_kind(keys: list[Key]) -> list[Key]:
    return keys[: -len(REMATCH)] + _TO_THE_NEXT_KIND


def _await_wins(folder: Path, games: int, seconds: float) -> None:
    ends = time.monotonic() + seconds
    with Store(folder) as store:
        while sum(bool(game.winners) for game in store.games()) < games:
            assert time.monotonic() < ends, "the script has lost its way"
            time.sleep(0.5)


def idle(scratch: Path, size: Size) -> Iterator[Figure]:
    """Measure what a box that is left alone costs in processor time, disk writes and bytes on the bus."""
    cases = {kind.name: run_command(stored(scratch, [half_played(kind)]), program=METERED) for kind in size.kinds}
    folder = stored(scratch, [half_played(size.kinds[0])])
    port = free_port()
    cases["with the phone page on"] = run_command(folder, "--web", f"{LOOPBACK}:{port}", program=METERED)
    with ExitStack() as opened:
        processes = [opened.enter_context(started(scratch, *command)) for command in cases.values()]
        await_page(port)
        time.sleep(1)
        before = [_meters(process) for process in processes]
        time.sleep(size.idle_seconds)
        after = [_meters(process) for process in processes]
    for name, old, new in zip(cases, before, after, strict=True):
        seconds, cpu, written, sent = (late - early for early, late in zip(old, new, strict=True))
        # A check reads the panel's status, which is four bytes.
        quiet = not written and sent <= 4 * (seconds // PANEL_CHECK_SECONDS + 1)
        detail = f"{written:.0f} bytes to disk and {sent:.0f} on the bus in {seconds:.0f} s"
        figure = under(name, cpu / seconds * 100, 1, "%", detail)
        yield figure._replace(holds=figure.holds and quiet)


def _meters(process: Process) -> tuple[float, ...]:
    process.popen.send_signal(signal.SIGUSR1)
    sent = int(process.line_with("bus-bytes").split()[-1])
    return time.monotonic(), process.cpu_seconds(), process.bytes_to_disk(), sent
