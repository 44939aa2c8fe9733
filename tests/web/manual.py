"""The routes that there are, and those that docs/api.md promises."""

import re
from pathlib import Path

from companion.web.app import ROUTES

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def all_routes():
    return [(each.method, each.path.replace("{id}", "1")) for each in ROUTES]


def documented_routes():
    routes = re.findall(r"^\| `(GET|POST) (/[^`?]*)", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert routes
    return [(method, path.replace("ID", "1")) for method, path in routes]
