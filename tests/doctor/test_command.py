import pytest
from click.testing import CliRunner

from companion.cli.doctor import doctor
from hw.board import pi_model

pytestmark = pytest.mark.skipif(pi_model() is not None, reason="would examine this Pi's own hardware")


@pytest.fixture
def run(tmp_path):
    def run(settings, *options):
        file = tmp_path / "settings.toml"
        file.write_text(settings)
        return CliRunner().invoke(doctor, ["--config", str(file), *options], env={"COMPANION_DATA": str(tmp_path)})

    return run


def test_no_fault_is_status_0(run):
    result = run("")
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "No fault found.")


def test_a_fault_is_status_1_and_the_live_test_still_runs(run, tmp_path):
    result = run(f'dice.port = "{tmp_path}/absent"', "--live", "--seconds", "1")
    assert result.exit_code == 1
    assert "1 fault to cure." in result.output
    assert "Throw the reader's dice" in result.output


def test_a_pc_without_a_reader_has_nothing_to_try(run):
    assert "can try only [voice], or a reader" in str(run("", "--live").exception)
