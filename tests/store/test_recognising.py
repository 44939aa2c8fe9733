"""A record of a game that the store has already."""

import pytest

from companion.store import Imported
from companion.testing.playing import read
from tests.samples import TURBO

NOTES = "# Tabletop Companion record, version 1; id: 5f0c2d9e8a7b6c41; started: 2026-03-01 19:38"


def parsed(record):
    match = read(record).match()
    return match, Imported.of(match, record)


def added(store, record):
    match, imported = parsed(record)
    return store.add(match, imported=imported)


@pytest.mark.parametrize("name_is_taken", [False, True])
@pytest.mark.parametrize("name", ["Leo", "Oma"])
def test_a_game_is_known_after_a_player_or_a_latecomer_was_renamed(store, name, name_is_taken):
    record = f"{NOTES}\n{TURBO}fix join Oma\nfix winner 3"
    added(store, record.replace(name, "Typo"))
    store.roster.rename("Typo", name)
    store.roster.rename(name, "Kim")
    if name_is_taken:
        store.roster.add(name)
    before = store.games(), store.roster.all()
    assert store.recognise(*parsed(record)) == store.game(1)
    assert (store.games(), store.roster.all()) == before


def test_a_longer_record_brings_its_facts_and_drops_what_was_half_entered(store):
    record = f"{NOTES}\n{TURBO}throw red"
    store.update(added(store, record)._replace(draft=("1",)), parsed(record)[0])
    longer = f"{NOTES}; ended: 2026-03-01 19:00:00; seconds: 1320; best of: 3\n{TURBO}throw red\nfix winner 2"
    game = store.recognise(*parsed(longer))
    assert (game.id, game.draft, game.ended, game.seconds) == (1, (), "2026-03-01 19:00:00", 1320)
    assert store.history.championship(1).best_of == 3
