"""Pairing, and everyone who is kept out."""

import logging
import re
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import zxingcpp

from companion.box.pages.machine.qr import link_picture
from companion.screens.draw import draw
from companion.screens.type import picture
from companion.session.prefs import Prefs
from companion.store import Store
from companion.system.config import Settings
from companion.testing import Clock
from companion.web.problems import Refused
from companion.web.server.pairing import CODE_SECONDS, GUESS_SECONDS, GUESSES_EACH, GUESSES_IN_ALL, MOST_PHONES, Pairing
from tests.samples import TURBO
from tests.web.manual import all_routes
from tests.web.serving import LOOPBACK, PATIENCE, Client, serving


def scan(image):
    (found,) = zxingcpp.read_barcodes(image.convert("L"))
    return found.text


def show_code(served):
    served.do(lambda box: box.menu("box", "phone-page", "pair"))


def try_code(served, code):
    return Client(served.port).request("POST", "/pair", {"code": code})


def test_the_qr_code_on_the_panel_pairs(served):
    served.begin(TURBO)
    show_code(served)
    link = urlsplit(scan(served.rig.mocks.panel.image()))
    assert (link.scheme, link.hostname, link.port) == ("http", LOOPBACK, served.port)

    reply = Client(link.port).request("GET", link.path)

    assert (reply.status, reply.headers["Location"]) == (303, "/")
    cookie, *attributes = reply.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=strict"} <= set(attributes)
    live = Client(link.port).request("GET", "/api/live", headers={"Cookie": cookie}).json
    assert (live["place"], live["screen"]["notice"]) == ("game", "✓ Phone paired")


@pytest.mark.parametrize("address", ["192.168.100.100:65535", "tabletop-companion.local:8080", "[fd00::1234]:8080"])
def test_a_long_link_still_fits_the_panel(address):
    link = f"http://{address}/p/12345678"
    image = picture(link_picture(link))
    assert image.height == 64
    assert scan(image).lower() == link
    assert scan(image).startswith("http://"), "some cameras know a link only by a lower-case scheme"


def test_the_link_to_any_ipv4_address_takes_25_modules():
    rows = link_picture("http://192.168.100.100:65535/p/12345678")
    assert sum("." in row for row in rows) == 2 * 25


def test_silent_connections_time_out_and_a_listener_does_not(tmp_path, no_bugs, monkeypatch):
    monkeypatch.setattr("companion.web.thread.SILENCE_SECONDS", 0.5)
    with serving(tmp_path) as served, ExitStack() as opened:
        client = served.paired()
        news = iter(opened.enter_context(client.listen()))
        first = next(news)["revision"]
        silent = [opened.enter_context(socket.create_connection((LOOPBACK, served.port), PATIENCE)) for _ in range(128)]
        silent[0].sendall(b"GET / HTTP/1.1\r\nHost")
        assert [connection.recv(1) for connection in silent] == [b""] * 128
        client.post("/api/menu", open=True)
        assert next(news)["revision"] > first


def test_the_code_on_the_panel_may_be_typed_any_way(served):
    show_code(served)
    drawn = served.do(lambda box: " ".join(text for text, _, _ in draw(box.screen).texts))
    assert served.phone.address in drawn.replace(" ", "")
    code = re.search(r"\d{4} \d{4}", drawn)[0]
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in code.replace(" ", ""))
    for typed in (code, f" {code.replace(' ', '-')}\n", wide):
        assert try_code(served, typed).status == 200


def test_there_is_no_code_until_the_box_shows_one(served):
    assert [try_code(served, code).status for code in ("", "00000000", "None")] == [403] * 3


def test_a_code_expires_and_the_box_offers_another(served):
    show_code(served)
    code = served.phone.pairing.code
    served.do(lambda box: box.wait(CODE_SECONDS).box.refresh())
    assert "expired" in try_code(served, code).error
    assert Client(served.port).request("GET", f"/p/{code}").status == 403
    served.do(lambda box: box.pick("new-code"))
    assert try_code(served, served.phone.pairing.code).status == 200


