from dataclasses import replace

import pytest

from companion.games import FOLDERS, turbo
from companion.kit import Line
from companion.messages.words import colour_name, who
from companion.screens.big_face import portrait
from companion.screens.draw import draw
from companion.screens.model import Face
from companion.screens.type import GIANT, HUGE, picture
from companion.testing import THREE_BUTTONS, disk_full
from tools.gallery import scenes_of, screen_after

TURBO = "game: turbo-team\nplayers: Frog, Camel\nhops: 7\n"
HOPPED = TURBO + "throw green\nthrow green yellow\nstop"
KOALA = "game: koala-kart\nplayers: Tiny, Lisa\n"
SONIC = "game: sonic-super-team\nplayers: Cat, Dog\nteams: blue+red, black+yellow\n"


@pytest.fixture
def big(box):
    return box.menu("box", "big-face")


def drawn(screen, *fonts):
    return [text for text, font, _ in draw(screen).texts if not fonts or font in fonts]


def shows_face(image, own):
    return image.crop((0, 0, 48, 48)).tobytes() == picture(portrait(own, 48)).tobytes()


def test_the_start_screen_offers_it_and_the_box_remembers_it(box):
    box.pick("koala-kart", "Tiny", "Lisa", "thats-all", "big-face")
    assert "big face: on" in box.labels
    assert shows_face(box.pick("start").image, "🍼")
    assert shows_face(box.restart().image, "🍼")
    assert box.menu("box", "big-face").menu().screen.face is Face.USUAL


def test_the_usual_face_has_the_picture_beside_the_name(box):
    assert drawn(box.begin(HOPPED).screen).count("🐪") == 1
    assert "🐸" not in drawn(box.screen)


def test_the_buttons_mean_what_they_meant_and_the_next_page_shows_its_answers(big):
    assert not any("red" in text for text in drawn(big.begin(TURBO).screen))
    assert big.press("up").entries == ["throw red"]
    assert "▲ red" in drawn(big.screen)
    assert "▲ 🏆 trophy" in drawn(big.press("b a").screen)


def test_an_objection_shows_its_answers(big):
    assert "Ⓐ go ahead" in drawn(big.begin(KOALA).pick("more", "hit", "ence").screen)


@pytest.mark.parametrize(
    ("record", "order"),
    [
        (HOPPED, ["🐸", "🍌1", "🌲2"]),
        (TURBO + "throw doo-doo\nblock blue", ["🐸", "💩💧"]),
        (KOALA + "land surprise\nend", ["🍼", "+🃏"]),
        (KOALA + "roll 4 3", ["➜12"]),
        (SONIC + "card red 3\nrun amy", ["🐱", "🔨", "➜3"]),
    ],
)
def test_an_order_is_pictures_and_large_numbers(record, order):
    assert drawn(screen_after(record, big_face=True), GIANT) == order


def test_a_game_of_plain_strings_gets_pictures_for_its_names_and_colours(big):
    orders = (Line(f"{who(1)}: {colour_name('yellow')}+1 {colour_name('green')}+2"),)
    plain = replace(turbo.GAME, ask=lambda view: replace(turbo.GAME.ask(view), orders=orders))
    assert drawn(big.begin(HOPPED, plain).screen, GIANT, HUGE)[:3] == ["🐸", "🍌+1", "🌲+2"]
    assert shows_face(big.image, "🐪")


def test_a_turn_that_comes_back_after_a_skip_is_new(big):
    assert shows_face(big.begin("game: any-game\nplayers: Cat, Dog\nskip 2\nnext").image, "🐱")


def test_a_correction_leaves_the_face_as_it_was():
    assert screen_after(HOPPED + "\nfix lane 1 red 2", big_face=True).face is Face.BIG
    assert screen_after(TURBO + "throw red\nfix lane 1 red 2", big_face=True).face is Face.PICTURED


def test_scores_and_effects_are_large_where_there_is_room():
    screen = screen_after(KOALA + "fix laps 2 1\nland backwards\nend", big_face=True)
    assert drawn(screen, HUGE) == ["🍼", "0", "⏪", "🎀", "1"]


def test_every_hop_shows_in_the_lanes():
    for players in ("Frog, Camel", "Frog, Camel, Pig, Kangaroo"):
        records = (f"game: turbo-team\nplayers: {players}\nhops: 7\nfix lane 2 blue {hop}" for hop in range(8))
        lanes = {draw(screen_after(each, big_face=True)).image.crop((0, 48, 128, 64)).tobytes() for each in records}
        assert len(lanes) == 8


@pytest.mark.parametrize("box_settings", [THREE_BUTTONS])
def test_three_buttons_show_what_ok_would_choose_and_then_the_list(big):
    assert "Ⓐ red" in drawn(big.begin(HOPPED).screen)
    assert shows_face(big.image, "🐪")
    assert {"red", "yellow"} <= set(drawn(big.press("down").screen))
    assert big.press("a").entries[-1] == "throw yellow"


def test_it_still_names_what_was_undone_and_what_is_wrong(big):
    big.begin(HOPPED).press("up")
    with disk_full():
        big.press("b")
    assert all(words in " ".join(drawn(big.screen)) for words in ("Undone: Camel throws red", "not saved"))
    assert shows_face(big.image, "🐪")


def test_an_order_too_long_for_it_gets_a_smaller_picture_and_then_the_usual_face():
    screen = screen_after(HOPPED, big_face=True)
    long, endless = (replace(screen, orders=("word " * count,)) for count in (22, 60))
    assert draw(long).image.crop((0, 12, 24, 36)).tobytes() == picture(portrait("🐪")).tobytes()
    assert draw(long).clipped == []
    assert "▲ red" in drawn(endless)


@pytest.mark.parametrize("name", FOLDERS)
def test_no_scene_of_a_game_is_clipped_in_it(name):
    for record, draft in scenes_of(name).SCENES.values():
        for three_buttons in (False, True):
            assert draw(screen_after(record, draft, three_buttons=three_buttons, big_face=True)).clipped == []
