"""The `box` fixture, as docs/testing.md describes it."""

import subprocess
import sys

import pytest

from tests.samples import TURBO
from tests.store.games import records

A_WHILE = 10

ANOTHER_PROJECT = """
import sys

def test_the_plug_in_costs_nothing_until_it_is_used(request):
    assert not {"PIL", "hw", "hypothesis", "companion.box.daemon"} & sys.modules.keys()
    assert not {"box", "no_bugs"} & set(request.fixturenames)

def test_a_box(box):
    assert box.labels

def test_a_bug(box):
    box.box.recover(ZeroDivisionError("on purpose"))
"""


def test_another_project_gets_the_fixture_and_a_logged_bug_fails_its_test(tmp_path, monkeypatch):
    (tmp_path / "test_other.py").write_text(ANOTHER_PROJECT)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    command = [sys.executable, "-m", "pytest", "-p", "companion.testing.plugin"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "ERROR test_other.py::test_a_bug" in output
    assert "on purpose" in output
    assert "3 passed" in output
    assert " 1 error" in output


def test_a_throw_is_entered_and_is_there_after_a_restart(box):
    before = box.begin(TURBO).image.tobytes()
    first = box.throw("red").daemon
    assert box.restart().daemon is not first
    assert box.entries == ["throw red"]
    assert box.image.tobytes() != before
    assert box.panel_shows_the_screen()


def test_a_broken_panel_is_dark_until_it_is_mended(box):
    assert not box.begin(TURBO).break_part("panel").pick("red").restart().wait(A_WHILE).image.getbbox()
    assert box.mend("panel").wait(A_WHILE).panel_shows_the_screen()


def test_a_broken_reader_throws_nothing(box):
    assert box.begin(TURBO).break_part("reader").throw("red").entries == []
    assert box.mend("reader").throw("blue").entries == ["throw blue"]


def test_a_stuck_button_is_named_until_it_is_mended(box):
    assert "stuck" in box.break_part("b").text
    assert "stuck" not in box.mend("b").text


def test_a_full_disk_refuses_the_box_and_not_the_test(box, tmp_path):
    assert "not saved" in box.begin(TURBO).break_part("disk").pick("red").wait(A_WHILE).text
    (tmp_path / "note").write_text("The test can still write.")
    assert records(tmp_path / "data") == {1: []}
    assert "not saved" not in box.mend("disk").wait(A_WHILE).text
    assert records(tmp_path / "data") == {1: ["throw red"]}


def test_an_unknown_part_is_named(box):
    with pytest.raises(ValueError, match="'screen' is not a part"):
        box.break_part("screen")
