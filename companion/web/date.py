"""The date from a paired phone, for a Pi that has no clock of its own and no time server."""

import subprocess
import time
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.web.bodies import answer, read_fields
from companion.web.bridge import Bridge
from companion.web.problems import Refused

_CLOSE_ENOUGH_SECONDS = 60
# From 2025 to 2100.
_BELIEVABLE = range(1_735_689_600, 4_102_444_800)


class Date:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def routes(self) -> list[Route]:
        return [Route("/api/date", self.tell, methods=["POST"])]

    async def tell(self, request: Request) -> Response:
        now = (await read_fields(request)).take("now", int)
        if now not in _BELIEVABLE:
            raise Refused(422, '"now" must be the seconds since 1970, at a date from 2025 to 2099.')
        ahead = now - time.time()
        followed = abs(ahead) > _CLOSE_ENOUGH_SECONDS and not await self._bridge.work(is_synchronised)
        await self._bridge.ask(lambda box: box.desk.store.set_date(time.time() + ahead if followed else None))
        return answer({"followed": followed})


def is_synchronised() -> bool:
    with suppress(OSError, subprocess.SubprocessError):
        command = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
        return subprocess.run(command, capture_output=True, timeout=5, check=False).stdout.strip() == b"yes"
    return False
