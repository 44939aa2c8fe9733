"""No command replaces a file that it didn't make, and commands that run at once lose nothing."""

import io
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from companion.store import Store
from tests.faults.processes import ROOT
from tests.samples import TURBO

WRITERS = {
    "backup": ["backup"],
    "sheet": ["sheet", "export", "uno", "-o"],
    "track": ["track", "export", "practice", "--game", "koala", "-o"],
    "print": ["track", "print", "practice", "--game", "koala", "-o"],
    "snapshot": ["run", "--presses", "/dev/null", "--snapshot"],
}


def other_files():
    photo, photos = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (128, 64)).save(photo, "PNG")
    with zipfile.ZipFile(photos, "w") as archive:
        archive.writestr("beach.png", photo.getvalue())
    return [photo.getvalue(), photos.getvalue(), b"Buy milk\n", b'<svg xmlns="http://www.w3.org/2000/svg"/>']


@pytest.mark.parametrize("kind", WRITERS)
def test_a_command_replaces_its_own_file_and_no_other(companion, tmp_path, kind):
    companion("player", "add", "Mia")
    for name, words in WRITERS.items():
        companion(*words, name)
    others = [*other_files(), *((tmp_path / name).read_bytes() for name in WRITERS if name != kind)]
    for content in others:
        (tmp_path / "file").write_bytes(content)
        assert "is there already" in companion(*WRITERS[kind], "file", status=1)
        assert (tmp_path / "file").read_bytes() == content
    companion(*WRITERS[kind], kind)


def test_the_demo_refuses_a_photo_before_it_plays(companion, tmp_path):
    (tmp_path / "photo.png").write_bytes(other_files()[0])
    assert companion("demo", "--fast", "--snapshot", "photo.png", status=1).startswith("Error: photo.png is there")


def test_backup_typed_for_restore_leaves_the_familys_backup_alone(companion, tmp_path):
    (tmp_path / "game.txt").write_text(TURBO)
    companion("import", "game.txt")
    companion("backup", "all.zip")
    (tmp_path / "new").mkdir()
    before = (tmp_path / "all.zip").read_bytes()
    assert "never had, such as game 1 (Turbo Team" in companion("backup", "all.zip", "--data", "new", status=1)
    assert (tmp_path / "all.zip").read_bytes() == before
    assert "0 games" in companion("backup", "all.zip", "--data", "new", "--replace")
    assert "is no backup" in companion("backup", "game.txt", "--replace", status=1)


def test_the_command_names_what_was_erased_and_has_a_flag_for_it(companion):
    companion("player", "add", "Guest")
    companion("backup", "all.zip")
    assert companion("player", "remove", "guest") == "guest is removed.\n"
    assert companion("restore", "all.zip").splitlines()[2:] == [
        "  Guest",
        "To bring it back, restore again with --erased.",
    ]
    assert companion("restore", "all.zip", "--erased") == "Added 1 person.\n"


def test_commands_that_begin_a_folder_at_once_all_land(tmp_path):
    """They are held until each has loaded, so that they really do meet."""
    script = "import sys, companion.cli.player as p; print(flush=True); input(); p.add(sys.argv[1:])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    names = [f"P{number}" for number in range(4)]
    children = [subprocess.Popen([sys.executable, "-c", script, name], cwd=ROOT, text=True, **pipes) for name in names]
    for child in children:
        child.stdout.readline()
    for child in children:
        print(file=child.stdin, flush=True)
    assert [child.communicate()[0].split()[::2] for child in children] == [["Added", f"{name}."] for name in names]
    with Store(tmp_path / "data") as store:
        assert (sorted(person.name for person in store.roster.all()), store.rescues) == (names, 0)


@pytest.fixture
def imported(companion, tmp_path):
    def run(text, *flags):
        (tmp_path / "game.txt").write_text(text, "utf-8")
        said = companion("import", "game.txt", *flags)
        return "has this game already" in said, int(said.splitlines()[-1].split()[1])

    return run


def test_a_known_game_goes_on_the_table_and_a_second_copy_must_be_asked_for(companion, imported):
    imported(TURBO + "fix winner 1")
    imported(TURBO + "throw red")
    companion("player", "rename", "Mia", "Maja")
    won, unfinished = companion("export", 1), companion("export", 2)
    assert [imported(each) for each in (unfinished, TURBO + "fix winner 1", won)] == [(True, 2), (True, 1), (True, 1)]
    assert (companion("export"), "1 game, 1 win" in companion("player", "list")) == (won, True)
    assert imported(won, "--again") == (False, 3)


def test_a_longer_record_extends_its_game_and_one_that_was_typed_over_it_is_another(companion, imported):
    imported(TURBO + "throw red")
    record = companion("export")
    assert imported(record + "stop\nfix join Oma\nfix winner 3") == (True, 1)
    assert imported(record) == (True, 1)
    assert "Oma wins" in companion("history")
    assert imported(record + "fix winner 2") == (False, 2)
    assert imported(record.replace("Leo", "Bo")) == (False, 3)


def test_two_games_that_went_alike_are_two(companion, imported):
    first_line = "# Tabletop Companion record, version 1; id: {}\n"
    records = [first_line.format(digit * 16) + TURBO + "fix winner 1" for digit in "12"]
    assert list(map(imported, records)) == [(False, 1), (False, 2)]
