"""Games from other packages, found through real metadata on Python's path."""

import os
import pty
import select
import subprocess
import sys
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from companion.games import FOLDERS, all_games, find_game, game_names, guess_game, known_game, load_faults
from companion.icons import icons
from companion.messages import CATALOGUES
from companion.screens.type import MEDIUM, has_letter, line_image
from companion.testing import rig
from companion.vocabulary.refusals import BadHeader

OWN = ["turbo-team", "koala-kart", "sonic-super-team", "any-game", "yahtzee", "snakes-and-ladders"]
GERMAN = "locale/de/LC_MESSAGES/companion.mo"
COMMAND = [sys.executable, "-m", "companion"]
RECORD = "game: farm\nplayers: Mia, Leo\nhops: 7\n"


def variant(name="farm", faces=("snout", "curly-tail")):
    """Turbo Team by another name, with dice that show only its own faces, all of which count as red."""
    return f"""
from dataclasses import replace
from companion.games import find_game
from companion.messages import _

turbo = find_game("turbo-team")

def read_dice(view, faces):
    return turbo.read_dice(view, ("red",) * len(faces)) if set(faces) <= set(GAME.faces) else ()

GAME = replace(
    turbo,
    name={name!r},
    title=_("Farm race"),
    faces={faces!r},
    demo=replace(turbo.demo, game={name!r}),
    read_dice=read_dice,
)
"""


def icon_file(*emojis):
    return " ".join(emojis) + f"\n{' '.join(['#.#'] * len(emojis))}" * 8 + "\n"


def compiled(messages):
    catalogue, file = Catalog("de", fuzzy=False), BytesIO()
    for english, german in messages.items():
        catalogue.add(english, german)
    write_mo(file, catalogue)
    return file.getvalue()


@pytest.fixture
def farm(install):
    install("farm", "farm", {"__init__.py": variant()})


@pytest.fixture
def environment(site, tmp_path):
    return {**os.environ, "PYTHONPATH": str(site), "COMPANION_DATA": str(tmp_path / "data")}


def test_they_follow_the_boxs_own_games(install, farm):
    install("acre", "acre", {"__init__.py": variant("acre")})
    assert game_names() == [game.name for game in all_games()] == [*OWN, "acre", "farm"]
    assert list(FOLDERS) == OWN
    assert known_game("farm") is find_game("farm") is guess_game("Fa")
    assert (known_game("ludo"), load_faults()) == (None, {})
    with pytest.raises(BadHeader, match=r"ludo.*acre or farm"):
        find_game("ludo")


def test_a_short_name_keeps_its_meaning(install, farm):
    for name in ("turbo-twins", "turbo", "farm-two"):
        install(name, name.replace("-", "_"), {"__init__.py": variant(name)})
    guessed = [guess_game(text).name for text in ("turbo", "t", "Turbo Twins", "farm", "farm t")]
    assert guessed == ["turbo-team", "turbo-team", "turbo-twins", "farm", "farm-two"]
    with pytest.raises(BadHeader, match="not a game"):
        guess_game("far")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"__init__.py": "1 / 0"}, r"ZeroDivisionError.*__init__\.py:1"),
        ({"__init__.py": "raise SystemExit('no\\x1b[2J')"}, "SystemExit: no[^\x1b]*$"),
        ({"__init__.py": "import no_such_thing"}, "no_such_thing"),
        ({"__init__.py": "def"}, "SyntaxError"),
        ({"__init__.py": ""}, "no attribute 'GAME'"),
        ({"__init__.py": "GAME = 3"}, "not a Game"),
        ({"__init__.py": variant("other")}, "calls itself .other."),
        ({"__init__.py": variant("bad", ("Two words",))}, "faces"),
        ({"__init__.py": variant("bad", "snout")}, "faces"),
        ({"icons.txt": "🐄\n###\n"}, "icons.txt.*8 rows"),
        ({"icons.txt": icon_file("a")}, "not an emoji"),
        ({"icons.txt": icon_file("🐄").replace("#.#", "##", 1)}, "equally long"),
        ({"icons.txt": icon_file("🐄"), GERMAN: b"cut short"}, "companion.mo is not a sound catalogue"),
        ({GERMAN: compiled({"{name} moos": "{Name} muht"})}, "has no {Name}"),
    ],
)
def test_one_that_fails_is_named_and_stops_nothing(install, farm, files, cause):
    install("bad", "bad", {"__init__.py": variant("bad")} | files)
    assert game_names() == [*OWN, "farm"]
    assert (list(load_faults()), known_game("bad")) == (["bad"], None)
    for find in (find_game, guess_game):
        with pytest.raises(BadHeader, match=f"bad.*failed to load.*{cause}"):
            find("bad")
    assert "🐄" not in icons()
    assert len(CATALOGUES.folders) == 1


