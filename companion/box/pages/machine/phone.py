"""The phone page's rows in the box's menu."""

import re
import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from companion.box.box import Box
from companion.box.desk import Desk
from companion.box.pages.machine.own_wifi import OWN_WIFI, open_own_wifi
from companion.box.pages.machine.qr import link_picture
from companion.box.pages.widgets import confirm, menu
from companion.box.scene import Item, OpenPage, Scene, scene
from companion.messages import _
from companion.screens.model import Layout, Screen
from companion.vocabulary.pad import Side

_TITLE = _("Phone page")
_LETTERS_BESIDE = 13


class PhoneStatus(NamedTuple):
    on: bool
    fault: str
    address: str = ""
    """Empty unless the page is being served."""
    phones: int = 0
    code: str | None = None
    has_network: bool = True


class Phone(Protocol):
    """What the menu needs of the phone page."""

    def status(self) -> PhoneStatus: ...

    def switch(self, on: bool) -> None: ...

    def offer_code(self) -> float: ...

    def link(self, code: str) -> str: ...

    def forget_phones(self) -> None: ...


class PhoneMenu:
    def __init__(self, phone: Phone, box: Box, post: Callable[[Callable[[], None]], None]) -> None:
        """`post` runs a job on the box's thread."""
        self._phone = phone
        self._box = box
        self._post = post
        self._code_page: OpenPage | None = None
        self._expiry: threading.Timer | None = None

    def items(self, desk: Desk) -> list[Item]:
        phone = self._phone.status()
        note = _("⚠ fault") if phone.fault else _("on") if phone.on else _("off")
        return [Item(_TITLE, desk.opener(self._page), note=note)]

    def _page(self, desk: Desk) -> Scene:
        phone = self._phone.status()
        if phone.on and not phone.fault:
            items = [Item(_("Pair a phone"), partial(self._show_code, desk))]
        else:
            items = [Item(_("Try again") if phone.fault else _("Turn on"), partial(self._turn_on, desk))]
        if phone.on:
            items.append(Item(_("Turn off"), partial(self._phone.switch, False)))
        hotspot = desk.services.hotspot
        has_own = bool(hotspot and hotspot.on)
        items.append(Item(OWN_WIFI, partial(self._own_wifi, desk), note=_("on") if has_own else _("off")))
        if hotspot and has_own:
            items.append(Item(_("Back to the home Wi-Fi"), hotspot.stop))
        text = _("Every phone will have to be paired again.")
        forget = partial(confirm, desk, _("Forget phones?"), text, _("forget"), partial(self._forget, desk))
        items.append(Item(_("Forget phones"), forget, note=str(phone.phones) if phone.address else ""))
        return menu(desk, _TITLE, items, phone.fault or phone.address)

    def _turn_on(self, desk: Desk) -> None:
        self._phone.switch(True)
        self._show_code(desk)

    def _own_wifi(self, desk: Desk) -> None:
        if desk.services.hotspot and not self._phone.status().on:
            self._phone.switch(True)
        open_own_wifi(desk, partial(self._show_code, desk))

    def _own_wifi_instead(self, desk: Desk) -> None:
        desk.close()
        self._own_wifi(desk)

    def _forget(self, desk: Desk) -> None:
        self._phone.forget_phones()
        desk.close()
        desk.notice = _("Phones forgotten")

    def _show_code(self, desk: Desk) -> None:
        self._new_code()
        desk.open(self._code_scene)
        self._code_page = desk.pages[-1]

    def _new_code(self) -> None:
        seconds = self._phone.offer_code()
        if self._expiry:
            self._expiry.cancel()
        self._expiry = threading.Timer(seconds + 1, self._post, [self._refresh_code_page])
        self._expiry.daemon = True
        self._expiry.start()

    def _code_scene(self, desk: Desk) -> Scene:
        phone = self._phone.status()
        done = [Item(_("OK"), desk.close, Side.A)]
        if not phone.address:
            return scene(Screen(Layout.TEXT, _TITLE, prompt=phone.fault or _("Starting…")), done)
        if not phone.has_network:
            offer = [Item(OWN_WIFI, partial(self._own_wifi_instead, desk), Side.A)]
            screen = Screen(Layout.TEXT, _TITLE, prompt=_("The box is on no network, so no phone can reach it."))
            return scene(screen, offer)._replace(has_changed=lambda: self._phone.status().has_network)
        if (code := phone.code) is None:
            again = [Item(_("new code"), self._new_code, Side.A)]
            return scene(Screen(Layout.TEXT, _TITLE, prompt=_("The code has expired.")), again)
        digits = f"{code[:4]} {code[4:]}"
        if picture := link_picture(self._phone.link(code)):
            prompt = _("Scan, or open\n{address}").format(address=_broken(phone.address))
            return scene(Screen(Layout.PICTURE, digits, prompt=prompt, picture=picture), done)
        return scene(Screen(Layout.TEXT, digits, prompt=_("Open {address}").format(address=phone.address)), done)

    def _code_is_shown(self) -> bool:
        pages = self._box.desk.pages
        return bool(pages) and pages[-1] is self._code_page

    def _refresh_code_page(self) -> None:
        if self._code_is_shown():
            self._box.refresh()

    def leave_code_page(self) -> None:
        """Close the menu once a phone has paired: the phone mirrors the box, and should show the game."""
        if self._code_is_shown():
            desk = self._box.desk
            desk.pages.clear()
            desk.notice = _("✓ Phone paired")


def _broken(address: str) -> str:
    """In lines that fit beside the QR code, and never in the middle of a number."""
    lines = [""]
    for part in re.findall(r":?[^.:]*\.?", address):
        if len(lines[-1] + part) > _LETTERS_BESIDE:
            lines.append("")
        lines[-1] += part
    return "\n".join(filter(None, lines))
