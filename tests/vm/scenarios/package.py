"""What only the package promises."""

import pytest

from tests.vm.cards import INSTALL_SH
from tests.vm.host import FOLDER


@pytest.fixture
def way():
    return "package"


def test_lintian_finds_no_error(note):
    lines = (FOLDER / "lintian.txt").read_text().splitlines()
    for line in lines:
        note(f"lintian: {line}")
    assert [line for line in lines if line.startswith("E:")] == []


def test_it_needs_no_compiler_and_no_pip_and_keeps_its_gpiozero_to_itself(box):
    for command in ("command -v cc", "python3 -m pip", "python3 -c 'import gpiozero'"):
        assert box.attempt(command).status != 0
    assert box.root("dpkg --verify tabletop-companion") == ""
    assert "Dave Jones" in box.run("cat /usr/share/doc/tabletop-companion/copyright")


def test_a_shelf_game_plays_in_german(box):
    assert "gewinnt" in box.run("LANGUAGE=de companion demo --fast uno")


def test_install_sh_leaves_the_box_to_apt(box):
    started = box.unit("InvocationID")
    done = box.attempt(INSTALL_SH)
    assert (done.status, "this box has the package" in done.output) == (1, True)
    assert box.unit("InvocationID") == started