def test_a_name_must_be_free_and_fit_a_record(install, farm):
    install("koala-kart", "copy_of_koala", {"__init__.py": variant("koala-kart")})
    install("farm", "second_farm", {"__init__.py": variant()})
    install("My Game", "mine", {"__init__.py": variant("My Game")})
    assert game_names() == [*OWN, "farm"]
    assert find_game("koala-kart").title == "Koala Kart"
    assert load_faults() == {
        "My Game": "no record could name it: use only a to z, digits and hyphens",
        "farm": "second_farm:GAME takes a name that another game has",
        "koala-kart": "copy_of_koala:GAME takes a name that another game has",
    }


def test_a_package_with_damaged_metadata_hides_no_other(install, farm, site):
    install("bad", "bad", {})
    (site / "bad-1.dist-info/entry_points.txt").write_text("[console_scripts]\nno equals sign\n")
    assert game_names() == [*OWN, "farm"]
    assert "damaged" in load_faults()["bad"]


def test_it_brings_icons_but_redraws_none(install):
    die, missing = icons()["🎲"], line_image("🐓", MEDIUM).tobytes()
    assert not has_letter(MEDIUM, "🐓")
    as_saved = "\ufeff" + icon_file("🐓\ufe0f", "🎲").replace("\n", "\r\n")
    install("farm", "farm", {"__init__.py": variant(), "icons.txt": as_saved})
    find_game("farm")
    assert has_letter(MEDIUM, "🐓")
    assert line_image("🐓", MEDIUM).width == 3
    assert line_image("🐓", MEDIUM).tobytes() != missing
    assert icons()["🎲"] == die


def test_it_brings_translations(install):
    install("farm", "farm", {"__init__.py": variant(), GERMAN: compiled({"Farm race": "Hofrennen"})})
    CATALOGUES.use("de")
    assert str(find_game("farm").title) == "Hofrennen"


def test_its_faces_count_on_the_reader_and_on_the_page(farm, served, client):
    served.begin(RECORD)
    served.do(lambda box: box.send("ROLL Snout"))
    assert client.post("/api/throw", line="curlytail, snout")["counted"]
    assert served.entries == ["throw red", "throw red red"]
    assert client.attempt("/api/throw", line="ROLL hoof").status == 422


def test_the_terminal_throws_its_faces(farm, environment, tmp_path):
    with rig(tmp_path / "data") as box:
        box.begin(RECORD)
    ours, theirs = pty.openpty()

    def wait_for(*any_of):
        seen = b""
        while not any(words in seen for words in any_of):
            assert select.select([ours], [], [], 30)[0], seen
            seen += os.read(ours, 65536)

    with subprocess.Popen([*COMMAND, "run"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as running:
        try:
            wait_for(b"q: quit")
            os.write(ours, b"t")
            wait_for(b"sent: ROLL snout", b"sent: ROLL curly-tail")
        finally:
            running.kill()
            os.close(ours)
            os.close(theirs)


def test_asking_for_one_of_the_boxs_own_games_loads_no_other(install):
    install("farm", "farm", {"__init__.py": variant()})
    assert known_game("koala-kart")
    assert guess_game("turbo").name == "turbo-team"
    assert "farm" not in sys.modules
    assert known_game("farm")


def test_the_commands_know_them(install, farm, companion, tmp_path):
    install("bad", "bad", {"__init__.py": "raise SystemExit"})
    (tmp_path / "record.txt").write_text(RECORD + "throw red\n")
    assert companion("replay", "record.txt").startswith("Farm race: Mia, Leo")
    report = companion("doctor", status=1)
    assert "ok    Plug-ins farm" in report
    assert "FAULT Plug-ins bad failed to load: SystemExit" in report
    assert "failed to load" in companion("demo", "bad", status=1)
