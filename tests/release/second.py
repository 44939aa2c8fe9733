"""A data folder and a backup of release 0.2.0, and all that can be read from them.

`python -m tests.release.second` has that release, taken from git, write them into pinned/0.2.0/.
"""

import csv
import json
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.release.checkout import PINNED, insist_on_the_release, release, start_in
from tests.release.running import command, running

COMMIT = "0523fe5"
HERE = PINNED / "0.2.0"
SHEET = {"title": "Grandma's Rummy", "scoring": "hands", "wins": "lowest", "target": "100", "help": "Aces are 15."}
RUMMY, CHESS, KOALA = "any-game:grandma's rummy", "any-game:chess", "koala-kart"
FOREST = ["start", *["plain", "surprise", "plain", "turbo", "backwards"] * 4]


def fill(folder):
    """Play a family's evenings, and return the token of its phone. This uses the release's own routes."""
    with running(folder) as phone:
        token = phone.pair()

        def start(game, *players):
            phone.post("/api/new", game=game, players=list(players))
            phone.pick("START")

        phone.post("/api/names", players=["Papa", "Mai", "Leo"])
        phone.post("/api/names", players=["Leo", "Mai", "Papa", "Zoë"])
        phone.post("/api/people/hide", name="Papa", hidden=True)
        phone.post("/api/sheets/save", keys=SHEET)
        phone.post("/api/sheets/save", keys={"title": "Given up"})
        phone.post("/api/sheets/remove", title="Given up")
        phone.post("/api/tracks/save", game=KOALA, name="Forêt", squares=FOREST, bridges=[[4, 11]])

        start(RUMMY, "Mai", "Leo")
        phone.post("/api/championship", best_of=3)
        phone.enter("points 1 +20", "points 2 +90", "deal", "fix points 2 1 80", "points 2 +30", "deal")
        phone.post("/api/rematch", first=2)
        phone.enter("points 2 +100", "deal")
        phone.post("/api/people/rename", name="Mai", new="Mia")

        start(KOALA, "Zoë", "Mia")
        phone.post("/api/join", name="Oma")
        phone.enter("fix winner 3")
        phone.post("/api/next/rule", game=KOALA, key="laps", value="5")
        phone.post("/api/rematch", first=1)
        phone.post("/api/games/4/erase")

        # Today this correction would have ended the game, which went on.
        phone.upload("game: any-game", "players: Mia, Leo", "scoring: hands", "wins: lowest", "target: 100")
        phone.enter("points 1 +60", "deal", "points 1 +38", "deal", "fix points 1 2 45", "points 1 -20", "deal")
        # Today this one would fall to 5.
        phone.upload("game: any-game", "players: Mia, Leo", "target: 10", "over: 5")
        phone.enter("points 1 +9", "next", "fix points 1 1 12", "next")

        phone.post("/api/next/rule", game=CHESS, key="timer", value="clock 300 3")
        start(CHESS, "Leo", "Zoë")
        phone.enter("next", "next", "next")
        phone.post("/api/undo")
        phone.post("/api/timer", paused=True)
        command(folder, "backup", folder.parent / "backup.zip")
        # As a pulled plug leaves it, with the last games only in the log.
        phone.process.kill()
    return token


def contents(folder, token=None):
    """Return the facts in a data folder, without their wording. Reading plays on, so give it a copy."""
    history = [json.loads(line) for line in command(folder, "history", "--json").splitlines()]
    found = {
        "history": history,
        "spreadsheet": list(csv.DictReader(command(folder, "history", "--csv").splitlines())),
        "records": [command(folder, "export", game["id"]).splitlines()[1:] for game in history],
        "sheet": command(folder, "sheet", "export", SHEET["title"]),
        "track": command(folder, "track", "export", "Forêt"),
    }
    with running(folder) as phone:
        phone.token = token or phone.pair()
        found["clocks"] = phone.get("/api/live")["timer"]
        found["people"] = phone.get("/api/people")["people"]
        for name in (RUMMY, CHESS, KOALA):
            setup = phone.get(f"/api/setup?game={name.replace(' ', '%20')}")
            game = next(each for each in setup["games"] if each["name"] == name)
            rules = {rule["key"]: rule["next"] for rule in game["rules"]}
            found[name] = [game["line_up"], rules, game["tracks"] and game["tracks"]["chosen"]]
        found |= {"offered": setup["players"], "last played": setup["last_played"], "resumed": []}
        for game in history:
            phone.post(f"/api/games/{game['id']}/resume")
            standing = phone.get("/api/championship")
            found["resumed"].append([phone.get("/api/state") | {"revision": None}, standing | {"revision": None}])
    return found


def pin():
    insist_on_the_release()
    HERE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        data = Path(temporary) / "data"
        token = fill(data)
        (HERE / "backup.zip").write_bytes((data.parent / "backup.zip").read_bytes())
        with tarfile.open(HERE / "data.tar.xz", "w:xz") as archive:
            archive.add(data, "data")
        pinned = {"token": token, "contents": contents(data, token)}
    for state, _standing in pinned["contents"]["resumed"]:
        del state["legal"]
    (HERE / "data.json").write_text(json.dumps(pinned, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    if sys.argv[1:] == ["--here"]:
        pin()
    else:
        with release(COMMIT) as checkout:
            sys.exit(start_in(checkout, "second", "--here").wait())
