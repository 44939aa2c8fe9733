"""What every request passes first: the right host, no other site behind it, and a paired phone."""

import ipaddress
import re
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.errors import CompanionError
from companion.messages import _
from companion.web.problems import Refused, log_bug
from companion.web.server.pairing import Pairing
from companion.web.server.routing import answer

COOKIE = "companion-token"
# The longest that browsers allow. Each visit starts it afresh.
_COOKIE_SECONDS = 400 * 24 * 3600
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, pairing: Pairing, hosts: Collection[str]) -> None:
        self._app = app
        self._pairing = pairing
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun, headers = True, MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            self._check(Request(scope))
            # With an "app" in the scope the router raises its 404 or 405, which is then worded like any refusal.
            await self._app({**scope, "app": self}, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            refused = _as_refusal(error)
            if not begun:
                response = answer({"error": str(refused)}, refused.status, refused.headers)
                await response(scope, receive, send_with_headers)

    def _check(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        if not self._is_own(host):
            raise Refused(
                403, "The box does not answer to this host name. Add it to hosts under [web] in the settings."
            )
        is_api = f"{request.scope['path']}/".startswith("/api/")
        if is_api and not self._pairing.knows(token_of(request)):
            raise Refused(401, _("Pair first, with the code from the box's menu."), {"WWW-Authenticate": "Bearer"})
        if request.headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            raise Refused(403, "Another site may not use the box.")
        # A link from elsewhere may open the page, and nothing more.
        if request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            is_api or request.headers.get("sec-fetch-dest") != "document"
        ):
            raise Refused(403, "Another site may not use the box.")

    def _is_own(self, host: str) -> bool:
        """Tell whether a host is the box's. Another site can point a name of its own at it, but not a bare address."""
        if not (parts := _HOST.fullmatch(host)):
            return False
        name = (parts[1] or parts[2]).removesuffix(".")
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name in self._hosts
        return True


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


def with_cookie(response: Response, token: str) -> Response:
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="strict")
    return response


def _as_refusal(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case CompanionError():
            return Refused(422, str(error))
        case HTTPException():
            reason = "There is nothing at this path." if error.status_code == 404 else f"{error.detail}."
            return Refused(error.status_code, reason, dict(error.headers or {}))
    log_bug(error)
    return Refused(500, _("The box made a mistake. Your game is safe."))