def test_guesses_are_limited_by_either_door(served):
    code = served.code()
    assert [try_code(served, "1").status for _ in range(GUESSES_EACH - 1)] == [403] * (GUESSES_EACH - 1)
    assert Client(served.port).request("GET", "/p/1").status == 403
    reply = try_code(served, code)
    assert (reply.status, reply.headers["Retry-After"]) == (429, str(GUESS_SECONDS))
    assert Client(served.port).request("GET", f"/p/{code}").status == 429
    served.do(lambda box: box.wait(GUESS_SECONDS))
    assert try_code(served, code).status == 200


def test_one_guesser_locks_nobody_else_out_but_many_do(tmp_path):
    def status(code, sender):
        try:
            pairing.check(code, sender)
        except Refused as refused:
            return refused.status
        return 200

    with Store(tmp_path) as store:
        pairing = Pairing(Prefs(store, Settings()), Clock())
        code = pairing.offer()
        assert [status("1", "guesser") for _ in range(100)].count(403) == GUESSES_EACH
        assert status(code, "parent") == 200
        assert [status("1", str(number)) for number in range(100)].count(403) == GUESSES_IN_ALL - GUESSES_EACH
        assert status(code, "parent") == 429


def test_the_oldest_phone_gives_way(tmp_path):
    with Store(tmp_path) as store:
        pairing = Pairing(Prefs(store, Settings()), Clock())
        tokens = [pairing.admit() for _ in range(MOST_PHONES + 1)]
        again = Pairing(Prefs(store, Settings()), Clock())
        assert [again.knows(token) for token in tokens] == [False] + [True] * MOST_PHONES


def test_without_pairing_everything_under_api_answers_401(served):
    routes = [(method, path) for method, path in all_routes() if path.startswith("/api/")]
    for token in (None, "wrong", "é"):
        stranger = Client(served.port, token)
        for method, path in [*routes, ("GET", "/api"), ("DELETE", "/api/nothing")]:
            assert stranger.request(method, path).status == 401, path


def test_a_phone_stays_paired_until_it_is_forgotten(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with serving(tmp_path) as served:
        code, token = served.code(), served.paired().token
        Client(served.port).request("GET", f"/p/{code}")
    assert not any(token.encode() in path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
    assert code not in caplog.text
    assert token not in caplog.text

    with serving(tmp_path) as served, Client(served.port, token).listen() as stream:
        assert stream.response.status == 200
        code = served.code()
        served.do(lambda box: box.menu("box", "phone-page", "forget-phones", "yes"))
        assert all(message["screen"]["notice"] != "Phones forgotten" for message in stream)
        assert Client(served.port, token).request("GET", "/api/state").status == 401
        assert try_code(served, code).status == 403

    with serving(tmp_path) as served:
        assert Client(served.port, token).request("GET", "/api/state").status == 401


def test_another_site_cannot_use_a_paired_browser(served, client):
    served.begin(TURBO)
    body = {"revision": client.revision, "index": 1}
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": f"http://{LOOPBACK}:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": f"{LOOPBACK}.other.example"},
        {"Host": f"other.example@{LOOPBACK}"},
    ):
        assert client.request("POST", "/api/question/answer", body, headers).status == 403, headers
        assert client.request("GET", "/api/state", headers=headers).status == 403, headers
    assert served.entries == []
    assert client.request("POST", "/api/question/answer", body, {"Origin": served.url}).status == 200
    link_from_elsewhere = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.request("GET", "/", headers=link_from_elsewhere).status == 200


def test_the_box_answers_to_its_own_names(tmp_path):
    with serving(tmp_path, settings=Settings(web_hosts=("games.lan",))) as served:
        own = f"{socket.gethostname().partition('.')[0]}.local"
        for host in ("localhost:80", "Games.LAN.:8080", "[::1]:8080", own):
            assert Client(served.port).request("GET", "/", headers={"Host": host}).status == 200, host


def test_every_answer_has_a_strict_policy(served, client):
    for path in ("/", "/static/main.js", "/static/../app.py", "/api/state", "/p/1", "/nothing"):
        reply = client.request("GET", path)
        policy = reply.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert b"import asyncio" not in reply.body
