from dataclasses import replace

import pytest

from companion.errors import CompanionError
from companion.games import find_game
from companion.session import Session, open_session
from companion.store import Imported
from companion.store.person import PICTURES
from companion.system.config import Settings
from tests.samples import TURBO
from tests.store.games import turbo, won


def names(store):
    return [person.name for person in store.roster.all()]


def wins(store):
    return [(person.name, count) for person, count in store.history.wins()]


def test_names_that_differ_only_in_case_are_one_person(store):
    store.add(won("Mia, Zoë", 1))
    second = store.add(won("ZOE\N{COMBINING DIAERESIS}, mia", 2))
    assert (names(store), second.header.players, wins(store)) == (["Mia", "Zoë"], ("Zoë", "Mia"), [("Mia", 2)])


def test_a_rename_reaches_old_games_and_can_change_only_the_case(store):
    store.add(won("Mai, leo", 1))
    store.flush()
    store.roster.rename("mai", " Mia ")
    store.roster.rename("leo", "Leo")
    assert (store.game(1).header.players, wins(store)) == (("Mia", "Leo"), [("Mia", 1)])
    assert store.add(won("Mai, Mia", 1)).header.players == ("Mai", "Mia")


def test_a_rename_reaches_the_latecomer_of_an_imported_record(store):
    match = turbo("fix join Mai")
    store.add(match, imported=Imported.of(match, ""))
    store.roster.rename("Mai", "Zoë")
    assert store.entries(store.game(1)) == ["fix join Zoë"]


def test_a_rename_reaches_a_latecomer(store):
    session = Session(store, Settings())
    session.begin(turbo())
    session.enter(["fix join Mai"], "test")
    store.flush()
    store.roster.rename("Mai", "Zoë")
    assert session.take_in_changes()
    assert list(session.table.match.entries) == store.entries(store.game(1)) == ["fix join Zoë"]
    assert [person.name for person in store.history.game(1).people] == ["Mia", "Leo", "Zoë"]
    session.rewind(0)
    assert len(store.history.game(1).people) == 2
    with pytest.raises(CompanionError, match="same game"):
        store.roster.rename("Zoë", "Leo")


@pytest.mark.parametrize("saved", [False, True])
def test_a_rename_onto_another_name_merges_the_two_unless_they_shared_a_game(store, saved):
    store.add(won("Mai, Leo", 1))
    store.add(won("Mia, Zoë", 1))
    if saved:
        store.flush()
    store.roster.rename("Mai", "mia")
    assert (names(store), wins(store)) == (["Leo", "Mia", "Zoë"], [("Mia", 2)])
    with pytest.raises(CompanionError, match="Leo and Mia have played in the same game"):
        store.roster.rename("Leo", "Mia")
    store.erase(1)
    assert store.roster.rename("Leo", "Mia").name == "Mia"


@pytest.mark.parametrize(
    ("old", "new", "said"), [("Bo", "Al", "Nobody"), ("Mia", " ", "empty"), ("Mia", "a,b", "comma")]
)
def test_a_bad_rename_is_refused(store, old, new, said):
    store.roster.add("Mia")
    with pytest.raises(CompanionError, match=said):
        store.roster.rename(old, new)
    assert names(store) == ["Mia"]


def test_each_gets_a_picture_of_their_own_and_can_be_hidden_and_brought_back(store):
    assert {store.roster.add(f"Child {number}").picture for number in range(len(PICTURES))} == set(PICTURES)
    assert store.roster.set_picture("child 0", PICTURES[5]).picture == PICTURES[5]
    with pytest.raises(CompanionError, match="no such picture"):
        store.roster.set_picture("child 0", "<b>")
    assert store.roster.hide("child 0").hidden
    assert not store.roster.add("CHILD 0").hidden
    assert len(names(store)) == len(PICTURES)


def test_a_latecomer_who_wins_is_in_the_lists_and_keeps_the_win_in_a_rematch(box):
    box.begin(TURBO + "fix join Zoë\nfix winner 3").pick("play-again", "Mia")
    assert box.session.table.championship() == (0, 0, 1)
    assert box.store.history.game(1).describe()["players"] == ["Mia", "Leo", "Zoë"]
    assert box.menu("saved-games").labels[1].endswith("🏆 Zoë")


def test_a_command_renames_someone_while_the_box_runs(box, tmp_path):
    game = find_game("turbo-team")
    box.box.perform(lambda desk: desk.session.start(game, replace(game.demo, players=("Mai", "Leo"))), "test")
    assert "Mai" in box.wait(0).text
    with open_session(tmp_path / "data", writes=True) as session:
        session.store.roster.rename("Mai", "Mia")
    assert "Mia" in box.wait(2).text
    assert box.panel_shows_the_screen()
    assert box.session.prefs.line_up(game) == ("Mia", "Leo")
    box.pick("red").restart()
    assert (box.match.header.players, names(box.store), box.desk.pages.top) == (("Mia", "Leo"), ["Mia", "Leo"], None)


def test_a_rename_between_two_presses_is_not_undone_by_the_second(box, tmp_path):
    box.begin(TURBO).pick("red")
    with open_session(tmp_path / "data", writes=True) as session:
        session.store.roster.rename("Mia", "Maja")
    assert box.pick("blue").match.header.players == ("Maja", "Leo")
    assert (names(box.restart().store), box.store.rescues) == (["Maja", "Leo"], 0)


def test_the_panel_shows_the_picture_that_a_person_has_chosen(box):
    box.begin(TURBO)
    box.box.perform(lambda desk: desk.session.store.roster.set_picture("Leo", "🐙"), "test")
    assert box.screen.pictures[1] == "🐙"


def test_finding_someone_looks_at_nobody_else(store, monkeypatch):
    names = [f"Guest {number}" for number in range(200)]
    compared = []
    monkeypatch.setattr("companion.store.roster.folded", lambda name: compared.append(name) or name.casefold())
    people = [store.roster.add(name) for name in names]
    assert [store.roster.find(name.upper()) for name in names] == people
    assert store.roster.pictures(names) == [person.picture for person in people]
    assert len(compared) < 10 * len(names)
