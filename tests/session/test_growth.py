"""Ten times the people, sheets and games take at most ten times the work. Work is counted in calls, not timed."""

import cProfile

from companion.games import all_games
from companion.games.shelf.file import SheetFile
from companion.testing import rig
from companion.testing.playing import read
from companion.web.views.people import people_json
from companion.web.views.setup import setup_json

WAYS = {
    "People on the page": lambda box: people_json(box.session),
    "Set up on the page": lambda box: setup_json(box.session, all_games(), "any-game:sheet 1"),
    "People on the box": lambda box: box.menu("people").press("down a").menu(),
    "the shelf and its set-up on the box": lambda box: box.press("down a").menu("home"),
}


def calls_with(count, folder):
    with rig(folder) as box:
        for number in range(count):
            box.session.people.add(f"Guest {number}")
            box.session.shelf.save(SheetFile.of({"title": f"Sheet {number}", "target": 30}))
            record = f"game: any-game\nplayers: Guest {number}, Guest {(number + 1) % count}\ntitle: Sheet {number}\n"
            box.store.add(read(record + "fix winner 1").match())
        box.box.refresh()
        calls = {}
        for name, way in WAYS.items():
            # The first time loads modules and fills caches that don't depend on the family.
            way(box)
            with cProfile.Profile() as profile:
                way(box)
            calls[name] = sum(each.callcount for each in profile.getstats())
        return calls


def test_a_large_family_costs_no_more_than_its_size(tmp_path):
    few, many = (calls_with(count, tmp_path / str(count)) for count in (20, 200))
    assert {name: many[name] / few[name] for name in WAYS if many[name] > 10 * few[name]} == {}
