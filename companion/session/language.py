"""Which language the box is in."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.errors import CompanionError
from companion.messages import CATALOGUES
from companion.session.prefs import Prefs
from companion.store import Store
from companion.system.config import Settings, settings_or_defaults
from companion.system.config.parts import load_parts
from companion.vocabulary.refusals import one_of

_SETTING = "language"


def choose_language(prefs: Prefs, language: str) -> None:
    """Speak a language from now on, and after a restart."""
    prefs.set(_SETTING, one_of(language, CATALOGUES.languages, "a language"))
    CATALOGUES.use(language)


def follow_choice(prefs: Prefs | None, settings: Settings) -> None:
    """Speak the language that was chosen on the box or the page, or else that of the settings, if there is one."""
    chosen = prefs and prefs.get(_SETTING)
    language = (chosen and CATALOGUES.nearest(str(chosen))) or settings.language
    if language and language != CATALOGUES.language:
        CATALOGUES.use(language)


def follow_environment() -> None:
    """Speak the language of LANGUAGE or LANG, if the box has it."""
    CATALOGUES.use(CATALOGUES.nearest() or CATALOGUES.language)


def follow_the_box(folder: Path) -> None:
    """Speak the box's language, in a command that tells a game."""
    as_the_box_runs(settings_or_defaults(), folder)


def as_the_box_runs(settings: Settings, folder: Path) -> Settings:
    """Take on the box's language, and return the settings with what its menu has changed."""
    follow_environment()
    follow_choice(None, settings)
    settings = replace(settings, wiring=load_parts(folder).fitted_to(settings.wiring))
    with suppress(CompanionError), Store(folder) as store:
        prefs = Prefs(store, settings)
        follow_choice(prefs, settings)
        return replace(settings, wiring=prefs.wiring)
    return settings
