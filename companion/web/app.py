"""All the routes."""

from starlette.routing import Router

from companion.web.routes import (
    backup,
    championship,
    corrections,
    following,
    games,
    machine,
    people,
    play,
    public,
    setup,
    sheets,
)
from companion.web.server.bridge import Bridge

_MODULES = (following, public, play, corrections, games, championship, people, setup, sheets, backup, machine)
ROUTES = [declared for module in _MODULES for declared in module.routes]


def build_app(bridge: Bridge) -> Router:
    return Router([declared.route(bridge) for declared in ROUTES], redirect_slashes=False)
