"""Turning the page on and off. All of this runs on the box's thread, apart from `_serve`."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.box.daemon import Daemon
from companion.box.desk import PhoneStatus
from companion.messages import _
from companion.web.problems import log_bug
from companion.web.server.network import ANYWHERE, lan_address, listen, local_name, why_not_listening
from companion.web.views.snapshot import take_snapshot

if TYPE_CHECKING:
    from companion.web.server.pairing import Pairing
    from companion.web.thread import Server

log = logging.getLogger(__name__)

DEFAULT_ADDRESS = ("0.0.0.0", 8080)
_PREF = "phone page"
_CLOSING_SECONDS = 5.0


class PhonePage:
    def __init__(self, daemon: Daemon, folder: Path, address: tuple[str, int] | None = None) -> None:
        """Prepare the page. An `address` turns it on for this run, whatever the settings and the menu say."""
        self.daemon = daemon
        self.folder = folder
        self.server: Server | None = None
        self.fault = ""
        """Why the page is not served, although it is on."""
        self.announce: Callable[[str], None] | None = None
        """Is given each link that pairs. Without it, no code is made until the menu is asked for one."""
        self._desk = daemon.box.desk
        self._given = address
        self._address = address or self._desk.session.settings.web or DEFAULT_ADDRESS
        self._stopping: threading.Event | None = None
        self._thread: threading.Thread | None = None

    @cached_property
    def pairing(self) -> "Pairing":
        # Only now, because hashlib loads OpenSSL: 4 MB that a box whose page is off can do without.
        from companion.web.server.pairing import Pairing

        return Pairing(self._desk.session.prefs, self._desk.services.clock)

    @property
    def on(self) -> bool:
        return self._stopping is not None

    @property
    def starting(self) -> bool:
        return self.on and not (self.server or self.fault)

    @property
    def address(self) -> str:
        """HOST:PORT for a browser, while the page is served."""
        if not self.server:
            return ""
        address, own = self.server.address(), self._own_address()
        return f"{own}:{address.rpartition(':')[2]}" if own and self._address[0] in ANYWHERE else address

    def whereabouts(self) -> list[str]:
        """Return lines that say where the box is on the network."""
        if self.server and self.status().has_network:
            return [f"http://{self.address}", local_name()]
        return [address, local_name()] if (address := self._own_address() or lan_address()) else [_("No network")]

    def _own_address(self) -> str | None:
        """Return the box's address on its own Wi-Fi, while that is up."""
        if not (hotspot := self._desk.services.hotspot):
            return None
        hotspot.look()
        return hotspot.network.address if hotspot.network else None

    def link(self, code: str) -> str:
        return f"http://{self.address}/p/{code}"

    def status(self) -> PhoneStatus:
        if not self.server:
            return PhoneStatus(self.on, self.fault)
        has_network = self._address[0] not in ANYWHERE or bool(self._own_address() or lan_address())
        return PhoneStatus(self.on, self.fault, self.address, self.pairing.phones, self.pairing.code, has_network)

    def offer_code(self) -> None:
        code = self.pairing.offer()
        if self.announce and self.server:
            self.announce(self.link(code))

    def start_if_wanted(self) -> None:
        if self._given or self._desk.session.prefs.get(_PREF, self._desk.session.settings.web is not None):
            self._start()

    def switch(self, on: bool) -> None:
        # Remembering a page that was on at a given address would open it at another next time.
        if not self._given:
            self._desk.session.prefs.set(_PREF, on)
        self._stop()
        if on:
            self._start()
        elif hotspot := self._desk.services.hotspot:
            hotspot.stop()

    def forget_phones(self) -> None:
        self.pairing.forget()
        if self.server:
            self.server.feed.wake_listeners()

    def close(self) -> None:
        self._stop()
        if self._thread:
            self._thread.join(_CLOSING_SECONDS)

    def _start(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=self._serve, args=(self._stopping, self._thread), name="phone page", daemon=True
        )
        self._thread.start()

    def _stop(self) -> None:
        if self._stopping:
            self._stopping.set()
        self._stopping, self.server, self.fault = None, None, ""

    def _serve(self, stopping: threading.Event, earlier: threading.Thread | None) -> None:
        if earlier:
            # The server before this one may still hold the port.
            earlier.join()
        try:
            try:
                listener = listen(*self._address)
            except OSError as error:
                self.daemon.post(partial(self._failed, stopping, why_not_listening(error, *self._address)))
                return
            with listener:
                # Only now, since a box whose page is off has no use for the server and its libraries.
                from companion.web.thread import Server

                server = Server(self.daemon, self.folder, listener, self._address[0], stopping)
                server.run(ready=lambda: self.daemon.post(partial(self._started, stopping, server)))
        except (Exception, SystemExit) as error:
            log_bug(error)
            fault = _("It stopped on an error ({error}).").format(error=type(error).__name__)
            self.daemon.post(partial(self._failed, stopping, fault))

    def _started(self, stopping: threading.Event, server: "Server") -> None:
        if stopping is self._stopping:
            server.open(self.pairing, take_snapshot(self.daemon))
            self.server = server
            if self.announce:
                self.offer_code()
            self._show_news()

    def _failed(self, stopping: threading.Event, fault: str) -> None:
        if stopping is self._stopping:
            self.server, self.fault = None, fault
            log.warning("The phone page is not served. %s", fault)
            self._show_news()

    def _show_news(self) -> None:
        # Only the box's menu shows whether the phone page is served, so any other screen keeps its revision.
        if self.daemon.box.place == "page":
            self.daemon.box.refresh()

    def follow_the_panel(self) -> None:
        if self.server:
            try:
                self.server.feed.publish(take_snapshot(self.daemon))
            except Exception as error:
                log_bug(error)


@contextmanager
def phone_page(
    daemon: Daemon, folder: Path, address: tuple[str, int] | None = None, announce: Callable[[str], None] | None = None
) -> Iterator[PhonePage]:
    """Start the page if it is wanted. It is served once the daemon's loop has turned and `starting` is false."""
    with closing(PhonePage(daemon, folder, address)) as phone:
        phone.announce = announce
        daemon.connect(phone)
        phone.start_if_wanted()
        yield phone
