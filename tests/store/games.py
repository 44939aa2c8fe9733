"""Stores with games in them, and disks that refuse."""

import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from companion.games import find_game
from companion.referee.match import Action
from companion.referee.record import parse_record
from companion.store import Store
from companion.testing import simulate
from tests.samples import TURBO

PAGE = 4096


def turbo(*entries):
    return parse_record(TURBO + "\n".join(entries), find_game).match()


def won(players, *seats):
    match = parse_record(TURBO.replace("Mia, Leo", players) + "throw red", find_game).match()
    match.play([f"fix winner {' '.join(map(str, seats))}"])
    return match


def as_played_once(*entries):
    """A game whose entries today's rules need not accept."""
    match = turbo(*(["throw red", "stop"] * len(entries))[: len(entries)])
    match.actions = [Action(parent, "buttons", (), (entry,)) for parent, entry in enumerate(entries)]
    return match


@cache
def whole_game(seed=0):
    *_, (match, _, _) = simulate(find_game("turbo-team").demo, seed)
    return match


def fill(folder, matches):
    """The last one is left on the table."""
    folder.mkdir(exist_ok=True)
    with Store(folder, writes=True) as store:
        for match in matches:
            store.put_on_the_table(store.add(match).id)
        store.flush_or_fail()
    return folder / "companion.db"


def records(folder):
    """Every game's entries by id, as another program would find them."""
    with Store(folder) as store:
        return {game.id: store.entries(game) for game in store.games()}


def everything(store):
    """All that can be read from a store, but for the box's count of its starts."""
    games, history = list(store.history.all()), store.history
    series = sorted({game.series for game in games})
    return {
        "games": games,
        "actions": [store.actions(game.id) for game in games],
        "notes": [history.notes(game.id) for game in games],
        "lists": (store.games(), store.games(2, unfinished=True), [store.games(series=each) for each in series]),
        "table": store.on_the_table(),
        "kept": [store.all_of(kind) for kind in ("pref", "phone", "track koala-kart")],
        "people": store.roster.all(),
        "championships": [history.championship(each) for each in series],
        "wins": history.wins(),
    }


def read_everything(folder):
    with Store(folder) as store:
        return everything(store)


def do_upkeep(store):
    while store.upkeep.can_go_on:
        store.upkeep.step()


def until_idle(box):
    while box.store.upkeep.can_go_on:
        box.wait(0)
    return box


def messages(box):
    """Read and close all that is open over the game."""
    read = []
    while box.desk.pages:
        read.append(box.read_on())
        box.press("a")
    return " ".join(read)


def version_1(folder, more_games=0):
    """A store of the first release, with that many more copies of its third game."""
    folder.mkdir(exist_ok=True)
    script = (Path(__file__).parent / "version-1.sql").read_text(encoding="utf-8")
    ids = f"json_each('{json.dumps(list(range(10, 10 + more_games)))}')"
    sql(
        folder,
        f"""{script}
        INSERT INTO games SELECT value, value, started, header, cursor, draft, entries, winners
            FROM games, {ids} WHERE games.id = 3;
        INSERT INTO actions SELECT value, number, actions.parent, source, took_back, added
            FROM actions, {ids} WHERE game = 3;
        PRAGMA journal_mode = WAL;""",
    )
    return folder


def sql(folder, script):
    with closing(sqlite3.connect(folder / "companion.db")) as database:
        database.executescript(script)


def overwrite(path, at, raw):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(raw)
