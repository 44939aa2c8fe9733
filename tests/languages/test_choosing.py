import re

import pytest
from playwright.sync_api import expect

from companion.messages import CATALOGUES
from companion.system.config import Settings, SettingsError, parse_settings
from companion.testing import rig
from tests.web.serving import until

TURBO = "game: turbo-team\nplayers: Mia, Leo\nhops: 8\nthrow red\n"


def language_of(commentary):
    turns = {"en": "Mia's turn", "de": "Mia ist dran", "nl": "Mia is aan de beurt", "fr": "Mia"}
    return next(language for language, words in turns.items() if words in commentary)


@pytest.fixture
def replay(companion, tmp_path):
    (tmp_path / "game.txt").write_text(TURBO)
    return lambda *options: companion("replay", *options, "game.txt")


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "sv:nl_BE:de"}, "nl"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "en_GB:de"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "sv_SE.UTF-8"}, "en"),
    ],
)
def test_the_environment_counts_as_it_does_for_gettext(replay, monkeypatch, environment, language):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert language_of(replay()) == CATALOGUES.language == language


def test_the_menu_wins_over_the_settings_and_they_over_the_environment(replay, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr")
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "settings.toml"))
    (tmp_path / "settings.toml").write_text('language = "nl"')
    assert language_of(replay()) == "nl"
    with rig(tmp_path / "data", Settings(language="nl")) as box:
        box.menu("language", "de")
        CATALOGUES.use("fr")
        assert box.restart().screen.orders[0].render() == "Welches Spiel?"
    assert language_of(replay()) == "de"


def test_a_replay_needs_no_sound_settings_and_makes_no_data_folder(replay, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "missing.toml"))
    assert language_of(replay()) == "en"
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("text", ["de", "DE", " de-AT ", "de_DE.UTF-8", "Deutsch", "deutsch"])
def test_the_setting_is_read_as_people_type_it(text):
    assert parse_settings(f'language = "{text}"').language == "de"


@pytest.mark.parametrize("text", ["sv", "../locale/de", "a\\u0000b", "x" * 5000])
def test_a_language_that_the_box_lacks_is_refused_with_those_it_has(text):
    with pytest.raises(SettingsError, match='language: expected one of "en", "de", "fr", "nl"'):
        parse_settings(f'language = "{text}"')


def test_changing_it_in_the_middle_of_a_set_up_keeps_the_set_up(box):
    box.press("up up").menu("language", "de")
    assert {"Kangaroo", "Wer"} <= set(box.text.split())


def test_it_changes_at_once_in_mid_game_and_the_record_does_not(box, companion):
    box.begin(TURBO)
    before = [companion(*words) for words in (["export"], ["status", "--json"], ["history", "--json"])]
    assert "rot" not in box.text
    assert "rot" in box.menu("language", "de").text
    assert box.panel_shows_the_screen()
    assert [companion(*words) for words in (["export"], ["status", "--json"], ["history", "--json"])] == before


def test_the_globe_on_the_home_screen_leads_to_the_list(box):
    box.menu("language", "nl").wait(2)
    assert "Ⓑ🌐" in box.text
    assert box.press("b").labels == ["English", "Deutsch", "Français", "Nederlands"]
    assert "Which game?" in box.pick("en").text


def test_backing_out_of_the_menus_with_a_b_too_many_stays_at_home(box):
    assert box.menu("box").press("b b b").box.place == "home"


def test_the_api_sets_the_language_and_the_voice(client):
    assert "not a language: expected en, de" in client.attempt("/api/language", language="sv").error
    assert "from 1 to 5" in client.attempt("/api/voice", volume=6).error
    client.post("/api/language", language="fr-BE")
    client.post("/api/voice", says="off", volume=2)
    voice = client.get("/api/voice")
    assert (client.get("/api/language")["current"], voice["says"]["current"], voice["volume"]["current"]) == (
        "fr",
        "off",
        2,
    )


def test_the_page_changes_with_the_box_and_speaks_its_sentences(page, served):
    page.add_init_script("window.said = []; speechSynthesis.speak = ({ text, lang }) => said.push([text, lang])")
    served.begin(TURBO + "fix winner 1")
    served.begin(TURBO)
    page.goto(f"{served.url}/p/{served.code()}")
    page.locator("a[href='#box']").click()
    page.get_by_label("🌐").select_option(label="Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("a[href='#history']").click()
    expect(page.locator(".history-view")).to_contain_text(re.compile(r"\d\d\.\d\d\.\d{4}, \d\d:\d\d"))
    page.locator("a[href='#scores']").click()
    page.get_by_text("🔊").click()
    served.do(lambda box: box.press("a a"))
    until(lambda: len(page.evaluate("said")) == 2)
    assert page.evaluate("said")[1] == [" ".join(served.do(lambda box: box.desk.outbox.speech.sentences())), "de"]
    served.do(lambda box: box.menu("language", "en"))
    expect(page.locator("h1")).to_contain_text("Leo's turn")
