"""The languages that are shipped: whole, sound, and short enough for the panel."""

import re
from dataclasses import replace
from functools import cache
from random import Random
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from companion.games import FOLDERS, find_game
from companion.messages import CATALOGUES, GAME_TITLE
from companion.messages.locale.build import HERE, read_catalogue
from companion.messages.words import Names
from companion.referee.record import format_record
from companion.screens.draw import draw
from companion.screens.type import SMALL, has_letter
from companion.session.speech import Speech
from companion.testing import rig
from companion.testing.walking import walk
from tests.depth import case
from tests.voice.listening import Transcript, play_aloud, unspeakable, with_voice
from tools.messages import is_translated

TRANSLATED = sorted(path.stem for path in HERE.glob("*.po"))
NAMES = ("Mia", "Leo", "Zoë", "Ana", "Ole", "Eva", "Tim", "Ida", "Pim", "Noé")
# The shortest games, in each language once.
WHOLE_GAMES = {("turbo-team", "de"), ("yahtzee", "fr"), ("snakes-and-ladders", "nl"), ("any-game", "en")}


@cache
def catalogue(language):
    return read_catalogue(HERE / f"{language}.po")


def texts(value):
    return [value] if isinstance(value, str) else list(value)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def words(some_texts):
    return {word for text in some_texts for word in re.findall(r"[^\W\d_]+", re.sub(r"\{\w+\}", "", text).lower())}


def faults(template, own):
    for wanted in filter(lambda message: message.id, template):
        found = own.get(wanted.id, wanted.context)
        if not found or found.id != wanted.id or not is_translated(found):
            yield f"missing: {wanted.id}"
            continue
        english = list(map(placeholders, texts(wanted.id)))
        for form, text in enumerate(texts(found.string)):
            # One language's singular says "a card" where another's has the number.
            free = {"count"} if wanted.pluralizable and form == 0 else set()
            if (placeholders(text) ^ english[min(form, len(english) - 1)]) - free:
                yield f"placeholders differ: {text}"


def test_the_box_has_four_languages_and_names_each_in_itself():
    names = {"en": "English", "de": "Deutsch", "fr": "Français", "nl": "Nederlands"}
    assert names.items() <= {each: CATALOGUES.name_of(each) for each in CATALOGUES.languages}.items()


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(template, language):
    """`make messages` adds the new ones to each file."""
    assert list(faults(template, catalogue(language))) == []
    assert len(catalogue(language)) == len(template)


def test_a_missing_message_and_a_changed_placeholder_are_noticed():
    template, own = Catalog(), Catalog("de")
    for english, german in (("a", None), ("b", ""), ("{c}", "{d}"), ("{e}", "e"), ("{f}", "{f}!")):
        template.add(english)
        if german is not None:
            own.add(english, german)
    assert list(faults(template, own)) == [
        "missing: a",
        "missing: b",
        "placeholders differ: {d}",
        "placeholders differ: e",
    ]


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_sentence_is_left_in_english_and_the_panel_has_every_letter(language):
    messages = [each for each in catalogue(language) if each.id and each.context != GAME_TITLE]
    assert [each.id for each in messages if each.id == each.string and len(words(texts(each.id))) > 3] == []
    letters = {char for each in catalogue(language) if each.id for text in texts(each.string) for char in text}
    assert [char for char in letters if char.isalpha() and not has_letter(SMALL, char)] == []


@cache
def only_english(language):
    """The words of the source that this language's catalogue never uses."""
    messages = [each for each in catalogue(language) if each.id]
    english = words(text for each in messages for text in texts(each.id))
    return english - words(text for each in messages for text in texts(each.string)) - words(NAMES)


@pytest.mark.parametrize(
    ("name", "language"),
    [
        case(name, language, is_quick=(name, language) in WHOLE_GAMES)
        for name in FOLDERS
        for language in ("en", *TRANSLATED)
    ],
)
def test_a_whole_game_by_presses_is_shown_and_said_in_the_language(tmp_path, no_bugs, name, language):
    demo, said = find_game(name).demo, Transcript(tmp_path / "said")
    with rig(tmp_path / "data", with_voice(*said.command, language=language)) as box:
        box.begin(format_record(replace(demo, players=NAMES[: len(demo.players)]), []))
        frames = [draw(screen) for screen in play_aloud(box)]
        sentences = said.take(box)
    assert [frame.clipped for frame in frames if frame.clipped] == []
    assert len(sentences) > 10
    assert {each: odd for each in sentences if (odd := unspeakable(each))} == {}
    if language != "en":
        shown = {text for frame in frames for text, _, _ in frame.texts}
        # A crowded scoreboard cuts a figure's name down to a letter or two.
        assert {word for word in words([*shown, *sentences]) if len(word) > 2} & only_english(language) == set()


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
@pytest.mark.parametrize("name", FOLDERS)
@pytest.mark.deep
def test_rare_orders_and_every_ruling_can_be_said(name, language):
    CATALOGUES.use(language)
    game = find_game(name)
    sentences = {Names().speak(ruling.text) for ruling in game.rulings.by_id.values()}
    for seed in range(10):
        for match in walk(game, Random(seed), 100):
            names = Names(NAMES[: len(match.players)])
            sentences |= set(Speech(game, names, match.view(), has_orders=True, has_turn=True).sentences())
    assert {each: odd for each in sentences if (odd := unspeakable(each))} == {}
