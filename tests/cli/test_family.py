"""People, history as a spreadsheet, backups, and files that are given in place of a record."""

import csv
import io
import json
import zipfile
from xml.etree import ElementTree

import pytest
from PIL import Image

from companion.games import find_game
from companion.games.tracks.named import NamedTrack
from companion.games.tracks.paper import track_svg
from companion.store import only_daemon
from tests.samples import TURBO

TRACK = 'game = "koala-kart"\nsquares = "start plain*19"\n'


@pytest.fixture
def played(companion, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))

    def play(players, *entries):
        (tmp_path / "game.txt").write_text(TURBO.replace("Mia, Leo", players) + "\n".join(entries), encoding="utf-8")
        return companion("import", "game.txt")

    return play


def test_people_are_added_listed_and_renamed_in_old_games_too(companion, played):
    assert "Nobody is in" in companion("player", "list")
    assert companion("player", "add", "Zoë", "ZOË") == "Added 🦁 Zoë.\n🦁 Zoë is here already.\n"
    played("Mai, Leo", "fix winner 1")
    played("Leo, mia", "fix winner 2")
    assert companion("player", "rename", "MIA", "Mia") == "MIA is now called Mia.\n"
    assert companion("player", "rename", "mai", "Mia") == "mai and Mia are now one person.\n"
    assert "Mia\n     Turbo Team: 2 games, 2 wins, best score 0\n" in companion("player", "list")
    assert "players: Mia, Leo" in companion("export", 1)
    assert "have played in the same game" in companion("player", "rename", "Mia", "Leo", status=1)
    assert "Nobody is called Oma" in companion("player", "rename", "Oma", "Opa", status=1)


def test_the_spreadsheet_has_a_row_for_each_player_of_each_game(companion, played):
    played("Mia, Leo", "fix lane 2 red 7", "fix join Zoë", "fix winner 2")
    played("Mia, Leo")
    rows = list(csv.DictReader(io.StringIO(companion("history", "--csv"))))
    assert [(row["id"], row["player"], row["score"], row["won"], row["finished"]) for row in rows] == [
        ("1", "Mia", "0", "0", "1"),
        ("1", "Leo", "1", "1", "1"),
        ("1", "Zoë", "0", "0", "1"),
        ("2", "Mia", "0", "0", "0"),
        ("2", "Leo", "0", "0", "0"),
    ]
    assert "Mia 0, Leo 1, Zoë 0" in companion("history")
    assert "not both" in companion("history", "--csv", "--json", status=2)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(A1)", "a;=1+1;", 'a;"=1+1";', "＝1"])
def test_a_name_never_becomes_a_formula(companion, played, name):
    played(f"{name}, Leo")
    text = companion("history", "--csv")
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@＝")) for cell in cells)
    assert next(csv.DictReader(io.StringIO(text)))["player"].replace("'", "") == name


def test_a_backup_is_made_while_the_box_runs_and_restored_elsewhere(companion, played, tmp_path):
    played("Mia, Leo", "fix winner 1")
    played("Mia, Zoë", "throw red")
    with only_daemon(tmp_path / "data"):
        assert companion("backup", "all.zip") == "Backed up 2 games to all.zip.\n"
        assert "phone page" in companion("restore", "all.zip", status=1)
    assert "Added 2 games and 3 people" in companion("restore", "all.zip", "--data", "new")
    assert "already" in companion("restore", "all.zip", "--data", "new")
    for command in (["history", "--json"], ["history", "--csv"], ["export"], ["player", "list"]):
        assert companion(*command, "--data", "new") == companion(*command)


def test_a_slip_of_the_hand_with_a_backup_changes_nothing(companion, played, tmp_path):
    assert "no data folder" in companion("backup", "all.zip", status=1)
    played("Mia, Leo")
    for taken in ("game.txt", "data/companion.db", "data", "."):
        assert "is no backup" in companion("backup", taken, status=1)
    assert "cannot be written" in companion("backup", "nowhere/all.zip", status=1)
    assert "not a Tabletop Companion backup" in companion("restore", "game.txt", "--data", "new", status=1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "game.txt"]
    companion("backup", "all.zip")
    assert "not a game record" in companion("import", "all.zip", status=1)


def photo():
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, "JPEG")
    return file.getvalue() + bytes(2 * 10**6)


def workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return file.getvalue()


OTHER_FILES = {
    "a picture": photo()[:100_000],
    "a track": TRACK.encode(),
    "a workbook": workbook(),
    "a spreadsheet": "Date;Game;Winner\r\n2026-03-01 19:00;Catan;Zoë\r\n".encode("utf-16"),
    "an export from another app": json.dumps({"game": "Catan", "players": ["Mia"]}, indent=2).encode(),
}


@pytest.mark.parametrize("kind", OTHER_FILES)
def test_another_kind_of_file_gets_one_plain_message(companion, tmp_path, kind):
    (tmp_path / "file").write_bytes(OTHER_FILES[kind])
    for command in (["import", "file", "--data", "data"], ["replay", "file"]):
        assert "This is not a game record, which needs a line" in companion(*command, status=1)


def test_a_comment_after_a_name_stays_in_the_name_with_a_warning(companion, played):
    assert 'A player is called "Papa # us". A comment needs a line of its own.' in played("Zoë, Papa # us")
    assert json.loads(companion("history", "--json"))["players"] == ["Zoë", "Papa # us"]
    assert "comment" in companion("replay", "game.txt")
    assert "comment" not in played("Team #1, Team #2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("version = 0x" + "f" * 3000, "reads version 1"),
        ("version = 0x" + "f" * 6000, "far too long"),
        (r'name = "Ours\uFFFF"', "cannot be shown"),
    ],
    ids=["long", "longer", "name"],
)
def test_an_odd_track_file_gets_a_message(companion, tmp_path, line, cause):
    (tmp_path / "odd.toml").write_text(TRACK + line)
    assert cause in companion("track", "print", "odd.toml", status=1)


def test_a_track_that_was_stored_with_such_a_name_still_prints():
    game = find_game("koala-kart")
    svg = track_svg(NamedTrack(game, "Ours\uffff", game.tracks.practice))
    assert "Ours" in "".join(ElementTree.fromstring(svg).itertext())


def test_a_draw_is_a_result_of_its_own_and_a_win_for_nobody(companion, tmp_path):
    for number, entry in enumerate(("draw", "lose")):
        (tmp_path / f"{number}.txt").write_text(f"game: any-game\nplayers: Ann, Ben\nscoring: none\n{entry}")
        companion("import", f"{number}.txt")
    assert [line.split("; ")[2] for line in companion("history").splitlines()] == ["A draw", "Nobody wins"]
    rows = csv.DictReader(io.StringIO(companion("history", "--csv")))
    assert [row["finished"] + row["won"] + row["draw"] for row in rows] == ["101", "101", "100", "100"]
    assert companion("player", "list").count("2 games, 0 wins") == 2


def test_the_people_in_the_settings_are_listed_as_on_the_box(companion, tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text('players = ["Mia", "Leo"]\n')
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "settings.toml"))
    assert [line.split()[1] for line in companion("player", "list").splitlines()] == ["Leo", "Mia"]
    (tmp_path / "settings.toml").write_text('players = ["Mia", "Leo"]\nplayer = 1\n')
    assert "people in the settings are left out" in (said := companion("player", "list"))
    assert 'did you mean "players"' in said
