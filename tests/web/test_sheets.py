from playwright.sync_api import expect

from companion.games.shelf.file import parse_sheet
from companion.games.shelf.shipped import shipped_sheet, shipped_sheets
from tests.web.fingers import go, open_paired, tap
from tests.web.serving import until


def own(served):
    return served.do(lambda box: [file.values() for file in box.session.shelf.own()])


def test_a_sheet_is_copied_kept_put_right_saved_and_played(page, served):
    page.set_viewport_size({"width": 320, "height": 640})
    open_paired(page, served, "setup")
    page.get_by_role("link", name="A new sheet").click()
    page.get_by_label("What is the game called?").fill("<b>Darts</b> 301")
    page.get_by_label("Is it like one of these?").select_option("Darts 501")
    page.get_by_label("What does everyone start with?").fill("-301")
    page.get_by_label("What should its help say?").fill("Ours.")
    go(page, "setup")
    page.reload()
    page.get_by_role("link", name="Not saved yet").click()
    tap(page, "Save")
    expect(page.get_by_label("Is there a score to reach?")).to_be_focused()
    expect(page.locator("#refusal")).to_contain_text("never lead from -301 to 0")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_label("What does everyone start with?").fill("301")
    tap(page, "Save")
    expect(page.locator('.game-tile[aria-pressed="true"]')).to_contain_text("<b>Darts</b> 301")
    changed = {"title": "<b>Darts</b> 301", "start": "301", "help": "Ours."}
    assert own(served) == [shipped_sheet("Darts 501").values() | changed]
    for name in ("Cat", "Let's play"):
        tap(page, name)
    tap(page, "START")
    until(lambda: served.do(lambda box: box.session.table and box.match.header.settings["start"]) == "301")

    # The form's questions lose nothing of any sheet.
    sheets = [file.values() for file in shipped_sheets()] + [{"seats": "2..3", "effects": "jailed", "timer": "clock 9"}]
    through_the_form = """async (sheets) => {
        const { answersOf, keysOf } = await import("/static/sheet_fields.js");
        return sheets.map((keys) => keysOf(answersOf(keys)));
    }"""
    for before, after in zip(sheets, page.evaluate(through_the_form, sheets), strict=True):
        assert {key: value.strip() for key, value in after.items()} == {"seats": "1..10"} | before


def test_the_routes(client, served):
    def post(path, **fields):
        return client.request("POST", path, {"revision": served.do(lambda box: box.box.revision), **fields})

    saved = post("/api/sheets/save", keys={"title": "Ours", "teams": "pairs", "target": 30})
    assert saved.json["game"] == "any-game:ours"
    assert "4, 6, 8 or 10 players" in post("/api/new", game="any-game:ours", players=list("ABCDE")).json["error"]
    refused = post("/api/sheets/save", keys={"title": "Ours", "step": 0})
    assert (refused.status, refused.json["key"]) == (422, "step")
    assert "64,000" in post("/api/sheets/save", keys={"title": "Ours", "help": "ö" * 32_000}).json["error"]
    assert post("/api/sheets/save", keys={"title": "Ours", "stop": 0}).status == 422
    assert post("/api/sheets/save", keys={"title": 'Our "own"', "target": 40}, replaces="Ours").status == 200
    assert own(served) == [{"title": 'Our "own"', "target": "40"}]
    file = client.request("GET", "/api/sheets/file?title=our%20%22own%22")
    assert [parse_sheet(file.body.decode()).values()] == own(served)
    assert post("/api/sheets/remove", title='Our "own"').status == 200
    assert post("/api/new", game='any-game:our "own"', players=["A"]).status == 422
