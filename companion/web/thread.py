"""The server's thread. Importing this is what brings Starlette, uvicorn and segno into memory."""

import asyncio
import logging
import socket
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.box.daemon import Daemon
from companion.web.app import build_app
from companion.web.server.bridge import Bridge
from companion.web.server.feed import Feed
from companion.web.server.guard import Guard
from companion.web.server.network import local_name, public_address
from companion.web.server.pairing import Pairing
from companion.web.views.snapshot import Snapshot

_MOST_CONNECTIONS = 128
_LOOK_SECONDS = 0.1
SILENCE_SECONDS = 5.0
# The box's thread waits this long for its turn after each write to the disk or the panel. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0005


class _Connection(H11Protocol):
    """A connection that closes when it stays silent. uvicorn would wait for ever, and there is room for only a few."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._look_later()

    def _look_later(self) -> None:
        is_idle = not self.cycle or self.cycle.response_complete
        self.loop.call_later(SILENCE_SECONDS, self._look, self.cycle, is_idle)

    def _look(self, last_request: object, was_idle: bool) -> None:
        if was_idle and self.cycle is last_request:
            self.transport.close()
        elif not self.transport.is_closing():
            self._look_later()


class Server:
    _pairing: Pairing

    def __init__(
        self, daemon: Daemon, folder: Path, listener: socket.socket, host: str, stopping: threading.Event
    ) -> None:
        self.feed = Feed()
        self._daemon, self._folder = daemon, folder
        self._listener = listener
        self._host, self._port = host, listener.getsockname()[1]
        self._stopping = stopping
        self._opened = threading.Event()
        # Imported now, so that the press which asks for a QR code need not wait for it.
        import_module("segno")

    def address(self) -> str:
        return public_address(self._host, self._port)

    def open(self, pairing: Pairing, first: Snapshot) -> None:
        """Let `run` start serving. The box's thread calls this in answer to `ready`."""
        self._pairing = pairing
        self.feed.publish(first)
        self._opened.set()

    def run(self, ready: Callable[[], None]) -> None:
        ready()
        while not self._opened.wait(_LOOK_SECONDS):
            if self._stopping.is_set():
                return
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        bridge = Bridge(self._daemon, self._folder, self.feed, self._pairing)
        try:
            asyncio.run(self._serve(bridge))
        finally:
            bridge.close()
            sys.setswitchinterval(usual)

    async def _serve(self, bridge: Bridge) -> None:
        hosts = {"localhost", self._host, socket.gethostname().lower(), local_name(), *bridge.settings.web_hosts}
        app = Guard(build_app(bridge), self._pairing, hosts)
        config = uvicorn.Config(
            app,
            http=_Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            # An access log would hold the pairing link, and anyone on the network could fill an error log.
            log_config=None,
            log_level=logging.CRITICAL,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([self._listener]))
        with self.feed.running():
            while not (self._stopping.is_set() or serving.done()):
                await asyncio.wait([serving], timeout=_LOOK_SECONDS)
        server.should_exit = True
        await serving
