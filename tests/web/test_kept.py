"""Nothing typed or painted is lost to a tab, a reload or another device."""

from playwright.sync_api import expect

from tests.samples import ANY_GAME, TURBO
from tests.web.fingers import button, entered, go, open_paired, tap
from tests.web.serving import until


def test_fixes_are_kept_and_set_as_one_action(page, served, client):
    def score(name):
        return page.locator("details", has_text="Scores").get_by_label(name)

    served.begin(ANY_GAME)
    open_paired(page, served)
    page.get_by_role("link", name="Fix").click()
    page.locator("summary", has_text="Scores").click()
    score("Mia").fill("12")
    page.reload()
    score("Leo").fill("7")
    score("Zoë").fill("3")
    with page.expect_response("**/api/fixes"):
        client.post("/api/menu", open=True)
    page.keyboard.type("4")
    page.locator("form", has=page.get_by_label("Leo")).get_by_role("button", name="Set").first.click()
    entered(served, "fix score 1 12", "fix score 2 7", "fix score 3 34")
    expect(page.locator(".changes")).to_be_hidden()
    client.post("/api/undo")
    assert served.entries == []
    expect(score("Mia")).to_have_value("0")

    client.post("/api/fix", entry="fix winner 1")
    tap(page, "Undo the win")
    entered(served)


def test_setting_up_loses_nothing_and_asks_nothing_twice(page, served, client):
    client.post("/api/people/add", name="Mia, Leo")
    open_paired(page, served, "setup")
    tap(page, "Sonic Super Team")
    expect(page.get_by_label("Name for red")).to_be_hidden()
    tap(page, "Turbo Team")
    tap(page, "1 Mia")
    tap(page, "Mia")
    page.get_by_label("Name for red").fill("frog")
    page.get_by_label("Name", exact=True).fill("Zoë")
    page.reload()
    tap(page, "Add")
    expect(page.get_by_label("Remove Zoë")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    tap(page, "Let's play")
    expect(button(page, "START")).to_be_visible()
    go(page, "setup")
    tap(page, "Save colours")
    expect(page.get_by_role("alert")).to_contain_text("Saved")
    go(page, "play")
    tap(page, "START")
    expect(button(page, "frog")).to_be_visible()
    assert served.do(lambda box: box.match.header.players) == ("Leo", "Mia")

    go(page, "setup")
    tap(page, "Any game")
    page.locator('.rule input[type="number"]').first.fill("35")
    tap(page, "Let's play")
    tap(page, "START")
    until(lambda: served.do(lambda box: box.match.header.settings) == {"target": "35"})


def test_a_painting_is_kept_and_a_renamed_track_leaves_no_copy(page, served, client):
    def own_tracks():
        game = next(game for game in client.get("/api/setup")["games"] if game["name"] == "sonic-super-team")
        return {track["name"]: track["squares"] for track in game["tracks"]["saved"] if not track["built_in"]}

    page.set_viewport_size({"width": 320, "height": 568})
    open_paired(page, served, "setup")
    tap(page, "Sonic Super Team")
    tap(page, "Paint a new track")
    assert page.locator(".palette").bounding_box()["height"] < 568 / 4
    page.get_by_label("Squares").fill("12")
    page.locator('[data-square="2"]').click()
    page.get_by_label("Squares").fill("10")
    tap(page, "ring")
    page.locator('[data-square="3"]').tap()
    page.get_by_label("Name of the track").fill("Hill")
    go(page, "log")
    page.reload()
    go(page, "setup")
    page.get_by_role("link", name="Not saved yet").click()
    tap(page, "Save")
    squares = ["start", "plain", "bonus", "ring", *["plain"] * 6]
    until(lambda: own_tracks() == {"Hill": squares})
    tap(page, "Edit")
    page.get_by_label("Name of the track").fill("Green Hill")
    tap(page, "Save")
    expect(page.get_by_label("Next game")).to_have_value("Green Hill")
    assert own_tracks() == {"Green Hill": squares}
    expect(page.get_by_role("link", name="Not saved yet")).to_have_count(0)


def test_the_log_keeps_its_earlier_rows_and_a_dialog_goes_with_its_tab(page, served, client):
    served.begin(TURBO)
    open_paired(page, served)
    served.begin(ANY_GAME + "points 1 1\n" * 60)
    go(page, "log")
    tap(page, "Earlier")
    expect(page.locator(".move")).to_have_count(60)
    client.post("/api/entry", entry="next")
    expect(page.locator(".move")).to_have_count(61)
    client.post("/api/rewind", action=55)
    expect(page.locator(".move")).to_have_count(55)

    page.locator(".move > button[title]").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert len(served.entries) == 55
