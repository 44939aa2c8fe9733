import logging

import pytest

from tests.box.rig import rig


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    """No test may find the games or the settings of whoever runs it."""
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("COMPANION_CONFIG", raising=False)


@pytest.fixture
def no_bugs(caplog):
    """The box survives its own bugs, so a test has to look for them in the log."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def box(tmp_path, no_bugs):
    with rig(tmp_path / "data") as opened:
        yield opened
