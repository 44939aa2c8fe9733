"""A store of 100,000 games against one of 1,000, and how long its slow work holds up a button."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPResponse
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import IO, NamedTuple, Self

from benchmarks.figures import MOST_MB, MOST_MB_WITH_THE_PAGE, Figure, at_most, ratio
from benchmarks.games import box, finished, long_game, stored
from benchmarks.launch import LOOPBACK, await_page, free_port, run_command, started
from benchmarks.size import Size
from companion.box.daemon import Daemon
from companion.games import find_game
from companion.referee.match import AnyMatch, Match
from companion.referee.record import format_record, parse_record
from companion.session import Session
from companion.session.outcomes import Outcome
from companion.session.prefs import Prefs
from companion.store import Imported, Store
from companion.system.config import Settings
from companion.web.phone import phone_page
from companion.web.server.pairing import Pairing
from hw.events import Key

LONGEST_WAIT_MS = 100
_PRESS_GAP = 0.05
_LONGEST_JOB_SECONDS = 3600


class _Phone(NamedTuple):
    port: int
    token: str

    @classmethod
    def paired_with(cls, folder: Path) -> Self:
        with Store(folder, writes=True, repairs=True) as store:
            token = Pairing(Prefs(store, Settings()), time.monotonic).admit()
            store.flush_or_fail()
        return cls(free_port(), token)

    def download(self, route: str, file: Path) -> None:
        with self._asked("GET", route) as response, file.open("wb") as saved:
            shutil.copyfileobj(response, saved)

    def restore(self, file: Path, games: int) -> None:
        with file.open("rb") as body, self._asked("POST", "restore", body) as response:
            assert json.load(response)["games"] == games

    @contextmanager
    def _asked(self, method: str, route: str, body: IO[bytes] | None = None) -> Iterator[HTTPResponse]:
        await_page(self.port)
        with closing(HTTPConnection(LOOPBACK, self.port, timeout=_LONGEST_JOB_SECONDS)) as connection:
            connection.request(method, f"/api/{route}", body, {"Authorization": f"Bearer {self.token}"})
            response = connection.getresponse()
            assert response.status == 200, response.read()
            yield response


def history(scratch: Path, size: Size) -> Iterator[Figure]:
    games = [_cut_short(finished(kind, seed), seed) for seed in range(size.history_games) for kind in size.kinds]
    few_games, many_games = size.histories
    turbo = size.kinds[0]
    longest = long_game(turbo, size.longest_game)
    few, many = (stored(scratch, chain(islice(cycle(games), n - 1), [turbo.new()])) for n in size.histories)
    for case, read, most in (
        ("the first page", _page, 2),
        ("a page from the middle", partial(_page, before=few_games // 2), 2),
        ("statistics", lambda store: store.history.statistics(), many_games / few_games),
    ):
        rounds = [[_ms(folder, read) for folder in (many, few)] for _ in range(size.reads)]
        yield ratio(case, median(each[0] for each in rounds), median(each[1] for each in rounds), most, "ms")
    backup, record = scratch / "backup.zip", format_record(longest.header, longest.entries)
    yield from _memory(scratch, size, few, few_games, backup)
    yield from _memory(scratch, size, many, many_games, backup)
    with Store(many, writes=True) as store:
        store.erase(1)
        store.add(longest)
        store.flush_or_fail()
    # A garbage collection that went through these would be counted against the box.
    del games, longest
    yield _longest_wait("checking every game", many, _await_upkeep)
    yield _longest_wait("downloading a spreadsheet", many, lambda daemon, phone: phone.download("history.csv", backup))
    yield _longest_wait("downloading a backup", many, lambda daemon, phone: phone.download("backup", backup))
    yield _longest_wait(f"uploading {size.longest_game:,} entries", few, partial(_upload, record))
    yield _longest_wait(
        "restoring", stored(scratch, [turbo.new()]), lambda daemon, phone: phone.restore(backup, many_games)
    )
    os.truncate(many / "companion.db", 0)
    yield _longest_wait("mending", many, _await_upkeep)
    with Store(many) as store:
        assert (store.rescues, store.disk.unfilled, len(store.games())) == (0, 0, many_games)


def _cut_short(match: AnyMatch, seed: int) -> AnyMatch:
    """Return the match, won after 30 moves at most, so that 100,000 of them fit in a backup."""
    moves = min(30, match.cursor - 1)
    short = Match(match.game, match.header, match.actions[:moves], moves)
    short.play([f"fix winner {Random(seed).randint(1, len(match.header.players))}"])
    return short


def _page(store: Store, before: int | None = None) -> None:
    """Read all that the phone page needs for one page of history."""
    for game in store.history.page(before).games:
        store.history.championship(game.series)
    store.history.wins()


def _ms(folder: Path, read: Callable[[Store], object]) -> float:
    began = time.perf_counter()
    with Store(folder) as store:
        read(store)
    return (time.perf_counter() - began) * 1000


def _memory(scratch: Path, size: Size, folder: Path, games: int, backup: Path) -> Iterator[Figure]:
    with started(scratch, *run_command(folder)) as process:
        time.sleep(size.seconds_watched)
        yield at_most(f"memory, checking {games:,} games", process.megabytes("VmHWM"), MOST_MB, "MB")
    phone = _Phone.paired_with(folder)
    with started(scratch, *run_command(folder, "--web", f"{LOOPBACK}:{phone.port}")) as process:
        for before in range(games, 0, -games // size.pages):
            phone.download(f"games?before={before}", backup)
        for route in ("people", "history.csv", "backup"):
            phone.download(route, backup)
        yield at_most(
            f"memory, paging and backing up {games:,} games", process.megabytes("VmHWM"), MOST_MB_WITH_THE_PAGE, "MB"
        )
    phone = _Phone.paired_with(empty := stored(scratch, []))
    with started(scratch, *run_command(empty, "--web", f"{LOOPBACK}:{phone.port}")) as process:
        phone.restore(backup, games)
        yield at_most(f"memory, restoring {games:,} games", process.megabytes("VmHWM"), MOST_MB_WITH_THE_PAGE, "MB")
    shutil.rmtree(empty)


def _longest_wait(case: str, folder: Path, job: Callable[[Daemon, _Phone], None]) -> Figure:
    """Measure the longest time from a press to its frame while the job is done."""
    waits, costs, began, phone = [], [], time.perf_counter(), _Phone.paired_with(folder)
    with (
        box(folder) as (daemon, mocks),
        phone_page(daemon, folder, (LOOPBACK, phone.port)) as page,
        ThreadPoolExecutor(2) as threads,
    ):
        while page.starting:
            daemon.turn(_PRESS_GAP)
        working = threads.submit(job, daemon, phone)

        def press_keys() -> None:
            for key in cycle([Key.UP, Key.B]):
                time.sleep(_PRESS_GAP)
                pressed, spent = time.perf_counter(), time.process_time()
                mocks.press(key)
                daemon.ask(lambda: None).result()
                waits.append((time.perf_counter() - pressed) * 1000)
                costs.append((time.process_time() - spent) * 1000)
                if working.done():
                    return

        threads.submit(press_keys).add_done_callback(lambda _: daemon.stop())
        daemon.run()
        working.result()
    detail = f"median {median(waits):.0f} ms of {len(waits):,} presses in {time.perf_counter() - began:.0f} s"
    # The processor time is given too, since on a busy machine a wait includes other programs' time.
    detail += f"; at most {max(costs):.0f} ms of processor time"
    return at_most(f"longest wait, {case}", round(max(waits)), LONGEST_WAIT_MS, "ms", detail)


def _await_upkeep(daemon: Daemon, phone: _Phone) -> None:
    while daemon.ask(lambda: daemon.box.session.saving.needs_upkeep).result():
        time.sleep(0.2)


def _upload(record: str, daemon: Daemon, phone: _Phone) -> None:
    """Take the upload route's steps. The route itself would refuse, since the presses move the box on meanwhile."""
    match = parse_record(record, find_game).match()
    imported = Imported.of(match, record)

    def put_on_the_table(session: Session) -> Outcome:
        saved, _is_known = session.saved_games.add_record(match, imported, again=True)
        return session.resume(saved, match)

    daemon.ask(lambda: daemon.box.command(put_on_the_table, "phone")).result()
