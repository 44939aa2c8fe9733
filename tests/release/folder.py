"""All that can be read from the data folder of the first release."""

import json

from companion.games import FOLDERS
from tests.release.running import command, running
from tests.release.sheets import as_released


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
