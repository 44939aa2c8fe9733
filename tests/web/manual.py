"""What docs/api.md promises."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def documented_routes():
    routes = re.findall(r"^\| `(GET|POST) (/[^`?]*)", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert routes
    return [(method, path.replace("ID", "1")) for method, path in routes]
