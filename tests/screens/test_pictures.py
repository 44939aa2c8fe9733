from itertools import combinations, permutations

import pytest

from companion.games import all_games
from companion.icons import icon_at
from companion.kit import ANIMALS
from companion.messages.pictures import ALL_PICTURES, character_picture, label, mark, told_apart
from companion.screens.big_face import portrait


def lit(rows):
    return {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == "#"}


@pytest.mark.parametrize("size", [8, 16, 24, 48])
def test_every_picture_is_drawn_at_each_size_and_is_like_no_other(size):
    drawn = {picture: portrait(picture, size) for picture in ALL_PICTURES}
    assert {len(rows) for rows in drawn.values()} == {size}
    assert [(a, b) for a, b in combinations(drawn, 2) if len(lit(drawn[a]) ^ lit(drawn[b])) < size * size // 12] == []
    enlarged = [picture for picture, rows in drawn.items() if set(rows[:: size // 8]) == set(rows)]
    assert size == 8 or not enlarged


def test_an_icon_with_no_larger_drawing_is_enlarged():
    assert lit(icon_at("▶", 16)) == {
        (2 * x + i, 2 * y + j) for x, y in lit(icon_at("▶", 8)) for i in (0, 1) for j in (0, 1)
    }


@pytest.mark.parametrize("characters", [ANIMALS, *(game.setup.characters for game in all_games())])
def test_each_character_has_a_picture_of_its_own(characters):
    assert len({character_picture(name.upper()) for name in characters} - {""}) == len(characters)


def test_anyone_else_has_no_characters_picture():
    assert character_picture("Mia") == ""


def test_a_picture_from_a_later_release_is_a_star():
    assert (mark("🦄"), label("🦄"), mark("🦁"), label("🦁")) == ("⭐", "Star", "🦁", "Lion")


def test_players_look_different_and_keep_their_looks_whoever_starts():
    own = {"Mia": "🐼", "Leo": "🐼", "Zoë": "🦁", "Frog": "", "Sam": "🦄"}
    for names in permutations(own):
        looks = dict(zip(names, told_apart(names, [own[name] for name in names]), strict=True))
        assert looks == {"Leo": "🐼", "Zoë": "🦁", "Frog": "🐸", "Mia": "🚀", "Sam": "⭐"}


def test_a_latecomer_takes_nobodys_picture():
    assert told_apart(("Mia", "Zoë", "Ana", "Bo"), ("🐼", "🐼", "🐼", "🦁"), 2) == ("🐼", "🦁", "🚀", "⭐")
