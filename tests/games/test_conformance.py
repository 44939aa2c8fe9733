from pathlib import Path

import pytest

from companion.games import FOLDERS, find_game
from companion.messages.words import without_icons
from companion.referee.match import READER
from companion.referee.record import format_record
from companion.testing import Conformance
from tests.games.anygame.sheets import WITH_RANDOM_SHEETS


class TestTurboTeam(Conformance):
    game = find_game("turbo-team")


class TestKoalaKart(Conformance):
    game = find_game("koala-kart")


class TestSonicSuperTeam(Conformance):
    game = find_game("sonic-super-team")


class TestAnyGame(Conformance):
    game = WITH_RANDOM_SHEETS


class TestYahtzee(Conformance):
    game = find_game("yahtzee")


class TestSnakesAndLadders(Conformance):
    game = find_game("snakes-and-ladders")


@pytest.mark.parametrize("name", ["turbo-team", "koala-kart"])
def test_the_reader_makes_entries(box, name):
    box.begin(format_record(find_game(name).demo, [])).finish(seed=2, reader=True)
    assert any(action.source == READER for action in box.match.actions)


@pytest.mark.parametrize("name", FOLDERS)
def test_the_games_page_gives_every_ruling_with_its_source(name):
    page = (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")
    rows = [without_icons(row) for row in page.splitlines()]
    for ruling in find_game(name).rulings.by_id.values():
        assert any(without_icons(ruling.text) in row and ruling.source in row for row in rows), ruling.text
