import json
import lzma

import pytest

from companion.games import FOLDERS, find_game
from tests.release.checkout import PINNED
from tests.release.entries import FIRST_FORMS, FORMS, is_of_form
from tests.release.traces import CURED, check

OF_THE_SECOND = [f"0.2.0/{name}" for name in FORMS]


def traces_of(name):
    return json.loads(lzma.decompress((PINNED / f"{name}.json.xz").read_bytes()))


@pytest.mark.parametrize("name", [*FIRST_FORMS, *OF_THE_SECOND])
def test_the_same_entries_are_accepted_and_give_the_same_states(name):
    for trace in traces_of(name):
        if report := check(trace):
            pytest.fail(report, pytrace=False)


@pytest.mark.parametrize("name", FIRST_FORMS)
def test_the_traces_hold_every_correction_with_a_track_and_without(name):
    traces = traces_of(name)
    for with_track in {False, bool(find_game(name).tracks)}:
        tries = [each for trace in traces if ("track" in trace["seen"]) == with_track for each in trace["tries"]]
        for form in (form for form in FIRST_FORMS[name] if form.startswith("fix")):
            assert any(goes_on and is_of_form(entry, form) for entry, goes_on, _ in tries), form


def test_the_second_release_is_pinned_in_every_game_and_with_the_corrections_that_have_changed():
    assert list(FORMS) == list(FOLDERS)
    for name, forms in {"any-game": CURED, "yahtzee": ["fix box "]}.items():
        made = [entry for trace in traces_of(f"0.2.0/{name}") for entry, goes_on, _ in trace["tries"] if goes_on]
        assert [form for form in forms if not any(entry.startswith(form) for entry in made)] == []


@pytest.mark.parametrize("name", ["turbo-team", "0.2.0/turbo-team"])
def test_a_difference_is_found_and_a_new_key_is_none(name):
    trace = traces_of(name)[0]
    accepted = next(each for each in trace["tries"] if each[2])
    del accepted[2]["state"]["hops"]
    assert check(trace) is None
    accepted[2]["state"]["players"][0]["score"] += 1
    assert ".players[0].score was" in check(trace)
    accepted[2] = None
    assert "The release refused" in check(trace)
