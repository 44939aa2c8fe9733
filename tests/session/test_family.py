"""People, championships and rematches, as the box, the page and the commands all call them."""

import pytest

from companion.errors import CompanionError
from companion.games import find_game
from companion.referee.record import parse_record
from companion.session import Session
from companion.store import Store
from companion.system.config import Settings
from companion.vocabulary.header import Header
from tests.samples import TURBO

SONIC = "game: sonic-super-team\nplayers: Mia, Leo, Zoë\nteams: blue, red, black\n"


@pytest.fixture
def session(tmp_path):
    with Store(tmp_path, writes=True) as store:
        yield Session(store, Settings(players=("Papa",)))


def begin(session, record=TURBO):
    session.begin(parse_record(record, find_game).match())


def win(session, name):
    session.enter([f"fix winner {session.names.players.index(name) + 1}"], "test")


def standing(session):
    best_of, wins, champions = session.championship()
    return best_of, {person.name: won for person, won in wins.items()}, [person.name for person in champions]


def test_whoever_starts_a_rematch_keeps_their_neighbours_colour_and_wins(session):
    begin(session, SONIC)
    win(session, "Leo")
    session.rematch(first=2)
    header = session.table.match.header
    assert (header.players, header.settings["teams"]) == (("Leo", "Zoë", "Mia"), "red, black, blue")
    assert session.table.championship() == (1, 0, 0)
    with pytest.raises(CompanionError, match="no seat 4"):
        session.rematch(first=4)


def test_a_best_of_three_names_a_champion_and_the_next_game_begins_another(session):
    begin(session)
    session.set_best_of(3)
    for name in ("Mia", "Leo"):
        win(session, name)
        assert standing(session)[2] == []
        session.rematch(first=2)
    win(session, "Leo")
    assert standing(session) == (3, {"Mia": 1, "Leo": 2}, ["Leo"])
    session.rematch()
    assert standing(session) == (3, {}, [])


def test_a_best_of_that_earlier_games_would_decide_begins_with_this_one(session):
    begin(session)
    for _game in range(2):
        win(session, "Mia")
        session.rematch()
    session.set_best_of(5)
    assert standing(session) == (5, {"Mia": 2}, [])
    session.set_best_of(3)
    win(session, "Leo")
    assert standing(session) == (3, {"Leo": 1}, [])


def test_those_who_are_added_are_offered_until_they_are_hidden_or_left_out(session):
    session.people.add("Mia")
    session.people.add("Leo")
    assert session.prefs.players == ("Mia", "Leo", "Papa")
    session.people.hide("papa")
    session.people.rename("MIA", "Maja")
    assert session.prefs.players == ("Maja", "Leo")
    begin(session)
    session.people.withdraw("Maja")
    session.people.withdraw("Leo")
    assert session.prefs.players == ()
    assert [person.name for person in session.people.listed()] == ["Leo", "Mia", "Papa"]
    assert session.people.add("leo").name == "Leo"


def start(session, *players, game="turbo-team"):
    session.start(find_game(game), Header(game, players))


def test_a_line_up_holds_people_and_not_their_names(session):
    start(session, "Sam", "Leo")
    session.people.rename("Sam", "Big Sam")
    session.people.add("Sam")
    assert session.next_game(session.table.game).line_up() == ("Big Sam", "Leo")


def erase_an_empty_rematch(session):
    session.rematch()
    session.erase()


def play_others(session):
    start(session, "Mia", "Oma")
    start(session, "Mia", "Leo", game="koala-kart")


@pytest.mark.parametrize(
    "meanwhile", [erase_an_empty_rematch, play_others, begin, lambda session: session.resume(session.store.game(1))]
)
def test_a_championship_waits_for_its_people_and_its_game(session, meanwhile):
    start(session, "Zoë", "Leo")
    start(session, "Mia", "Leo")
    win(session, "Mia")
    session.rematch()
    session.set_best_of(3)
    win(session, "Leo")
    meanwhile(session)
    start(session, "Leo", "Mia")
    assert standing(session) == (3, {"Mia": 1, "Leo": 1}, [])


def test_a_championship_keeps_its_length_when_the_game_that_set_it_is_erased(session):
    begin(session)
    win(session, "Mia")
    session.rematch()
    session.set_best_of(3)
    session.erase()
    start(session, "Mia", "Leo")
    assert standing(session) == (3, {"Mia": 1}, [])


def test_a_rename_is_a_merge_only_onto_someone_else(session):
    session.people.add("Mia")
    merged = [session.people.merges_with("Mia", new) for new in ("MIA", "Maja", "papa")]
    assert [person and person.name for person in merged] == [None, None, "Papa"]


def test_a_latecomer_is_one_of_the_known_people_or_becomes_one(session):
    begin(session)
    assert session.who_can_join()[0] == "Papa"
    session.join("PAPA", "test")
    assert "Papa" not in session.who_can_join()
    session.join("Oma", "test")
    assert session.names.players == ("Mia", "Leo", "Papa", "Oma")
    assert (session.who_can_join(), "Oma" in session.prefs.players) == (None, True)


def test_erasing_another_game_leaves_the_table_alone(session):
    begin(session)
    begin(session)
    session.erase(1)
    assert ([game.id for game in session.store.games()], session.playing) == ([2], True)
    session.erase(2)
    assert (session.store.games(), session.table) == ([], None)


def test_a_championship_that_was_left_for_a_shorter_one_does_not_return(session):
    begin(session)
    session.set_best_of(7)
    for _ in range(2):
        win(session, "Mia")
        session.rematch()
    session.set_best_of(3)
    session.set_best_of(0)
    win(session, "Leo")
    session.rematch()
    assert standing(session) == (0, {"Leo": 1}, [])
