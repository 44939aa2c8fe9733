"""The part of the conformance suite that needs the whole box: every game, through the mock pins."""

import tempfile
from pathlib import Path

import pytest

from companion.autoplay import Autoplay
from companion.box.widgets import tell
from companion.config import Settings
from companion.games import FOLDERS, find_game
from companion.referee.match import Match
from companion.referee.record import format_record
from companion.referee.routes import reachable
from companion.screens.draw import draw
from hw.events import Key
from tests.box.rig import THREE_BUTTONS, rig
from tests.games.test_conformance import every_game, seeded
from tests.games.walking import random_header, walk

pytestmark = pytest.mark.usefixtures("no_bugs")
both_boxes = pytest.mark.parametrize("settings", [Settings(), THREE_BUTTONS], ids=["stick", "three-buttons"])


@pytest.mark.parametrize("reader", [False, True], ids=["pins", "reader"])
@every_game
def test_a_whole_game_is_played_and_the_panel_always_shows_it(box, name, reader):
    game = find_game(name)
    players = Autoplay(box.begin(format_record(game.demo, [])).daemon, seed=2, reader=reader)
    frames = set()
    while not players.over:
        players.move()
        assert box.panel_shows_the_screen()
        frames.add(box.mocks.panel.image().tobytes())
    assert len(frames) > len(box.match.actions) / 2
    assert "win" in box.text
    saved = box.desk.store.on_the_table()
    assert (saved.winners, box.desk.store.entries(saved)) == (box.match.state.winners, box.entries)
    if reader and name in ("turbo-team", "koala-kart"):
        assert any(action.source == "reader" for action in box.match.actions)


@both_boxes
@seeded(2)
def test_the_presses_that_lead_to_an_answer_make_its_entries(name, settings, random):
    game = find_game(name)
    moments = [format_record(each.header, each.entries) for each in walk(game, random, 30) if not each.state.winners]
    with tempfile.TemporaryDirectory() as folder, rig(Path(folder), settings) as box:
        for record in random.sample(moments, min(2, len(moments))):
            routes = list(reachable(game, box.begin(record).desk.view(), settings.wiring.three_buttons))
            for keys, answer in random.sample(routes, min(6, len(routes))):
                before = box.begin(record).entries
                expected = [*before[: len(before) - answer.take_back], *answer.entries]
                assert box.press(keys).entries[: len(expected)] == expected


@both_boxes
@seeded(2)
def test_random_presses_never_crash_the_box_clip_a_text_or_leave_no_way_forward(name, settings, random):
    game = find_game(name)
    keys = sorted(settings.wiring.keys)
    weights = [{Key.HOLD_A: 1, Key.B: 2, Key.A: 8, Key.DOWN: 8}.get(key, 3) for key in keys]
    header = random_header(game, random)
    with tempfile.TemporaryDirectory() as folder, rig(Path(folder), settings) as box:
        box.box.perform(lambda desk: desk.begin(Match(game, header)), "test")
        for key in random.choices(keys, weights, k=250):
            box.press([key])
            assert box.screen.choices or "Hold A" in box.screen.prompt
            assert draw(box.screen).clipped == []
        for _ in range(3):
            if "Saved games" not in box.labels:
                box.press("hold-a")
        assert "Saved games" in box.labels


@pytest.mark.parametrize("name", FOLDERS)
def test_every_page_of_help_and_every_ruling_is_shown_whole(box, name):
    game = find_game(name)
    rulings = [("Why?", ruling.text) for ruling in game.dialog.rulings.values()]
    for title, text in [*game.dialog.help, *rulings, ("Lay out", game.setup.layout)]:
        box.box.perform(lambda desk, title=title, text=text: tell(desk, title, text), "test")
        shown = []
        while box.desk.pages:
            assert draw(box.screen).clipped == []
            shown += box.screen.prompt.split()
            box.box.choose(0, "test")
        assert shown == text.split()
