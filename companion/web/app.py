"""All the routes."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from companion.web.backup import Backups
from companion.web.bodies import answer
from companion.web.bridge import Bridge
from companion.web.championship import Championship
from companion.web.date import Date
from companion.web.feed import EventStream
from companion.web.guard import COOKIE, token_of
from companion.web.history import History
from companion.web.live import state_json
from companion.web.pairing import Pairing
from companion.web.people import People
from companion.web.play import Play
from companion.web.public import Public, with_cookie
from companion.web.score_sheet import score_sheet_routes
from companion.web.setup import Setup
from companion.web.sheets import Sheets
from companion.web.voice import LanguageAndVoice


def build_app(bridge: Bridge, pairing: Pairing, after_pairing: Callable[[], None]) -> ASGIApp:
    async def state(request: Request) -> Response:
        return answer(state_json(bridge.feed.latest))

    async def live(request: Request) -> Response:
        return Response(bridge.feed.json(), media_type="application/json")

    async def events(request: Request) -> Response:
        token = token_of(request)
        stream = EventStream(bridge.feed, lambda: pairing.knows(token))
        return with_cookie(stream, token) if request.cookies.get(COOKIE) == token else stream

    routes = [Route("/api/state", state), Route("/api/live", live), Route("/api/events", events)]
    routes += Public(bridge, pairing, after_pairing).routes()
    for part in (Play, Setup, Sheets, History, People, Championship, Backups, Date, LanguageAndVoice):
        routes += part(bridge).routes()
    routes += score_sheet_routes(bridge)
    return Router(routes, redirect_slashes=False)
