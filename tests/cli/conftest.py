import pytest
from click.testing import CliRunner

from companion.cli import main


@pytest.fixture
def companion(tmp_path, monkeypatch):
    """Run a command in this process, and insist on its exit status and on there being no traceback."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
