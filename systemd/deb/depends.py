"""The package's Depends, from pyproject.toml and packages.txt."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Libraries that go into the package because trixie's are missing or too old, each with the packages that it needs.
BUNDLED = {"gpiozero": ["python3-colorzero"]}
_DEBIAN_NAMES = {"beautifulsoup4": "bs4", "cattrs": "cattr", "pillow": "pil", "pyserial": "serial"}
# Trixie's luma.oled is older than pyproject.toml asks for. It is accepted, as `make vm` drives both panels with it.
_FLOORS = {"luma.oled": "3.10"}
_REQUIREMENT = re.compile(r"([\w.-]+)(?:>=([\w.]+))?(?:,<([\w.]+))?")


def split(requirement: str) -> tuple[str, str | None, str | None]:
    """Split a requirement into its name, its lowest version, and the first version that is too new."""
    if not (found := _REQUIREMENT.fullmatch(requirement)):
        raise SystemExit(f"The package can't depend on {requirement}: write it as NAME>=VERSION,<VERSION.")
    return found[1].lower(), found[2], found[3]


def depends(project: dict[str, Any], packages: Path) -> Iterator[str]:
    """Yield each entry of the package's Depends field."""
    yield f"python3:any (>= {project['requires-python'].removeprefix('>=')})"
    for name, floor, limit in map(split, project["dependencies"]):
        if name in BUNDLED:
            yield from BUNDLED[name]
            continue
        package = f"python3-{_DEBIAN_NAMES.get(name, name)}"
        yield f"{package} (>= {_FLOORS.get(name, floor)})" if floor else package
        if limit:
            yield f"{package} (<< {limit})"
    yield from (line for line in packages.read_text().splitlines() if line[:1].isalpha())
    yield from ("systemd", "udev", "kmod", "passwd")
