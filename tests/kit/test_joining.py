"""`fix join NAME`"""

import pytest

from companion.games import find_game
from companion.referee.hindsight import to_move_back
from companion.referee.record import RecordError, format_record
from companion.testing import Played
from companion.testing.playing import read
from companion.vocabulary.seats import CommonRule

TURBO = "game: turbo-team\nplayers: Mia, Leo\nhops: 7"
KOALA = "game: koala-kart\nplayers: Mia, Leo\ntrack: start plain*20"
ANY = "game: any-game\nplayers: Mia, Leo"


@pytest.mark.parametrize(
    ("header", "first_turn", "second_turn"),
    [
        (TURBO, ["throw red", "stop"], ["throw blue", "stop"]),
        (KOALA, ["roll 3 1", "land plain", "end"], ["roll stop", "end"]),
        (ANY, ["points 1 +5", "next"], ["next"]),
    ],
)
def test_a_latecomer_starts_afresh_after_the_last_player_and_scores_stay(header, first_turn, second_turn):
    before = Played(header, *first_turn)
    game = Played(header, *first_turn, "FIX  Join  Oma Zoë", *second_turn)
    assert game.player(1) == before.player(1)
    assert game.player(3) == Played(header).player(2) | {"name": "Oma Zoë"}
    assert game.turn == 3


@pytest.mark.parametrize("name", ["Team: Red", "Papa # us", "ÉMILE", "2"])
def test_the_name_comes_back_from_an_export(name):
    match = read(f"{ANY}\nfix join {name}").match()
    assert read(format_record(match.header, match.entries)).match().players == ("Mia", "Leo", name)


def test_nobody_joins_twice_or_a_full_table():
    assert Played(TURBO, "fix join Ana").refusal("fix join MIA") == CommonRule.JOIN
    assert Played(TURBO, "fix join Ana").refusal("fix join ana") == CommonRule.JOIN
    assert Played(TURBO, "fix join Ana", "fix join Sam").refusal("fix join Oma") == CommonRule.NO_SEAT_LEFT


@pytest.mark.parametrize(("words", "cause"), [("Mia, Sam", "comma"), ("x" * 25, "longer"), ("", "NAME")])
def test_a_bad_name_is_refused_by_its_cause(words, cause):
    with pytest.raises(RecordError, match=cause):
        Played(ANY, f"fix join {words}")


def test_nobody_joins_sonic():
    match = read("game: sonic-super-team\nplayers: Mia, Leo, Ana\nteams: blue, red, black").match()
    assert not match.has_room
    assert not find_game("sonic-super-team").takes_latecomers


def test_undo_and_rewind_take_the_latecomer_away():
    match = read(f"{KOALA}\nfix join Oma").match()
    assert "Oma has not joined yet" in to_move_back(match, 0)
    match.undo()
    assert (match.players, match.has_room) == (("Mia", "Leo"), True)


def test_the_box_shows_a_latecomer_and_seats_them_in_the_rematch(box):
    box.begin(f"{ANY}\nfix join Oma\nnext\nnext")
    assert box.session.names.fill(box.screen.title) == "Oma"
    assert box.panel_shows_the_screen()
    box.session.rematch()
    assert box.match.header.players == ("Mia", "Leo", "Oma")
