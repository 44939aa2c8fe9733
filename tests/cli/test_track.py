from pathlib import Path
from xml.etree import ElementTree

import pytest

from companion.testing import rig

SQUARES = "start plain*3 surprise plain*4 turbo plain*4 backwards plain"
FOREST = f'game = "koala-kart"\nname = "Forêt"\nsquares = "{SQUARES}"\nbridges = "2-9"\n'


def written(content):
    Path("forest.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return "forest.toml"


def test_a_track_is_added_listed_shown_exported_and_removed(companion):
    companion("track", "add", written(FOREST))
    assert "Koala Kart: Forêt (16 squares, 1 bridge)" in companion("track", "list")
    shown = companion("track", "show", "forêt")
    assert "   2  plain         2 past start; bridge to 9" in shown
    companion("track", "export", "Forêt", "-o", "copy.toml")
    companion("track", "remove", "Forêt")
    assert "Forêt" not in companion("track", "list")
    assert companion("track", "show", "copy.toml") == shown


def test_a_track_added_while_the_box_runs_is_on_offer_at_once(companion, tmp_path):
    with rig(tmp_path / "data") as box:
        box.pick("koala-kart", "Joyjoy", "Lisa", "thats-all")
        companion("track", "add", written(FOREST))
        assert box.pick("track", "Forêt", "start").match.header.settings == {"track": SQUARES, "bridges": "2-9"}


def test_another_track_of_the_same_name_is_replaced_only_when_asked(companion):
    companion("track", "add", written(FOREST))
    assert "--replace" in companion("track", "add", written(FOREST.replace("turbo", "plain")), status=1)
    companion("track", "add", "forest.toml", "--replace")
    assert "turbo" not in companion("track", "export", "Forêt")


def test_the_practice_tracks_say_whose_they_are_and_stay(companion):
    assert companion("track", "list").count("our own design, not a published board") == 2
    assert "--game koala-kart or sonic-super-team" in companion("track", "show", "practice", status=1)
    assert "Our own design" in companion("track", "print", "practice", "--game", "sonic")
    assert "built-in" in companion("track", "remove", "practice", "--game", "koala", status=1)


@pytest.mark.parametrize(
    "saved",
    [
        FOREST.replace("\n", "\r\n").encode("utf-8-sig"),
        FOREST.encode("utf-16"),
        FOREST.encode("cp1252"),
        FOREST.upper().replace("FORÊT", "Forêt"),
        FOREST.replace(SQUARES, SQUARES.replace(" ", ", ")),
        FOREST.replace(SQUARES, SQUARES.replace(" ", ",\r\n  ")),
        FOREST.replace(SQUARES, '""\n' + SQUARES.replace(" ", "\n") + '\n""'),
        FOREST.replace(f'"{SQUARES}"', str(SQUARES.split())).replace('"2-9"', '["2 - 9"]'),
        FOREST.replace("*", " * ").replace("koala-kart", "Koala Kart").replace("squares", "track"),
    ],
)
def test_a_track_reads_the_same_however_it_was_typed(companion, saved):
    assert companion("track", "export", written(saved)) == companion("track", "export", written(FOREST))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turbo", "trubo", 'square 9 is "trubo": expected plain, '),
        ("start ", "", 'square 0 must be "start", not "plain"'),
        ("turbo", "start", 'square 9 is a second "start"'),
        ("2-9", "2-16", "bridge 2-16 is off the board: the last square is 15"),
        ("2-9", "9-2", "from a lower square to a higher one"),
        ("2-9", "2", '"2" is not a bridge'),
        ("plain*3", "plain", "too short: it ends at square 13"),
        ("plain*3", "plain*999999999", "at square 1 goes past the limit of 500 squares"),
        ("plain*3", "plain*0", 'square 1 is "plain*0"'),
        (
            f'"koala-kart"\nname = "Forêt"\nsquares = "{SQUARES}"\nbridges = "2-9"',
            '"sonic"\nsquares = "start plain loop"',
            "square 2",
        ),
        (FOREST, 'game = "sonic"\nsquares = "start"', "too short: it ends at square 0, and needs 8"),
        (FOREST, "game: koala-kart\nplayers: A, B", "use `companion import`"),
        ("koala-kart", "turbo-team", "Turbo Team has no tracks"),
        ("squares", "sqares", 'did you mean "squares"?'),
        ("Forêt", "F" * 25, "limit of 24 characters"),
        ('"2-9"', "2-9", "line 4"),
        ("game", "version = 2\ngame", "reads version 1"),
    ],
)
def test_a_track_that_cannot_be_played_is_refused_with_the_square_and_the_reason(companion, old, new, message):
    said = companion("track", "add", written(FOREST.replace(old, new)), status=1)
    assert "forest.toml: " in said
    assert message in said
    assert not Path("data").exists()


@pytest.mark.parametrize("plain", [3, 40, 487])
def test_the_print_has_every_square_on_the_page_and_a_name_stays_text(companion, plain):
    text = FOREST.replace("Forêt", "<script>&").replace("plain*3", f"plain*{plain}")
    drawing = ElementTree.fromstring(companion("track", "print", written(text)))
    assert drawing.find("{*}text").text == "Koala Kart: <script>&"
    board = drawing.find("{*}g")
    squares = board.findall("{*}g")
    assert [square.find("{*}text").text for square in squares[:-1]] == [str(at) for at in range(plain + 13)]
    scale = float(board.get("transform").split("scale(")[1].rstrip(")"))
    assert float(squares[-1].get("transform").split()[1].rstrip(")")) * scale + 34 < 279


def test_a_print_never_overwrites_the_track_file(companion):
    assert ".svg" in companion("track", "print", written(FOREST), "-o", "forest.toml", status=1)
    assert Path("forest.toml").read_text(encoding="utf-8") == FOREST
