"""`make vm` runs these. Their files are not named test_*.py, so `make test` leaves them out."""

import pytest

from tests.vm.box import Box
from tests.vm.cards import installed

_FIGURES = []


@pytest.fixture(params=["install.sh", "package"])
def way(request):
    return request.param


@pytest.fixture
def box(way):
    """Installed, and at its first start after that."""
    with Box(installed(way), resume=True) as box:
        box.wait_until_ready()
        yield box


@pytest.fixture
def note():
    """Takes a line for the end of the report."""
    return _FIGURES.append


def pytest_terminal_summary(terminalreporter):
    for line in _FIGURES:
        terminalreporter.line(line)
