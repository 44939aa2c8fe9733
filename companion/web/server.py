"""The server's thread. Importing this is what brings Starlette, uvicorn and segno into memory."""

import asyncio
import logging
import socket
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

import uvicorn

from companion.web.app import build_app
from companion.web.bridge import Bridge
from companion.web.feed import Feed
from companion.web.guard import Guard
from companion.web.network import local_name, public_address
from companion.web.pairing import Pairing
from companion.web.snapshot import Snapshot

if TYPE_CHECKING:
    from companion.web.phone import PhonePage

_MOST_CONNECTIONS = 128
_LOOK_SECONDS = 0.1
# The box's thread waits this long for its turn after each write to the disk or the panel. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0005


class Server:
    _pairing: Pairing

    def __init__(self, phone: "PhonePage", listener: socket.socket, host: str, stopping: threading.Event) -> None:
        self.feed = Feed()
        self._phone = phone
        self._listener = listener
        self._host, self._port = host, listener.getsockname()[1]
        self._stopping = stopping
        self._opened = threading.Event()
        # Now, so that the press which asks for a QR code need not wait for it.
        import_module("segno")

    def address(self) -> str:
        return public_address(self._host, self._port)

    def open(self, pairing: Pairing, first: Snapshot) -> None:
        """From the box's thread, in answer to `ready`."""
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
        bridge = Bridge(self._phone.loop, self._phone.folder, self.feed)
        try:
            asyncio.run(self._serve(bridge))
        finally:
            bridge.close()
            sys.setswitchinterval(usual)

    async def _serve(self, bridge: Bridge) -> None:
        hosts = {"localhost", self._host, socket.gethostname().lower(), local_name(), *bridge.settings.web_hosts}
        app = Guard(build_app(bridge, self._pairing, self._phone.after_pairing), self._pairing, hosts)
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            interface="asgi3",
            # An access log would hold the pairing link, and anyone on the network could fill the other.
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
