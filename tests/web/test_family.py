"""People, championships, history and backups, through the API."""

import csv
import io
import json
import socket
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.store.backup import Backup
from tests.samples import TURBO
from tests.web.serving import LOOPBACK, until

WON = TURBO + "fix lane 2 red 7\nfix winner 2\n"


def people(client):
    return {person["name"]: person for person in client.get("/api/people")["people"]}


def test_a_rename_reaches_the_table_and_a_merge_can_be_asked_about_first(served, client):
    served.begin(WON.replace("Leo", "Loe"))
    served.begin(WON)
    assert client.post("/api/people/rename", name="loe", new="leo", ask_first=True)["merges_with"] == "Leo"
    assert list(people(client)) == ["Leo", "Loe", "Mia"]
    client.post("/api/people/rename", name="Loe", new="Leo")
    client.post("/api/people/rename", name="Leo", new="Leon", ask_first=True)
    figures = {"game": "turbo-team", "title": "Turbo Team", "games": 2, "wins": 2, "best": 1}
    assert people(client)["Leon"]["figures"] == [figures]
    assert [player["name"] for player in client.get("/api/state")["players"]] == ["Mia", "Leon"]
    assert "same game" in client.attempt("/api/people/rename", name="Mia", new="Leon", ask_first=True).error


def test_someone_is_added_pictured_and_hidden(client):
    client.post("/api/people/add", name=" Zoë ")
    assert client.post("/api/people/picture", name="ZOË", picture="🐙")["person"]["picture"] == "🐙"
    assert client.get("/api/setup")["players"] == ["Zoë"]
    client.post("/api/people/hide", name="Zoë", hidden=True)
    assert (client.get("/api/setup")["players"], people(client)["Zoë"]["hidden"]) == ([], True)
    assert "no such picture" in client.attempt("/api/people/picture", name="Zoë", picture="<b>").error
    assert "comma" in client.attempt("/api/people/rename", name="Zoë", new="A, B").error


def test_nobody_is_asked_to_join_a_game_that_has_no_seat_for_them(served, client):
    assert client.get("/api/people")["can_join"] is None
    for record in (WON, "game: sonic-super-team\nplayers: Mia, Leo\nteams: blue+red, black+yellow"):
        served.begin(record)
        assert client.get("/api/people")["can_join"] is None
        assert client.attempt("/api/join", name="Oma").status == 422
    assert "Oma" not in people(client)


def test_a_known_game_goes_on_the_table_unless_it_is_wanted_again(served, client):
    served.begin(WON)
    served.begin(TURBO)
    assert (client.upload(WON).json["known"]["id"], client.get("/api/live")["board"]["id"]) == (1, 1)
    assert client.request("POST", f"/api/games?revision={client.revision}&again=1", WON).json["id"] == 3


def test_an_upload_is_refused_or_taken_with_a_warning(client):
    assert "not a game record" in client.upload('game = "koala-kart"\nsquares = "start"').error
    large = {"Content-Length": "3000000"}
    photo = client.request("POST", "/api/games?revision=1", b"\xff\xd8\xff\xe0", large)
    assert photo.status == 413
    assert "line of its own" in client.upload(TURBO.replace("Leo", "Papa # us")).json["warnings"][0]


def test_undo_does_not_erase_a_game_with_no_moves(served, client):
    served.begin(TURBO)
    assert client.attempt("/api/undo").error == "There is nothing to undo."
    client.post("/api/games/1/erase")
    assert (client.get("/api/games")["games"], client.get("/api/live")["place"]) == ([], "home")
    assert client.attempt("/api/games/1/erase").status == 404


def test_a_finished_game_has_a_link_with_every_field_that_bg_stats_wants(served, client):
    notes = "# Tabletop Companion record, version 1; id: 5f0c2d9e8a7b6c41; started: 2026-03-01 19:38; "
    client.upload(f"{notes}ended: 2026-03-01 19:00:00; seconds: 1320\n{WON.replace('Mia', 'Zoë & +1%')}".encode())
    served.begin(TURBO)
    unfinished, link = (game["bg_stats"] for game in client.get("/api/games")["games"])
    assert unfinished is None
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert len({player.pop("sourcePlayerId") for player in play["players"]}) == 2
    assert play == {
        "sourceName": "Tabletop Companion",
        "sourcePlayId": "5f0c2d9e8a7b6c41",
        "playDate": "2026-03-01 19:00:00",
        "durationMin": 22,
        "location": "",
        "board": "",
        "comments": "",
        "game": {
            "name": "Turbo Team",
            "sourceGameId": "turbo-team",
            "bggId": 0,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {"name": "Zoë & +1%", "role": "", "winner": False, "startPlayer": True, "score": 0, "rank": 2},
            {"name": "Leo", "role": "", "winner": True, "startPlayer": False, "score": 1, "rank": 1},
        ],
    }


@pytest.mark.parametrize("synchronised", [False, True])
def test_dates_follow_a_phone_only_if_the_clock_is_not_synchronised(served, client, monkeypatch, synchronised):
    monkeypatch.setattr("companion.web.date.is_synchronised", lambda: synchronised)
    assert not client.post("/api/date", now=round(time.time()))["followed"]
    assert client.attempt("/api/date", now=0).status == 422
    served.begin(WON)
    assert client.post("/api/date", now=4_000_000_000)["followed"] != synchronised
    served.begin(TURBO)
    later, earlier = client.get("/api/games")["games"]
    dates = (later["started"], earlier["started"], earlier["ended"])
    assert [date.startswith("2096-10") for date in dates] == [not synchronised] * 3


def test_downloads_that_come_in_many_pieces_are_whole(served, client, monkeypatch):
    monkeypatch.setattr("companion.web.routes.backup._PIECE", 1)
    for record in (WON, TURBO.replace("Mia", "Zoë"), WON):
        served.begin(record)
    assert Backup(io.BytesIO(client.request("GET", "/api/backup").body)).size == 3
    text = client.request("GET", "/api/history.csv").body.decode()
    assert text.startswith("\ufeffid,")
    assert [row["player"] for row in csv.DictReader(io.StringIO(text))] == ["Mia", "Leo", "Zoë", "Leo", "Mia", "Leo"]


def test_a_bad_backup_is_refused_by_its_cause_and_changes_nothing(served, client, monkeypatch):
    def refusal(body, headers=None):
        return client.request("POST", "/api/restore", body, headers).error

    served.begin(WON)
    whole = client.request("GET", "/api/backup").body
    client.post("/api/games/1/erase")
    assert "cut short" in refusal(whole[:-30])
    assert "not a Tabletop Companion backup" in refusal(b"")
    assert "not a Tabletop Companion backup" in refusal(b"a film", {"Content-Length": "400000000"})
    assert "500,000,000 bytes" in refusal(whole, {"Content-Length": "500000001"})
    monkeypatch.setattr("companion.store.restore.is_nearly_full", lambda folder: True)
    assert "nearly full" in refusal(whole)
    assert client.get("/api/games")["games"] == []


def test_a_restore_whose_phone_goes_away_does_not_block_the_next(served, client):
    served.begin(WON)
    whole = client.request("GET", "/api/backup").body
    head = f"POST /api/restore HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {client.token}\r\n"
    with socket.create_connection((LOOPBACK, served.port)) as phone:
        phone.sendall(f"{head}Content-Length: {len(whole)}\r\n\r\n".encode() + whole[:50])
        until(lambda: client.request("POST", "/api/restore", b"").status == 409)
    until(lambda: client.request("POST", "/api/restore", whole).status == 200)
