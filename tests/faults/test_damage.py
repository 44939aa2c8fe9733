"""A database that is damaged, too new, or holds a game that today's rules refuse."""

import os
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.store import Store
from companion.testing import rig
from tests.depth import cases
from tests.samples import TURBO
from tests.store.games import (
    PAGE,
    as_played_once,
    fill,
    messages,
    overwrite,
    read_everything,
    records,
    sql,
    turbo,
    until_idle,
    whole_game,
)

pytestmark = pytest.mark.usefixtures("no_bugs")
PLAYED = ["throw red", "stop", "throw blue"]


def companion(folder, *arguments):
    return CliRunner().invoke(main, ["--data", str(folder), *arguments])


def garble(statement):
    return lambda path: sql(path.parent, statement)


def change_a_letter(table, where):
    return garble(f"UPDATE {table} SET line = CAST(replace(line, 'r', 's') AS BLOB) WHERE {where}")


def copy_of(folder, game):
    return folder / "copies" / "0000" / f"{game}.txt"


DAMAGE = {
    "first page": lambda path: overwrite(path, 0, b"\xde\xad" * (PAGE // 2)),
    "middle pages": lambda path: overwrite(path, 9 * PAGE, bytes(2 * PAGE)),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2 + 99),
    "cut to nothing": lambda path: os.truncate(path, 0),
    "deleted": lambda path: path.unlink(),
    "another kind of file": lambda path: path.write_text("Dear diary\n" * 999),
    "a bit that makes it newer": lambda path: overwrite(path, 63, b"\x03"),
    "a bit that makes it older": lambda path: overwrite(path, 63, b"\x00"),
    "a bit that makes it read-only": lambda path: overwrite(path, 18, b"\x03"),
    "a table gone": garble("DROP TABLE kept"),
    "a head": change_a_letter("heads", "id = 3"),
    "a head gone": garble("DELETE FROM heads WHERE id = 3"),
    "a move": change_a_letter("parts", "id = 3 << 20"),
    "moves gone": garble("DELETE FROM parts WHERE id = (3 << 20) + 1"),
    "a person": change_a_letter("kept", "name LIKE '%person%'"),
    "a game gone from a list": garble("DELETE FROM tags WHERE name = 'all' AND item = 3"),
    "a total": garble("UPDATE tags SET games = games + 1 WHERE name = 'wins'"),
}


@pytest.mark.parametrize(
    "kind", cases(DAMAGE, "first page", "middle pages", "deleted", "a bit that makes it newer", "a move", "a total")
)
def test_damage_changes_nothing_and_is_named_and_mended(tmp_path, kind):
    path = fill(tmp_path, [whole_game()] * 20 + [turbo(*PLAYED)])
    before = read_everything(tmp_path)
    DAMAGE[kind](path)
    assert read_everything(tmp_path) == before
    with rig(tmp_path) as box:
        said = messages(until_idle(box))
        assert ("set aside" in said, "gone" in said, box.entries) == (True, False, PLAYED)
    assert (tmp_path / "damaged-1.db").exists() == (kind != "deleted")
    # The new database must hold it all by itself.
    for folder_or_file in [tmp_path / "copies", *tmp_path.glob("damaged-*")]:
        shutil.move(folder_or_file, tmp_path / f"moved {folder_or_file.name}")
    assert read_everything(tmp_path) == before
    with rig(tmp_path) as box:
        assert (until_idle(box).desk.pages.top, box.store.rescues) == (None, 0)


@pytest.mark.parametrize(
    "spoil", [os.unlink, lambda path: overwrite(path, 900, b"?"), lambda path: os.truncate(path, 700)]
)
def test_a_bad_copy_is_written_again_with_no_fuss(tmp_path, spoil):
    fill(tmp_path, [whole_game(), turbo(*PLAYED)])
    whole = copy_of(tmp_path, 1).read_bytes()
    spoil(copy_of(tmp_path, 1))
    with rig(tmp_path) as box:
        assert until_idle(box).desk.pages.top is None
    assert copy_of(tmp_path, 1).read_bytes() == whole


def test_two_damaged_versions_of_a_game_make_a_whole_one(tmp_path):
    path = fill(tmp_path, [whole_game(), turbo(*PLAYED)])
    before = records(tmp_path)
    change_a_letter("parts", "id = (1 << 20) + 1")(path)
    overwrite(copy_of(tmp_path, 1), 900, b"?")
    with rig(tmp_path) as box:
        assert "gone" not in messages(until_idle(box))
    assert records(tmp_path) == before


def test_an_erased_game_does_not_come_back_from_a_file_that_was_set_aside(tmp_path):
    overwrite(fill(tmp_path, [whole_game(), turbo(*PLAYED)]), 63, b"\x03")
    with Store(tmp_path, writes=True, repairs=True) as store:
        store.erase(1)
        store.flush_or_fail()
    (tmp_path / "companion.db").unlink()
    with rig(tmp_path) as box:
        assert "gone" not in messages(until_idle(box))
    assert records(tmp_path) == {2: PLAYED}


def test_one_early_bit_of_the_log_costs_no_game(tmp_path):
    with rig(tmp_path / "before") as box:
        for seat in (1, 2, 1):
            box.begin(f"{TURBO}fix winner {seat}")
        folder = shutil.copytree(tmp_path / "before", tmp_path / "after")
    overwrite(folder / "companion.db-wal", 100, b"\x55")
    with rig(folder) as box:
        assert "set aside" in messages(until_idle(box))
    assert read_everything(folder) == read_everything(tmp_path / "before")


def delete_the_database(folder):
    for file in folder.glob("companion.db*"):
        file.unlink()


@pytest.mark.parametrize(
    ("lose", "left", "said"),
    [
        (delete_the_database, [1, 2, 3], "set aside"),
        (lambda folder: (folder / "companion.db-wal").unlink(), [1, 2, 3], "set aside"),
        (lambda folder: os.truncate(folder / "companion.db", 0), [1, 2, 3], "set aside"),
        (shutil.rmtree, [3], "2 games are gone"),
    ],
)
def test_when_files_vanish_in_mid_game_it_is_saved_again_and_the_loss_is_named(tmp_path, lose, left, said):
    folder = fill(tmp_path / "data", [whole_game(), whole_game(), turbo(*PLAYED)]).parent
    with rig(folder) as box:
        lose(folder)
        box.pick("red")
        assert said in messages(until_idle(box))
        box.pick("green")
    found = records(folder)
    assert (sorted(found), found[3]) == (left, [*PLAYED, "throw green red"])


def test_copies_that_are_deleted_in_mid_game_are_made_again(tmp_path):
    fill(tmp_path, [whole_game(), turbo(*PLAYED)])
    with rig(tmp_path) as box:
        until_idle(box)
        shutil.rmtree(tmp_path / "copies")
        until_idle(box.pick("red"))
    before = read_everything(tmp_path)
    delete_the_database(tmp_path)
    assert read_everything(tmp_path) == before


def test_a_second_damaged_file_does_not_replace_the_first(tmp_path):
    path = fill(tmp_path, [turbo(*PLAYED)])
    for mark in (b"first", b"again"):
        overwrite(path, 0, mark)
        with rig(tmp_path) as box:
            assert box.entries == PLAYED
    assert [file.read_bytes()[:5] for file in sorted(tmp_path.glob("damaged-*.db"))] == [b"first", b"again"]


def test_damage_in_mid_game_loses_nothing_of_the_game_on_the_table(tmp_path):
    fill(tmp_path, [whole_game(), turbo(*PLAYED)])
    with rig(tmp_path) as box:
        box.box.perform(lambda desk: desk.session.prefs.set("brightness", "low"), "test")
        sql(tmp_path, "PRAGMA wal_checkpoint(TRUNCATE)")
        overwrite(tmp_path / "companion.db", 0, bytes(5 * PAGE))
        box.pick("red")
        assert "set aside" in messages(box)
        box.pick("green")
    with rig(tmp_path) as box:
        assert (box.entries, box.session.prefs.brightness) == ([*PLAYED, "throw green red"], "low")
    assert (tmp_path / "damaged-1.db").exists()


def test_a_game_that_has_lost_moves_from_both_versions_says_how_many_once(tmp_path):
    change_a_letter("parts", "true")(fill(tmp_path, [turbo(*PLAYED)]))
    copy_of(tmp_path, 1).unlink()
    with rig(tmp_path) as box:
        assert "last 3 moves of this game were lost" in messages(box)
        box.pick("blue")
    with rig(tmp_path) as box:
        assert (box.entries, box.desk.pages.top) == (["throw blue"], None)


def test_the_commands_read_a_damaged_file_and_leave_it_alone(tmp_path):
    path = fill(tmp_path, [turbo(*PLAYED)])
    overwrite(path, 0, bytes(PAGE))
    damaged = path.read_bytes()
    assert companion(tmp_path, "export").stdout.splitlines()[-3:] == PLAYED
    assert [companion(tmp_path, name).exit_code for name in ("status", "history")] == [0, 0]
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("command", ["run --mock --presses /dev/null", "status", "export", "history", "import RECORD"])
def test_a_newer_store_is_refused_and_left_untouched(tmp_path, command):
    path = fill(tmp_path / "data", [turbo(*PLAYED)])
    sql(path.parent, "ALTER TABLE heads ADD colour; PRAGMA user_version = 3")
    before = path.read_bytes()
    (tmp_path / "record").write_text(TURBO)
    result = companion(path.parent, *(str(tmp_path / "record") if w == "RECORD" else w for w in command.split()))
    assert result.exit_code == 1
    assert "newer Tabletop Companion" in result.output
    assert path.read_bytes() == before
    assert not list(path.parent.glob("damaged*"))


@pytest.mark.parametrize("entry", ["trophy red", "an entry of long ago"])
def test_a_game_that_no_longer_replays_stays_whole_and_opens_up_to_the_entry(tmp_path, entry):
    fill(tmp_path, [as_played_once(*PLAYED[:2], entry, "stop")])
    with rig(tmp_path) as box:
        assert f'entry 3, "{entry}"' in messages(box)
        assert box.entries == PLAYED[:2]
    for _ in range(2):
        with rig(tmp_path) as box:
            assert (box.entries, box.desk.pages.top) == (PLAYED[:2], None)
    listed = companion(tmp_path, "history").stdout.splitlines()
    assert ["4 entries" in line for line in listed] == [True, False]
    assert companion(tmp_path, "export", "1").stdout.splitlines()[-4:] == [*PLAYED[:2], entry, "stop"]


@pytest.mark.parametrize(
    ("change", "named"), [({"game": "tiddlywinks"}, "tiddlywinks"), ({"settings": {"hops": "9999"}}, "9999")]
)
def test_a_game_that_no_longer_even_starts_leaves_a_working_box(tmp_path, change, named):
    match = turbo(*PLAYED)
    match.header = replace(match.header, **change)
    fill(tmp_path, [match])
    with rig(tmp_path) as box:
        assert named in messages(box)
        assert box.screen.title == "Hello!"
    assert companion(tmp_path, "export").stdout.splitlines()[-3:] == PLAYED
