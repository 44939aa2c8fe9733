import multiprocessing
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count

import pytest

from companion.games.tracks.library import tracks_of
from companion.session.table import Table
from companion.store import Store, only_daemon
from companion.testing import disk_full, rig
from tests.release.checkout import PINNED
from tests.store.games import (
    do_upkeep,
    everything,
    messages,
    read_everything,
    records,
    sql,
    turbo,
    until_idle,
    version_1,
)

pytestmark = pytest.mark.usefixtures("no_bugs")


def migrate(folder):
    with Store(folder, writes=True, repairs=True) as store:
        do_upkeep(store)
        assert (store.fault, store.rescues) == (None, 0)
        return everything(store)


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def test_a_store_of_version_1_opens_whole(tmp_path):
    """Every later release must pass this, with the SQL file as it is."""
    with rig(version_1(tmp_path)) as box:
        store = box.desk.store
        assert (box.desk.table.saved.id, box.desk.table.draft, box.desk.pages) == (6, ("red",), [])
        assert box.entries == ["throw red", "stop", "throw blue", "throw green yellow"]
        assert len(box.match.branch_ends()) == 1
        assert (box.desk.prefs.brightness, box.desk.prefs.players) == ("low", ("Zoë", "Mia"))
        tables = [Table.open(store, game) for game in store.games()[::-1]]
        assert [(table.saved.id, table.game.name, table.trouble) for table in tables] == [
            (1, "turbo-team", ""),
            (2, "turbo-team", ""),
            (3, "koala-kart", ""),
            (4, "sonic-super-team", ""),
            (5, "any-game", ""),
            (6, "turbo-team", ""),
        ]
        assert [len(table.match.entries) for table in tables] == [table.saved.entries for table in tables]
        assert tables[1].championship() == (1, 1)
        assert [track.name for track in tracks_of(store, tables[2].game)] == ["Garden", "Practice"]
        box.press("left left")
        assert records(tmp_path)[6] == box.entries
        assert (len(box.entries) > 4, until_idle(box).desk.store.rescues) == (True, 0)


def test_commands_read_it_the_same_before_and_after_and_version_1_is_kept(tmp_path):
    path = version_1(tmp_path, 5) / "companion.db"
    old_bytes, old_rows, before = path.read_bytes(), rows(path), read_everything(tmp_path)
    assert (path.read_bytes(), before["games"][4].scores[:2]) == (old_bytes, (2, 1))
    assert migrate(tmp_path) == before
    assert rows(tmp_path / "version-1.db") == old_rows
    for file in tmp_path.glob("version-1.db*"):
        file.unlink()
    assert read_everything(tmp_path) == before


def migrate_until(folder, step):
    steps = count()

    def die_at_the_step(event, arguments):
        if event in ("os.rename", "os.link", "os.remove", "os.mkdir", "sqlite3.connect") and next(steps) == step:
            os._exit(9)

    sys.addaudithook(die_at_the_step)
    Store(folder, writes=True, repairs=True)


def test_it_may_be_stopped_before_each_change_to_its_files(tmp_path):
    """The release's own folder, whose last game is only in the log."""
    shutil.unpack_archive(PINNED / "data.tar.xz", tmp_path)
    before = read_everything(shutil.copytree(tmp_path / "data", tmp_path / "read"))
    for step in count():
        folder = shutil.copytree(tmp_path / "data", tmp_path / str(step))
        child = multiprocessing.get_context("fork").Process(target=migrate_until, args=[folder, step])
        child.start()
        child.join()
        assert migrate(folder) == before, step
        if child.exitcode != 9:
            break
    assert (child.exitcode, step > 6) == (0, True)


def test_on_a_full_disk_it_is_played_as_it_is_and_migrated_later(tmp_path):
    before = records(version_1(tmp_path))
    with disk_full(), rig(tmp_path) as box:
        assert (box.entries, "not saved" in box.text) == (before[6], True)
    assert records(tmp_path) == before
    migrate(tmp_path)
    assert records(tmp_path) == before


def test_a_command_migrates_it_unless_a_box_is_running_on_it(tmp_path):
    before = records(version_1(tmp_path))
    with Store(tmp_path) as store:
        store.roster.rename("Mia", "Maja")
        with only_daemon(tmp_path / ".." / tmp_path.name):
            store.flush()
        assert "the box is running" in store.fault
        with only_daemon(tmp_path):
            store.flush_or_fail()
    assert records(tmp_path) == before
    assert "Maja" in migrate(tmp_path)["games"][0].header.players


def test_a_bad_row_of_version_1_costs_only_itself_and_is_named(tmp_path):
    before = records(version_1(tmp_path))
    sql(tmp_path, "UPDATE games SET header = '{\"game' WHERE id = 3")
    with rig(tmp_path) as box:
        assert "damaged" in messages(until_idle(box))
    assert records(tmp_path) == {game: entries for game, entries in before.items() if game != 3}


def test_going_back_to_the_first_release_and_forward_again_loses_no_game(tmp_path):
    before = records(version_1(tmp_path))
    with Store(tmp_path, writes=True, repairs=True) as store:
        do_upkeep(store)
        store.add(turbo("throw blue"))
        store.roster.add("Oma")
        store.flush_or_fail()
    for file in tmp_path.glob("companion.db*"):
        file.unlink()
    shutil.copy(tmp_path / "version-1.db", tmp_path / "companion.db")
    # The first release gives the next game the same id.
    sql(
        tmp_path,
        """INSERT INTO games SELECT 7, 7, started, header, 1, draft, 1, winners FROM games WHERE id = 6;
        INSERT INTO actions VALUES (7, 1, 0, 'buttons', '', 'throw green');""",
    )
    assert "Oma" in [person.name for person in migrate(tmp_path)["people"]]
    assert records(tmp_path) == before | {7: ["throw green"], 8: ["throw blue"]}
    assert list(tmp_path.glob("earlier-*")) == []
