"""The ways out of the event loop: to the box's thread, and to a worker for whatever takes long."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from starlette.responses import Response

from companion.box.box import Box
from companion.box.daemon import Daemon
from companion.box.desk import Desk
from companion.messages import _
from companion.session import Session
from companion.store.upkeep import STEP_SECONDS
from companion.vocabulary.refusals import Illegal
from companion.web.bodies import answer
from companion.web.feed import Feed
from companion.web.problems import Refused

T = TypeVar("T")
SOURCE = "phone"
_PATIENCE_SECONDS = 30.0


class Bridge:
    def __init__(self, daemon: Daemon, folder: Path, feed: Feed) -> None:
        self.folder = folder
        self.feed = feed
        self.settings = daemon.box.desk.settings
        self._daemon = daemon
        self._worker = ThreadPoolExecutor(1, "phone page work")
        self._gave_way = 0.0

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def ask(self, job: Callable[[Box], T]) -> T:
        """Run `job` on the box's thread. It must be quick, as presses wait for it."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.wrap_future(self._daemon.ask(lambda: job(self._daemon.box)))
        except TimeoutError:
            raise Refused(503, _("The box is not answering.")) from None

    async def work(self, job: Callable[[], T]) -> T:
        """Run a slow `job` on the one worker thread, where it must not touch the box or its store."""
        return await asyncio.wrap_future(self._worker.submit(job))

    def give_way(self) -> None:
        """For a thread that is busy for long. Now and then it waits until the box has done all that it has to do.

        Otherwise a press would queue for Python's lock after each of its many writes.
        """
        if self._daemon.running and time.monotonic() - self._gave_way > STEP_SECONDS:
            with suppress(TimeoutError):
                self._daemon.ask(lambda: None).result(timeout=1)
            self._gave_way = time.monotonic()

    async def read(self, job: Callable[[Session], T]) -> T:
        """Run `job` on the worker with a session of its own, which also sees what the disk has refused so far."""
        open_session = await self.ask(lambda box: box.desk.session.for_worker())

        def reading() -> T:
            with open_session() as session:
                return job(session)

        return await self.work(reading)

    async def change(self, revision: int, act: Callable[[Box], dict[str, object] | None]) -> Response:
        """The check and the change are one job, so of two taps that name the same state only one counts."""

        def job(box: Box) -> dict[str, object]:
            if revision != box.revision:
                raise Refused(409, _("The box has moved on since then, so nothing was changed."))
            try:
                facts = act(box) or {}
            except Illegal as refusal:
                reason = box.desk.at_table().game.explain(refusal).text
                raise Refused(422, box.desk.names.fill(reason)) from None
            return {"revision": box.revision, **facts}

        return answer(await self.ask(job))

    async def perform(self, revision: int, act: Callable[[Desk], dict[str, object] | None]) -> Response:
        def performed(box: Box) -> dict[str, object]:
            facts: dict[str, object] = {}
            box.perform(lambda desk: facts.update(act(desk) or {}), SOURCE)
            return facts

        return await self.change(revision, performed)
