import pytest
import zxingcpp

from companion.box.desk import Services
from companion.testing import rig
from companion.web import phone
from companion.web.server import network
from tests.box.hotspot import answering_hotspot

UP = "up Tabletop-4728 kxav347wmtdh 10.42.0.1"


@pytest.fixture
def away(tmp_path, monkeypatch, no_bugs):
    """A box on no network whose page is meant for every address. The test's own server stays on loopback."""
    monkeypatch.setattr(phone, "listen", lambda host, port: network.listen("127.0.0.1", 0))
    monkeypatch.setattr(network, "routed_interfaces", lambda table: [])
    with (
        answering_hotspot() as (hotspot, answer),
        rig(tmp_path, services=Services(hotspot=hotspot)) as box,
        phone.phone_page(box.daemon, tmp_path) as page,
    ):
        box.menu("box", "phone-page", "turn-on")
        while page.starting:
            box.daemon.turn(0.05)
        yield box, answer


def scanned(box):
    return zxingcpp.read_barcode(box.image.convert("L").resize((512, 256), 0)).text


def test_with_no_network_pairing_offers_a_hotspot_and_then_pairs_through_it(away):
    box, answer = away
    assert "no network" in box.screen.prompt
    assert "Starting" in box.pick("own-wifi").screen.prompt
    connection = answer(UP)
    assert scanned(box.wait(1)) == "WIFI:T:WPA;S:Tabletop-4728;P:kxav347wmtdh;;"
    assert "kxav34 7wmtdh" in box.text
    assert scanned(box.press("a")).startswith("http://10.42.0.1:")
    assert "http://10.42.0.1:" in box.menu().menu("box", "about").screen.prompt
    box.menu().menu("box", "phone-page", "home-wifi")
    assert connection.recv(1) == b""
    assert "No network" in box.menu().menu("box", "about").screen.prompt


@pytest.mark.parametrize("leave", [lambda box: box.press("b").pick("turn-off"), lambda box: box.restart()])
def test_it_ends_with_the_page_or_the_box(away, leave):
    box, answer = away
    box.pick("own-wifi")
    connection = answer(UP)
    leave(box.wait(1))
    assert connection.recv(1) == b""


@pytest.mark.parametrize(
    ("line", "cause"), [("fault no-radio", "no Wi-Fi"), ("fault failed", "failed"), ("up", "failed")]
)
def test_a_hotspot_that_fails_says_why(away, line, cause):
    box, answer = away
    box.pick("own-wifi")
    answer(line)
    assert cause in box.wait(1).screen.prompt


def test_a_hotspot_that_dies_is_noticed(away):
    box, answer = away
    box.pick("own-wifi")
    answer(UP).close()
    assert "failed" in box.wait(1).wait(1).screen.prompt


def test_a_pc_never_asks_for_one(box, tmp_path):
    with phone.phone_page(box.daemon, tmp_path):
        assert "Only an installed box" in box.menu("box", "phone-page", "own-wifi").screen.prompt


def test_the_page_learns_that_it_is_up_whoever_looks_first(away):
    box, answer = away
    box.pick("own-wifi")
    connection = answer(UP)
    assert "http://10.42.0.1:" in box.desk.services.phone.whereabouts()[0]
    assert scanned(box.wait(1)).startswith("WIFI:")
    connection.close()
