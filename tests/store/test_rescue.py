import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from companion.store import Store, StoreError, pages, rescue
from tests.store.games import PAGE, fill, overwrite, records, sql, turbo, whole_game


def stored_rows(path):
    with closing(sqlite3.connect(path)) as database:
        return {row for table in ("games", "actions", "kept") for row in database.execute(f"SELECT * FROM {table}")}


def read_and_repair(folder):
    with Store(folder, writes=True, repairs=True) as store:
        for game in store.games():
            store.entries(game)
        store.all_of("pref")
        store.on_the_table()
        store.add(turbo("throw red"))
        store.flush_or_fail()


def test_scanning_the_pages_finds_just_the_rows_that_sqlite_does(tmp_path):
    """With rows of every length round the limits of a page, rewritten and erased ones, and some only in the log."""
    path = fill(tmp_path, [whole_game()] * 12 + [turbo()] * 60)
    random = Random(0)
    with Store(tmp_path, writes=True) as store:
        for size in [*range(985, 1005), *range(4040, 4100, 3), 5000, 70_000]:
            store.put("pref", str(size), "x" * size)
            store.put("pref", str(random.randrange(985, 1005)), random.choice([None, "é" * 700]))
            store.update(store.add(turbo())._replace(draft=("y" * (size - 115),)), turbo())
            store.erase(random.randrange(1, 72))
            store.flush_or_fail()
        shutil.copytree(tmp_path, tmp_path / "copy")
    scanned = list(pages.scan(tmp_path / "copy" / path.name))
    assert len(scanned) == len(set(scanned))
    assert set(scanned) == stored_rows(path)


@pytest.mark.parametrize("page", [1, 2, 4])
def test_a_page_that_only_points_to_others_costs_no_game(tmp_path, page):
    """The first page leads to the tables, the second to the games and the fourth to what is kept."""
    path = fill(tmp_path, [turbo("throw red")] * 80)
    before = records(tmp_path)
    overwrite(path, (page - 1) * PAGE, b"\xaa" * PAGE)
    read_and_repair(tmp_path)
    assert records(tmp_path) == before | {81: ["throw red"]}
    assert (tmp_path / "damaged-1.db").exists()


@pytest.mark.parametrize("seed", range(30))
def test_after_any_damage_the_store_opens_and_saves(tmp_path, seed):
    random = Random(seed)
    path = fill(tmp_path, [whole_game()] * 3)
    for _ in range(random.choice([1, 3, 20])):
        # The head and the tail of a page are where its structure and its rows are.
        at = random.randrange(0, path.stat().st_size, PAGE) + random.randrange(-700, 120) % PAGE
        overwrite(path, at, random.randbytes(random.choice([1, 1, 8])))
    read_and_repair(tmp_path)
    with Store(tmp_path) as store:
        assert ["throw red"] in [store.entries(game) for game in store.games()]


def test_a_garbled_version_is_damage_and_not_a_newer_store(tmp_path):
    overwrite(fill(tmp_path, [turbo("throw blue")]), 60, b"\x7f")
    read_and_repair(tmp_path)
    assert records(tmp_path) == {1: ["throw blue"], 2: ["throw red"]}


def test_the_log_of_an_emptied_file_is_not_thrown_away(tmp_path):
    with Store(tmp_path, writes=True) as store:
        store.add(turbo("throw blue"))
        store.flush_or_fail()
        copy = shutil.copytree(tmp_path, tmp_path / "copy")
    (copy / "companion.db").write_bytes(b"")
    assert records(copy) == {1: ["throw blue"]}
    read_and_repair(copy)
    assert records(copy) == {1: ["throw blue"], 2: ["throw red"]}
    assert (copy / "damaged-1.db-wal").stat().st_size


def test_actions_after_a_lost_one_are_not_joined_to_later_play(tmp_path):
    fill(tmp_path, [turbo("throw red", "stop", "throw blue", "stop")])
    sql(tmp_path, "DELETE FROM actions WHERE number = 2")
    read_and_repair(tmp_path)
    with Store(tmp_path, writes=True) as store:
        match = turbo("throw red", "throw blue green")
        store.update(store.game(1), match, [2])
        store.flush_or_fail()
        assert store.actions(1) == match.actions


def test_only_the_holder_of_the_folder_repairs_it(tmp_path):
    path = fill(tmp_path, [turbo("throw red")])
    overwrite(path, 0, bytes(PAGE))
    damaged = path.read_bytes()
    assert records(tmp_path) == {1: ["throw red"]}
    with Store(tmp_path, writes=True) as store:
        store.put("pref", "sound", False)
        with pytest.raises(StoreError, match="starting the box will repair it"):
            store.flush_or_fail()
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("already_aside", [False, True])
def test_a_repair_that_was_cut_off_is_finished_at_the_next_start(tmp_path, already_aside):
    path = fill(tmp_path, [turbo("throw blue")])
    overwrite(path, 0, bytes(PAGE))
    damaged = path.read_bytes()
    with closing(rescue.salvage(path)) as rescued:
        rescue.write_replacement(path, rescued)
    if already_aside:
        path.rename(tmp_path / "damaged-1.db")
    assert records(tmp_path) == {1: ["throw blue"]}
    read_and_repair(tmp_path)
    assert records(tmp_path) == {1: ["throw blue"], 2: ["throw red"]}
    assert [file.read_bytes() for file in tmp_path.glob("damaged-*.db")] == [damaged]


def test_a_reader_that_finds_damage_leaves_the_writer_beside_it_its_locks(tmp_path):
    """Without them, the next program to close the file would delete the log that the writer is using."""
    path = fill(tmp_path, [turbo("throw blue")])
    sql(tmp_path, "UPDATE actions SET added = ''")
    with Store(tmp_path, writes=True):
        assert records(tmp_path) == {1: []}
        code = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA user_version'); db.close()"
        subprocess.run([sys.executable, "-c", code, path], check=True)
        assert (tmp_path / "companion.db-wal").exists()
