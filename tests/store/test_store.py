from contextlib import nullcontext
from random import Random

import pytest

from companion.store import Store, StoreError, daemon_running, only_daemon
from companion.testing import disk_full
from tests.store.games import everything, fill, records, turbo, whole_game


def test_a_game_comes_back_with_its_undone_branches_and_its_draft(tmp_path):
    match = turbo("throw red", "stop")
    match.undo()
    match.play(["throw blue green"], source="reader")
    with Store(tmp_path, writes=True) as store:
        saved = store.update(store.add(match)._replace(draft=("red",)), match)
        store.flush_or_fail()
    with Store(tmp_path) as store:
        assert store.game(1) == saved
        assert store.actions(1) == match.actions
        assert store.entries(saved) == ["throw red", "throw blue green"]


@pytest.mark.parametrize("seed", range(5))
def test_what_waits_in_memory_reads_the_same_as_what_is_saved(tmp_path, seed):
    random = Random(seed)
    with Store(tmp_path, writes=True) as store:
        for _ in range(8):
            for _ in range(random.randint(1, 6)):
                game = store.add(random.choice([turbo("throw red"), whole_game()]), random.choice([None, 1]))
                store.put_on_the_table(game.id)
                store.put("pref", random.choice("abc"), random.choice([None, 0, False, ("Zoë",), {"a": 1}]))
                if random.random() < 0.4:
                    store.erase(random.choice(store.games()).id)
            waiting = everything(store)
            with disk_full() if random.random() < 0.3 else nullcontext():
                store.flush()
                assert everything(store) == waiting
        store.flush_or_fail()
    with Store(tmp_path) as store:
        assert everything(store) == waiting


def test_an_erased_games_id_is_never_used_again(tmp_path):
    fill(tmp_path, [turbo(), turbo("throw red")])
    with Store(tmp_path, writes=True) as store:
        store.erase(2)
        store.flush_or_fail()
        assert (store.actions(2), store.on_the_table()) == ([], None)
        assert store.add(turbo()).id == 3


@pytest.mark.parametrize("number", [0, -1, 2, 2**63, 10**30])
def test_an_id_of_no_game_finds_none(tmp_path, number):
    fill(tmp_path, [turbo()])
    with Store(tmp_path) as store:
        assert store.game(number) is None


def test_reading_a_folder_with_no_store_makes_nothing(tmp_path):
    assert records(tmp_path) == records(tmp_path / "missing") == {}
    assert list(tmp_path.iterdir()) == []


def test_a_folders_name_may_hold_anything(tmp_path):
    folder = tmp_path / "Zoë's 100%?mode=memory#games"
    assert fill(folder, [turbo("throw red")]).stat().st_size
    assert records(folder) == {1: ["throw red"]}


@pytest.mark.parametrize(("name", "value"), [("a", {1, 2}), ("\udc80", 1)])
def test_what_cannot_be_kept_is_refused_at_once_and_spoils_no_later_save(tmp_path, name, value):
    with Store(tmp_path, writes=True) as store:
        with pytest.raises((TypeError, ValueError)):
            store.put("pref", name, value)
        store.add(turbo())
        store.flush_or_fail()
    assert records(tmp_path) == {1: []}


def test_a_flush_is_all_or_nothing(tmp_path):
    fill(tmp_path, [turbo()])
    with Store(tmp_path, writes=True) as store:
        for _ in range(20):
            store.add(whole_game())
        with disk_full(20_000), pytest.raises(StoreError, match="cannot be saved"):
            store.flush_or_fail()
        assert list(records(tmp_path)) == [1]
        store.flush_or_fail()
    assert len(records(tmp_path)) == 21


def test_every_commit_is_synced_to_the_disk(tmp_path):
    """No kill can show this: only a power cut loses what the kernel has been given."""
    with Store(tmp_path, writes=True) as store:
        store.add(turbo())
        store.flush_or_fail()
        ask = store.disk.files.current.connection.execute
        settings = [ask(f"PRAGMA {name}").fetchall() for name in ("journal_mode", "synchronous")]
    assert settings == [[(b"wal",)], [(2,)]]


def test_misusing_the_store_is_not_taken_for_damage(tmp_path):
    with Store(tmp_path, writes=True, repairs=True) as store:
        pass
    with pytest.raises(StoreError, match="closed"):
        store.games()
    assert store.rescues == 0


def test_the_lock_on_a_folder_can_be_seen_and_is_given_up(tmp_path):
    with only_daemon(tmp_path):
        assert daemon_running(tmp_path)
    assert not daemon_running(tmp_path)


def test_a_file_is_refused_as_a_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="it is a file"), only_daemon(tmp_path / "file"):
        pass


@pytest.mark.parametrize("kind", ["sheet", "track koala-kart"])
def test_adding_changing_or_removing_a_track_or_a_sheet_counts_as_a_change(store, kind):
    for value in ({"name": "Hill"}, {"name": "Hill", "laps": 2}, None):
        before = store.changes
        store.put(kind, "hill", value)
        assert store.changes > before
