"""Taps that come close together, from one finger, two phones, or a phone and the buttons."""

import threading

from playwright.sync_api import expect

from tests.samples import ANY_GAME, KOALA, TURBO
from tests.web.fingers import button, entered, go, open_paired, stop_the_clock, tap
from tests.web.serving import PATIENCE, a_moment_later

GAPS_MS = (0, 100, 200, 300)
PLAIN = ("land plain", "end")


def touch(page, name):
    """At once, whether or not the page is ready for it."""
    button(page, name).dispatch_event("click")


def begin(served, record, *pages):
    served.begin(record)
    for page in pages:
        expect(page.locator("h1")).to_contain_text("Mia")
    pages[0].clock.run_for(1000)


def done_with_taps(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_of_two_people_who_give_one_answer_the_slower_is_told(page, served):
    stop_the_clock(page)
    other = page.context.new_page()
    for each in (page, other):
        open_paired(each, served)
    for first in (lambda: touch(other, "plain"), lambda: served.press("a")):
        for gap in GAPS_MS:
            begin(served, KOALA, page, other)
            first()
            entered(served, *PLAIN)
            if gap:
                # The worst case: the slower phone shows the next question by the time that the finger lands.
                expect(page.locator("h1")).to_contain_text("Leo")
                page.clock.run_for(gap)
            touch(page, "plain")
            done_with_taps(page)
            expect(page.get_by_role("alert")).to_contain_text("moved on")
            assert served.entries == list(PLAIN), gap
    page.clock.run_for(300)
    touch(page, "plain")
    entered(served, *PLAIN, *PLAIN)


def test_a_press_just_after_a_tap_is_ignored_and_a_program_is_never_slowed(served, client):
    def press_after(seconds):
        served.rig.clock.now += seconds
        served.do(lambda box: box.press("a"))

    def answer_plain(**more):
        labels = [answer["label"] for answer in client.get("/api/live")["question"]["answers"]]
        client.post("/api/question/answer", index=labels.index("plain"), **more)

    for gap in GAPS_MS:
        served.begin(KOALA)
        answer_plain(tap=True)
        press_after(gap / 1000)
        assert served.entries == list(PLAIN), gap
    press_after(0.3)
    answer_plain()
    answer_plain()
    press_after(0)
    assert served.entries == list(PLAIN * 5)


def test_a_double_tap_answers_once_and_six_quick_points_all_count(page, served):
    stop_the_clock(page)
    open_paired(page, served)
    begin(served, ANY_GAME, page)
    for _ in range(6):
        touch(page, "+1")
        page.clock.run_for(200)
    entered(served, *["points 1 +1"] * 6)

    begin(served, TURBO, page)
    expect(button(page, "red")).to_be_visible()
    page.clock.run_for(1000)
    touch(page, "red")
    expect(page.locator(".hero")).to_contain_text("Got red")
    page.clock.run_for(200)
    touch(page, "red")
    done_with_taps(page)
    assert served.do(lambda box: (box.entries, box.session.table.draft)) == (["throw red"], ())

    served.begin(KOALA)
    expect(button(page, "plain")).to_be_visible()
    go(page, "box")
    for turns, gap in enumerate(GAPS_MS[:3], 1):
        page.clock.run_for(1000)
        touch(page, "A")
        if gap:
            done_with_taps(page)
            page.clock.run_for(gap)
        touch(page, "A")
        entered(served, *PLAIN * turns)
        done_with_taps(page)
        assert served.entries == list(PLAIN * turns), gap


def test_a_tap_on_a_box_that_hangs_shows_at_once_and_counts_once(page, served):
    stop_the_clock(page)
    open_paired(page, served)
    begin(served, ANY_GAME, page)
    freed = threading.Event()
    served.rig.daemon.post(lambda: freed.wait(PATIENCE))
    try:
        touch(page, "+1")
        assert button(page, "+1").get_attribute("aria-busy") == "true"
        page.clock.run_for(1500)
        expect(page.get_by_text("Waiting for the box")).to_be_visible()
        touch(page, "+1")
    finally:
        freed.set()
    done_with_taps(page)
    expect(page.get_by_text("Waiting for the box")).to_be_hidden()
    assert served.entries == ["points 1 +1"]


def test_the_answers_stay_put_between_dice_and_back_is_not_undo(page, served):
    def place():
        return button(page, "green").bounding_box()

    served.begin(TURBO + "throw doo-doo\nblock red\n")
    open_paired(page, served)
    first = place()
    expect(button(page, "Back")).to_be_disabled()
    served.do(lambda box: box.send("ROLL red"))
    expect(button(page, "stop")).to_be_visible()
    assert place() == first
    tap(page, "🏆 trophy")
    expect(page.locator(".hero")).to_contain_text("The next die?")
    assert place() == first
    tap(page, "Back")
    expect(button(page, "stop")).to_be_visible()
    assert served.do(lambda box: (box.entries[-1], box.session.table.draft)) == ("throw red", ())

    served.do(lambda box: a_moment_later(box).begin(ANY_GAME))
    page.get_by_label("points", exact=True).fill("-27")
    tap(page, "OK")
    entered(served, "points 1 -27")
