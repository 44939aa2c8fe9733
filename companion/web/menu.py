"""The phone page's rows in the box's menu."""

import re
import threading
from functools import lru_cache, partial

from companion.box.desk import Desk
from companion.box.scene import Item, OpenPage, Scene, scene
from companion.box.widgets import confirm, menu
from companion.screens.canvas import HEIGHT
from companion.screens.model import Layout, Screen, Side
from companion.screens.words import Icon
from companion.web.phone import PhonePage

_TITLE = "Phone page"
_LETTERS_BESIDE = 13


class PhoneMenu:
    def __init__(self, phone: PhonePage) -> None:
        self._phone = phone
        self._code_page: OpenPage | None = None
        self._expiry: threading.Timer | None = None
        phone.after_pairing = self._leave_code_page

    def items(self, desk: Desk) -> list[Item]:
        phone = self._phone
        note = f"{Icon.WARNING} fault" if phone.fault else "on" if phone.on else "off"
        return [Item(_TITLE, desk.opener(self._page), note=note)]

    def _page(self, desk: Desk) -> Scene:
        phone = self._phone
        if phone.on and not phone.fault:
            items = [Item("Pair a phone", partial(self._show_code, desk))]
        else:
            items = [Item("Try again" if phone.fault else "Turn on", partial(self._turn_on, desk))]
        if phone.on:
            items.append(Item("Turn off", partial(phone.switch, False)))
        text = "Every phone will have to be paired again."
        forget = partial(confirm, desk, "Forget phones?", text, "forget", partial(self._forget, desk))
        items.append(Item("Forget phones", forget, note=str(phone.pairing.phones) if phone.server else ""))
        return menu(desk, _TITLE, items, phone.fault or phone.address)

    def _turn_on(self, desk: Desk) -> None:
        self._phone.switch(True)
        self._show_code(desk)

    def _forget(self, desk: Desk) -> None:
        self._phone.forget_phones()
        desk.close()
        desk.notice = "Phones forgotten"

    def _show_code(self, desk: Desk) -> None:
        self._new_code()
        desk.open(self._code_scene)
        self._code_page = desk.pages[-1]

    def _new_code(self) -> None:
        from companion.web.pairing import CODE_SECONDS

        self._phone.offer_code()
        if self._expiry:
            self._expiry.cancel()
        self._expiry = threading.Timer(CODE_SECONDS + 1, self._phone.loop.post, [self._refresh_code_page])
        self._expiry.daemon = True
        self._expiry.start()

    def _code_scene(self, desk: Desk) -> Scene:
        phone, code = self._phone, self._phone.pairing.code
        done = [Item("OK", desk.close, Side.A)]
        if not phone.server:
            return scene(Screen(Layout.TEXT, _TITLE, prompt=phone.fault or "Starting…"), done)
        if code is None:
            again = [Item("new code", self._new_code, Side.A)]
            return scene(Screen(Layout.TEXT, _TITLE, prompt="The code has expired."), again)
        digits = f"{code[:4]} {code[4:]}"
        if picture := qr_picture(phone.link(code)):
            prompt = f"Scan, or open\n{_broken(phone.address)}"
            return scene(Screen(Layout.PICTURE, digits, prompt=prompt, picture=picture), done)
        return scene(Screen(Layout.TEXT, digits, prompt=f"Open {phone.address}"), done)

    def _code_is_shown(self) -> bool:
        pages = self._phone.loop.box.desk.pages
        return bool(pages) and pages[-1] is self._code_page

    def _refresh_code_page(self) -> None:
        if self._code_is_shown():
            self._phone.loop.box.refresh()

    def _leave_code_page(self) -> None:
        """The new phone should open on the game, and not on its own code."""
        if self._code_is_shown():
            desk = self._phone.loop.box.desk
            desk.pages.clear()
            desk.notice = f"{Icon.TICK} Phone paired"


def _broken(address: str) -> str:
    """In lines that fit beside the QR code, and never in the middle of a number."""
    lines = [""]
    for part in re.findall(r":?[^.:]*\.?", address):
        if len(lines[-1] + part) > _LETTERS_BESIDE:
            lines.append("")
        lines[-1] += part
    return "\n".join(filter(None, lines))


@lru_cache(maxsize=1)
def qr_picture(link: str) -> tuple[str, ...]:
    """Dark on a lit square as high as the panel, at two pixels to a module. Nothing, for a link too long for that."""
    import segno

    # Capitals take fewer bits, which keeps the link to any IPv4 address within 25 modules.
    modules = segno.make_qr(link.upper(), error="L").matrix
    margin = (HEIGHT - 2 * len(modules)) // 2
    if margin < 3:
        return ()
    side = "#" * min(margin, 6)
    rows = [side + "".join(".." if dark else "##" for dark in row) + side for row in modules for _ in range(2)]
    border = ["#" * len(rows[0])] * margin
    return (*border, *rows, *border)
