"""Names in scripts that our own fonts lack."""

import os

import pytest

from companion.screens import fitting, type, unifont
from companion.screens.draw import draw
from companion.screens.type import BOLD, MEDIUM, SMALL, line_image
from tests.screens.test_drawing import fonts, question

needs_unifont = pytest.mark.skipif(not unifont.FILE.exists() and "CI" not in os.environ, reason="no fonts-unifont")


@pytest.fixture
def without_unifont(monkeypatch, tmp_path):
    def forget():
        for cached in (unifont._face, type.has_letter, type.is_borrowed, fitting._short_names):
            cached.cache_clear()

    monkeypatch.setattr(unifont, "FILE", tmp_path / "missing.otf")
    forget()
    yield
    forget()


def test_without_unifont_they_are_told_apart_by_seat(without_unifont):
    assert {"P1", "P2"} <= fonts(question("GO", ("美咲", "大翔"))).keys()


@needs_unifont
@pytest.mark.parametrize("name", ["美咲", "さくら", "민준", "ნინო", "Արամ", "น้ำฝน", "ሰላም", "נועה"])
def test_a_name_is_drawn_in_its_own_letters(name):
    screen = question("GO", (name, "Leo"))
    assert name in fonts(screen)
    assert draw(screen).clipped == []


@pytest.mark.parametrize("name", ["ليلى", "प्रिया", "அருண்", "𠮷田"])
def test_letters_that_join_or_that_no_font_has_give_way_to_the_seat(name):
    assert "P1" in fonts(question("GO", (name, "Leo")))


@needs_unifont
@pytest.mark.parametrize("font", [SMALL, MEDIUM, BOLD])
def test_small_letters_still_differ(font):
    letters = "あいうえおかきくけこさしすせそ가나다라마민준지우李王张刘陈美咲大太翔"
    assert len({line_image(letter, font).tobytes() for letter in letters}) == len(letters)


def test_hebrew_runs_from_the_right():
    first, line = line_image("א", SMALL), line_image("אב", SMALL)
    assert line.crop((line.width - first.width, 0, *line.size)) == first
