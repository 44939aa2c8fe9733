"""A family's data folder: filling one, and all that can be read from it."""

import json
from itertools import islice
from random import Random

from companion.games import FOLDERS, find_game
from companion.referee.match import Match
from companion.referee.presses import route_to
from companion.referee.record import format_record
from tests.release.running import command, running
from tests.release.sheets import as_released

TURBO = "game: turbo-team\nplayers: Mia, Zoë\nhops: 7"
FOREST = ["start", *["plain", "surprise", "plain", "turbo", "backwards"] * 4]
HILL = ["start", *["plain", "ring/spikes", "loop", "plain", "bonus"] * 3]


def fill(folder):
    """Returns the tokens of its phones. It picks from the release's menus, so it is for the release alone."""
    with running(folder) as phone:
        tokens = [phone.pair(), phone.pair()]
        phone.post("/api/names", players=["Mia", "Zoë", "Papa"], colours={"red": "frog", "blue": "éléphant"})
        phone.pick("Koala", "Mia", "Zoë", "all", "track", "Teach", "plain", "surprise", "plain", "turbo")
        phone.post("/api/menu", open=False)
        phone.post("/api/tracks/save", game="koala-kart", name="Forêt", squares=FOREST, bridges=[[4, 11]])
        phone.post("/api/tracks/save", game="sonic-super-team", name="Hill", squares=HILL)
        phone.post("/api/rule", game="turbo-team", key="gentle", value="yes")
        phone.post("/api/rule", game="koala-kart", key="laps", value="5")
        phone.post("/api/rule", game="koala-kart", key="ask-dice", value="yes")
        phone.post("/api/rule", game="sonic-super-team", key="boosts", value="one")
        for name in FOLDERS:
            *_, match = _simulated(find_game(name))
            phone.upload(format_record(match.header, match.entries))
        phone.pick("again")
        phone.enter("fix winner 2")
        for name in FOLDERS:
            *_, match = islice(_simulated(find_game(name)), 12)
            phone.upload(format_record(match.header, match.entries), "fix turn 2")
        phone.post("/api/menu", open=True)
        phone.pick("The box", "Sound", "Brightness")
    with running(folder) as phone:
        phone.token = tokens[0]
        phone.upload(TURBO)
        phone.enter("throw yellow", "stop")
        phone.post("/api/rewind", action=0)
        phone.enter("throw red", "throw red trophy")
        phone.post("/api/undo")
        phone.press("left")
        # As a pulled plug leaves it, with the last game only in the log.
        phone.process.kill()
    return tokens


def contents(folder, tokens):
    """Facts without wording. Reading them plays on, so give it a copy."""
    history = [json.loads(line) for line in command(folder, "history", "--json").splitlines()]
    found = {
        "history": history,
        "records": [command(folder, "export", game["id"]) for game in history],
        "status": json.loads(command(folder, "status", "--json")),
        "tracks": [command(folder, "track", "export", name) for name in ("Forêt", "Hill")],
    }
    with running(folder) as phone:
        for phone.token in tokens:
            setup = phone.get("/api/setup")
        found |= {"players": setup["players"], "colours": setup["colours"]}
        games = {game["name"]: game for game in setup["games"] if game["name"] in FOLDERS}
        found["rules"] = {
            name: {rule["key"]: rule["current"] for rule in each["rules"]} for name, each in games.items()
        }
        found["chosen tracks"] = {name: each["tracks"] and each["tracks"]["chosen"] for name, each in games.items()}
        listed = phone.get("/api/games")
        found |= {"wins": listed["wins"], "championships": [game["championship"] for game in listed["games"]]}
        record = f"/api/games/{history[-1]['id']}/record"
        phone.press("right")
        found["the half-entered throw, finished"] = phone.get(record)
        for action in (2, 4):
            phone.post("/api/rewind", action=action)
            found[f"the undone line that ends in action {action}"] = phone.get(record)
        found["resumed"] = []
        for game in history:
            phone.post(f"/api/games/{game['id']}/resume")
            state = phone.get("/api/state")
            found["resumed"].append(state | {"revision": None, "legal": len(as_released(state))})
    return found


def _simulated(game):
    match = Match(game, game.demo)
    players = game.simulated_players(game.demo, Random(1))
    while not match.state.winners:
        _, answer = route_to(game, match.view(), players(match.view()))
        match.play(answer.entries, answer.take_back)
        yield match
