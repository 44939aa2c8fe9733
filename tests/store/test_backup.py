import io
import json
import struct
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.store import Store, StoreError
from companion.store.backup import Backup, BackupError, write_backup
from companion.store.durable.packed import head_line, read_head
from companion.store.restore import Restore
from companion.testing import disk_full
from tests.samples import TURBO
from tests.store.games import do_upkeep, everything, read_everything, records, turbo, version_1, whole_game, won


@pytest.fixture
def backup(tmp_path):
    with Store(tmp_path / "first", writes=True, repairs=True) as store:
        undone = turbo("throw red", "stop")
        undone.undo()
        for match, series in [(whole_game(), None), (turbo(), None), (won("Mai, Leo", 1), 1), (undone, None)]:
            saved = store.add(match, series)
        store.update(saved._replace(draft=("blue",)), undone)
        store.put_on_the_table(saved.id)
        store.erase(2)
        store.erase(store.add(turbo()).id)
        store.roster.rename("Mai", "Mia")
        store.put("pref", "brightness", "low")
        store.put("phone", "a secret token", 1)
        store.flush_or_fail()
        assert write_backup(store, tmp_path / "backup.zip") == 3
    return tmp_path / "backup.zip"


def restore(store, backup):
    return Restore(store, Backup(backup)).finish()


def rezipped(backup, changes):
    made = io.BytesIO()
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(made, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, content)
    return made.getvalue()


def member(backup, name):
    with zipfile.ZipFile(backup) as archive:
        return archive.read(name)


def test_an_empty_folder_gets_the_same_history_ids_and_all_but_no_phone(tmp_path, store, backup):
    assert restore(store, backup).games == 3
    expected = read_everything(tmp_path / "first")
    assert read_everything(tmp_path / "data") == expected | {"kept": [{"brightness": "low"}, {}, {}]}
    assert b"secret" not in member(backup, "kept.txt")
    assert store.add(turbo()).id == 6


def test_a_used_folder_loses_nothing_and_twice_is_the_same_as_once(store, backup):
    own = store.add(won("mia, Bo", 1))
    store.put_on_the_table(own.id)
    store.put("pref", "brightness", "high")
    restore(store, backup)
    once = everything(store)
    assert restore(store, backup).in_words() == ["Nothing was added.", "Mia is called mia here."]
    assert everything(store) == once
    assert [(game.id, game.series) for game in store.games()] == [(4, 4), (3, 2), (2, 2), (1, 1)]
    assert (store.on_the_table(), store.get("pref", "brightness")) == (own, "high")
    assert [person.name for person in store.roster.all()] == ["mia", "Bo", "Leo", "Zoë"]


def test_version_1_is_backed_up_as_it_is(tmp_path, store):
    with Store(version_1(tmp_path / "old")) as old:
        write_backup(old, tmp_path / "backup.zip")
        expected = everything(old)
    restore(store, tmp_path / "backup.zip")
    do_upkeep(store)
    assert everything(store) | {"kept": None} == expected | {"kept": None}


def test_a_restore_that_the_disk_stops_can_be_made_again(tmp_path, store, backup):
    with disk_full(), pytest.raises(StoreError, match="cannot be saved"):
        restore(store, backup)
    restore(store, backup)
    assert records(tmp_path / "data") == records(tmp_path / "first")


def test_both_work_while_the_box_is_played(box, backup, monkeypatch):
    monkeypatch.setattr("companion.store.restore.STEP_SECONDS", 0.0002)
    restoring = Restore(box.begin(TURBO).store, Backup(backup))
    while restoring.step():
        box.pick("red").press("b")
    assert (box.wait(2).session.prefs.brightness, box.session.table.saved.id, box.desk.pages.top) == ("low", 1, None)
    open_store, made = box.store.for_worker(), backup.with_name("made.zip")

    def back_up():
        with open_store() as store:
            return write_backup(store, made), store.rescues

    with ThreadPoolExecutor(1) as worker:
        job = worker.submit(back_up)
        while not job.done():
            box.pick("red").press("b")
    assert (job.result(), Backup(made).size) == ((4, 0), 4)


def test_a_backup_that_cannot_be_written_leaves_the_one_before(tmp_path, store, backup):
    before = backup.read_bytes()
    with disk_full(), pytest.raises(BackupError, match="cannot be written"):
        write_backup(store, backup, replace=True)
    assert (backup.read_bytes(), list(tmp_path.glob(".*"))) == (before, [])


def too_large(backup):
    raw = bytearray(backup.read_bytes())
    struct.pack_into("<I", raw, raw.index(b"PK\1\2") + 24, 501 * 10**6)
    return raw


def about(**changes):
    return lambda path: rezipped(path, {"backup.json": json.dumps(json.loads(member(path, "backup.json")) | changes)})


def first_head(**changes):
    def changed(path):
        head, rest = member(path, "games.txt").split(b"\n", 1)
        return rezipped(path, {"games.txt": head_line(read_head(head + b"\n")._replace(**changes)) + rest})

    return changed


BAD = {
    "cut short": (lambda path: path.read_bytes()[:-30], "cut short"),
    "empty": (lambda path: b"", "not a Tabletop Companion backup"),
    "a record": (lambda path: TURBO.encode(), "not a Tabletop Companion backup"),
    "another zip": (lambda path: rezipped(path, {"backup.json": "hello"}), "not a Tabletop Companion backup"),
    "newer": (about(version=3), "newer"),
    "a path upwards": (lambda path: rezipped(path, {"a/../../x": ""}), "leaves the folder"),
    "a path from the root": (lambda path: rezipped(path, {"/x": ""}), "leaves the folder"),
    "a path for Windows": (lambda path: rezipped(path, {"..\\x": ""}), "leaves the folder"),
    "too large": (too_large, "500 MB"),
    "a changed byte": (lambda path: path.read_bytes()[:200] + b"??" + path.read_bytes()[202:], "damaged"),
    "a game missing": (about(games=4), "damaged"),
    "an endless gap": (about(**{"last-game": 2**30}), "damaged"),
    "a winner with no seat": (first_head(winners=(9,)), "damaged"),
    "a score that is text": (first_head(scores=("many", 1, 2)), "damaged"),
    "a name that is none": (first_head(players=("a,b", "Leo", "Zoë")), "damaged"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_backup_is_refused_by_its_cause_before_any_store_is_touched(backup, kind):
    make, cause = BAD[kind]
    backup.write_bytes(make(backup))
    for source in (backup, io.BytesIO(backup.read_bytes())):
        with pytest.raises(BackupError, match=cause):
            Backup(source)


def test_a_missing_file_is_named_as_such(tmp_path):
    with pytest.raises(BackupError, match="No such file"):
        Backup(tmp_path / "nothing.zip")


def test_a_backup_that_was_made_private_stays_private(store, tmp_path):
    write_backup(store, path := tmp_path / "family.zip")
    path.chmod(0o600)
    write_backup(store, path)
    assert path.stat().st_mode & 0o777 == 0o600
