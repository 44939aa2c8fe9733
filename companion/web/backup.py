"""Routes that carry the whole store, a piece at a time. Each imports its work when it is asked, to spare memory."""

import asyncio
import io
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Generator, Iterable
from contextlib import AbstractContextManager, asynccontextmanager
from typing import IO

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from companion.box.box import Box
from companion.errors import CompanionError
from companion.messages import _
from companion.session import Session
from companion.session.export import as_csv
from companion.web.bodies import answer, chunks_of, number_in
from companion.web.bridge import Bridge
from companion.web.problems import Refused

_PIECE = 32_000
OpenSession = Callable[[], AbstractContextManager[Session]]
Pieces = Generator[bytes, None, None]


class Backups:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._restoring = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            Route("/api/history.csv", self.spreadsheet),
            Route("/api/backup", self.backup),
            Route("/api/restore", self.restore, methods=["POST"]),
        ]

    async def spreadsheet(self, request: Request) -> Response:
        return await self._download(_spreadsheet, "csv", "text/csv; charset=utf-8")

    async def backup(self, request: Request) -> Response:
        return await self._download(_backup, "zip", "application/zip")

    async def restore(self, request: Request) -> Response:
        from companion.store.backup import Backup
        from companion.store.restore import Restore

        with_erased = bool(number_in(request.query_params, "erased", 0))
        if self._restoring.locked():
            raise Refused(409, _("A backup is being restored already."))
        async with self._restoring, self._received(request) as file:
            # On a thread of its own, or the page would wait for the worker until every game has been read.
            backup = await asyncio.to_thread(Backup, file, self._bridge.give_way)
            restore = await self._bridge.ask(lambda box: Restore(box.desk.store, backup, with_erased=with_erased))
            try:
                while await self._bridge.ask(lambda box: box.restore_some(restore.step)):
                    pass
            finally:
                await self._bridge.ask(Box.refresh)
        added = restore.added
        return answer({"games": added.games, "people": added.people, "said": added.in_words(), "erased": added.erased})

    @asynccontextmanager
    async def _received(self, request: Request) -> AsyncIterator[IO[bytes]]:
        """In the data folder, since a Pi may keep /tmp in its memory."""
        from companion.store.backup import LARGEST_BACKUP, ZIP_MARK
        from companion.store.restore import check_room

        try:
            with tempfile.TemporaryFile(dir=self._bridge.folder) as file:
                async for chunk in chunks_of(request, LARGEST_BACKUP):
                    check_room(self._bridge.folder)
                    is_no_zip = not (file.tell() or ZIP_MARK.startswith(chunk[: len(ZIP_MARK)]))
                    file.write(chunk)
                    if is_no_zip:
                        break
                file.flush()
                yield file
        except OSError as error:
            refusal = _("The box cannot take the backup in: {cause}")
            raise CompanionError(refusal.format(cause=error.strerror)) from error

    async def _download(self, make: Callable[[OpenSession], Pieces], ending: str, kind: str) -> Response:
        open_session, now = await self._bridge.ask(
            lambda box: (box.desk.session.for_worker(), box.desk.store.clock.now())
        )
        name = time.strftime(f"tabletop-companion-%Y-%m-%d.{ending}", time.localtime(now))
        headers = {"content-type": kind, "content-disposition": f'attachment; filename="{name}"'}
        return _Download(self._bridge, make(open_session), headers)


class _Download(Response):
    """The worker makes one piece at a time, so memory stays flat and its other jobs get their turns."""

    def __init__(self, bridge: Bridge, pieces: Pieces, headers: dict[str, str]) -> None:
        self._bridge, self._pieces = bridge, pieces
        self.raw_headers = [(name.encode(), value.encode()) for name, value in headers.items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        gone = asyncio.create_task(until_gone())
        try:
            piece = await self._next()
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while piece and not gone.done():
                await send({"type": "http.response.body", "body": piece, "more_body": True})
                piece = await self._next()
            await send({"type": "http.response.body"})
        finally:
            gone.cancel()
            # A store is closed by the thread that opened it.
            await self._bridge.work(self._pieces.close)

    async def _next(self) -> bytes:
        return await self._bridge.work(lambda: next(self._pieces, b""))


class _Pipe(io.BytesIO):
    """It can't seek, and so zipfile never goes back to what has been taken out."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drained(self, steps: Iterable[object]) -> Pieces:
        for _step in steps:
            if super().tell() >= _PIECE:
                yield self.getvalue()
                self.truncate(self.seek(0))
        yield self.getvalue()


def _spreadsheet(open_session: OpenSession) -> Pieces:
    pipe = _Pipe()
    # Without the mark, Excel garbles accents.
    pipe.write("\ufeff".encode())
    with open_session() as session:
        yield from pipe.drained(pipe.write(rows.encode()) for rows in as_csv(session.store.history.all()))


def _backup(open_session: OpenSession) -> Pieces:
    from companion.store.backup import writing

    pipe = _Pipe()
    with open_session() as session:
        yield from pipe.drained(writing(session.store, pipe))
