"""Each shipped sheet, played to its end with no correction. It must end on the last entry, with the right winner."""

import re
from itertools import islice
from pathlib import Path

import pytest

from companion.games.shelf.games import sheet_game
from companion.games.shelf.shipped import shipped_sheet, shipped_sheets
from companion.referee.match import Match
from companion.testing.playing import simulate
from companion.vocabulary.header import Header


def hands(*rows):
    return "".join("".join(f"points {seat} {n}; " for seat, n in enumerate(row, 1) if n) + "deal; " for row in rows)


def turns(*rows):
    """None only passes the turn."""
    seats = [each for row in rows for each in enumerate(row, 1)]
    return "".join(f"points {seat} {n}; " * bool(n) + "next; " for seat, n in seats)


def boxes(**rows):
    named = ((name.replace("_", " "), row) for name, row in rows.items())
    return "".join(f"box {seat} {n} {name}; " for name, row in named for seat, n in enumerate(row, 1))


NO_LAND = dict.fromkeys(("water", "grass", "swamp", "mines", "bonus"), (0, 0))
# The entries, the scores at the end, and the winners. Set-up's usual answers stand: 3 rounds, and partners opposite.
GAMES = {
    "Carcassonne": (turns((4, 12)) + "points 2 9; finish; " + boxes(unfinished=(5, 1), fields=(15, 0)), (24, 22), [1]),
    "Qwirkle": (turns((4, 12), (84, 7)) + "points 1 8; finish", (96, 19), [1]),
    "Cribbage": (turns(*[(29, 29)] * 4) + "points 1 4; points 2 5", (120, 121), [2]),
    "Memory": (turns((0, 3), (5, 2)) + "finish", (5, 5), [1, 2]),
    "Ludo": (turns((1, 0), (2, 1), (0, 2)) + "points 1 1", (4, 3), [1]),
    "Uno": (hands((320, 0, 0), (0, 499, 0), (180, 0, 0)), (500, 499, 0), [1]),
    "Hearts": (hands(*[(26, 26, 0)] * 3, (21, 0, 5), (1, 12, 13)), (100, 90, 18), [3]),
    "Skyjo": (hands((90, 50, 60), (-2, 0, 0), (14, 30, 4)), (102, 80, 64), [3]),
    "6 nimmt!": (hands((65, 10, 20), (1, 15, 4)), (66, 25, 24), [3]),
    "Flip 7": (hands((171, 100, 0), (29, 100, 50), (0, 12, 0)), (200, 212, 50), [2]),
    "Rummikub": (hands((40, -40), (-65, 65), (10, -10)), (-15, 15), [2]),
    "Mexican Train": (hands(*[(0, 9)] * 12, (120, 0)), (120, 108), [2]),
    "Skat": (hands((264, 0, 0), (0, 48, 0), (-528, 0, 0)), (-264, 48, 0), [2]),
    "Sushi Go!": (hands(*[(14, 10, 12)] * 3) + boxes(puddings=(-6, 6, 0)) + "win 2", (36, 36, 36), [2]),
    "Sjoelen": (turns((148, 90), (60, 156), (70, 33)), (278, 279), [2]),
    "Belote": (hands((252, 0), (0, 252), (182, 0), (0, 242), (82, 80)), (516, 574, 516, 574), [2, 4]),
    "Klaverjassen": (hands(*[(82, 80)] * 15, (0, 282)), (1230, 1482, 1230, 1482), [2, 4]),
    "Spades": ("count 1 9 bags; " + hands((239, 170), (-29, 200), (290, 131)), (500, 501, 500, 501), [2, 4]),
    "Wizard": ("count 2 1 bid; " + hands((20, -10, 30), (40, 20, -20), (-30, 50, 20)), (30, 60, 30), [2]),
    "Scrabble": (
        turns((74, 30), (0, 36)) + "finish; " + boxes(rack=(-4, 0), going_out=(0, 4)) + "win 1",
        (70, 70),
        [1],
    ),
    "Kingdomino": ("finish; " + boxes(wheat=(20, 9), forest=(4, 18), **NO_LAND), (24, 27), [2]),
    "Azul": (
        hands((-3, 4), (30, 20)) + "last; " + hands((9, 12)) + boxes(rows=(2, 0), columns=(0, 7), colours=(0, 0)),
        (41, 43),
        [2],
    ),
    "Regenwormen": ("next; finish; " + boxes(worms=(9, 9, 4)) + "win 2", (9, 9, 4), [2]),
    "Catan": (turns((3, 6, 1)) + "title 1 largest army; title 2 longest road; next", (7, 10, 3), [2]),
    "Ticket to Ride": (
        turns((15, 7)) + "last; " + turns((4, 10), (1,)) + boxes(tickets=(-8, 9), longest_route=(10, 0)),
        (22, 26),
        [2],
    ),
    "Farkle": (turns((9950, 3000, 0), (0, 7000, 8000), (100,)), (10_050, 10_000, 8000), [1]),
    "Darts 501": (turns((-180, -180), (-180, -180)) + "points 1 -150; points 2 -141", (141, 0), [2]),
    "Mölkky": (turns(*[(12, 10)] * 4) + "points 1 3; next; points 2 10", (25, 50), [2]),
    "Mille Bornes": (turns(*[(200, 200)] * 2, *[(100, 75)] * 5, (75, 0)) + "points 1 25", (1000, 775), [1]),
    "Monopoly": ("next; eliminate 1; next; eliminate 2", (0, 0, 0), [3]),
    "First Orchard": ("next; next; lose", (0, 0), []),
    "Codenames": ("next; win 2", (0, 0, 0, 0), [2, 4]),
    "Pictionary": ("timeout 1; next; win 3", (0, 0, 0, 0), [1, 3]),
    "Chess": ("next; next; timeout 1", (0, 0), [2]),
    "Phase 10": (hands((0, 45), (0, 20), (120, 0)) + "count 1 10 phases; finish; win 1", (120, 65), [1]),
}


@pytest.mark.parametrize("title", GAMES)
def test_it_ends_at_the_right_moment_with_the_right_winner(title):
    script, scores, winners = GAMES[title]
    game, players = sheet_game(shipped_sheet(title)), tuple("ABCD"[: len(scores)])
    match = Match(game, Header(game.name, players, game.demo.settings | sides_of_two(game, players)))
    for entry in script.removesuffix("; ").split("; "):
        assert not match.is_over
        match.play([entry])
    state = match.describe()
    assert (state["over"], state["winners"]) == (True, winners)
    assert tuple(player["score"] for player in state["players"]) == scores


@pytest.mark.parametrize("title", GAMES)
def test_simulated_players_reach_its_end_through_the_questions(title):
    game = sheet_game(shipped_sheet(title))
    *_, (match, _view, _keys) = islice(simulate(game.demo, 1, game=game), 1000)
    assert match.is_over
    assert not any(map(game.is_fix, match.entries))


def sides_of_two(game, players):
    """A co-operative game's demo has three players."""
    return game.setup.ask(players, ()) if "sides" in game.demo.settings and len(players) == 2 else {}


def test_every_shipped_sheet_is_played_here_and_listed_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/shelf.md").read_text("utf-8")
    listed = re.findall(r"^\| (\S) ([^|]+) \|", page, re.MULTILINE)
    shipped = [(file.icon, file.title) for file in shipped_sheets()]
    assert set(shipped) <= set(listed)
    assert sorted(GAMES) == sorted(title for _, title in shipped)
