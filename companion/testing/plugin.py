"""The fixtures. Pytest loads this for every project, so the box is imported only for a test that uses it."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from companion.system.config import Settings
    from companion.testing.rigs import Rig

pytest.register_assert_rewrite("companion.testing.conformance", "companion.testing.walking")

# The last two serve the phone page.
_LOGGERS_OF_THE_BOX = ("companion", "hw", "uvicorn", "asyncio")


@pytest.fixture
def no_bugs(caplog: pytest.LogCaptureFixture) -> Iterator[None]:
    """Fail a test in which the box logged a bug. The box survives its bugs, so nothing else would show them."""
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    errors = [each for each in records if each.levelno >= logging.ERROR]
    if bugs := [caplog.handler.format(each) for each in errors if each.name.split(".")[0] in _LOGGERS_OF_THE_BOX]:
        pytest.fail("\n".join(["The box logged a bug:", *bugs]), pytrace=False)


@pytest.fixture
def box_settings() -> "Settings":
    """The settings of `box`. Override or parametrize this for others."""
    from companion.system.config import Settings

    return Settings()


@pytest.fixture
def box(tmp_path: Path, box_settings: "Settings", no_bugs: None) -> "Iterator[Rig]":
    """A whole Tabletop Companion on mock wires, at its home screen, with an empty data folder."""
    from companion.messages import CATALOGUES
    from companion.testing.rigs import rig

    language = CATALOGUES.language
    with rig(tmp_path / "data", box_settings) as opened:
        yield opened
    # Random presses may have chosen another.
    if CATALOGUES.language != language:
        CATALOGUES.use(language)
