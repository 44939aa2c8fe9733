"""Reads the settings file, which holds the wiring and a few names. The box never writes it."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from companion.errors import CompanionError
from companion.messages import CATALOGUES
from companion.system.config.address import parse_address, parse_host
from companion.system.config.section import SECTIONS, Section, SettingsError
from companion.system.config.wiring import read_wiring
from companion.textfile import printable, read_text
from companion.tomlfile import parse_toml
from companion.vocabulary.names import clean_effects, clean_name, clean_names
from hw.wiring import DEFAULT_PROFILE, PROFILES, Wiring

__all__ = ["Settings", "SettingsError", "load_settings", "parse_address", "parse_settings", "settings_or_defaults"]

VERSION = 1
SIZE_LIMIT = 64_000
SYSTEM_FILE = Path("/etc/tabletop-companion/settings.toml")


@dataclass(frozen=True)
class Settings:
    """All that the settings file says, with the defaults for what it leaves out."""

    wiring: Wiring = PROFILES[DEFAULT_PROFILE]
    players: tuple[str, ...] = ()
    colours: Mapping[str, str] = field(default_factory=lambda: {colour: colour for colour in SECTIONS["colours"]})
    effects: tuple[str, ...] = ()
    web: tuple[str, int] | None = None
    web_hosts: tuple[str, ...] = ()
    path: Path | None = None  # None when no file was found.
    language: str | None = None


def load_settings(path: Path | None, *, system_file: Path = SYSTEM_FILE) -> Settings:
    """Read the settings from the file that `find_settings` picks, or return the defaults if there is none."""
    path = find_settings(path, system_file)
    if path is None:
        return Settings()
    text = read_text(path, SIZE_LIMIT)
    try:
        return parse_settings(text, path)
    except SettingsError as error:
        raise SettingsError(f"{printable(str(path))}: {error}") from error


def settings_or_defaults() -> Settings:
    """Read the settings for a command that can do without them, so that a mistake in them doesn't stop it."""
    try:
        return load_settings(None)
    except CompanionError:
        return Settings()


def parse_settings(text: str, path: Path | None = None) -> Settings:
    """Parse the text of a settings file. Raises SettingsError for the first mistake."""
    try:
        values = parse_toml(text)
    except CompanionError as error:
        raise SettingsError(str(error)) from error
    # The version is checked before the keys, since a later version may have keys that this one does not know.
    version = Section({key: value for key, value in values.items() if key.lower() == "version"})
    version.integer("version", (VERSION,), VERSION, f"{VERSION} (a higher one needs a newer Tabletop Companion)")
    top = Section(values)
    web = top.section("web")
    return Settings(
        wiring=read_wiring(top),
        players=_names(top, "players", '["Mia", "Leo"]', clean_names),
        colours=_colours(top),
        effects=_names(top, "effects", '["Frozen", "Shield"]', clean_effects),
        web=_listen(web),
        web_hosts=_hosts(web),
        path=path,
        language=_language(top),
    )


def find_settings(path: Path | None, system_file: Path = SYSTEM_FILE) -> Path | None:
    """Return the first of `path`, $COMPANION_CONFIG, the user's file and the system's file, or None."""
    if named := path or os.environ.get("COMPANION_CONFIG"):
        return Path(named)
    users_file = platformdirs.user_config_path("tabletop-companion") / "settings.toml"
    # Unlike Path.exists, this does not raise for a home folder that the service may not enter.
    return next((path for path in (users_file, system_file) if os.path.lexists(path)), None)


def _language(top: Section) -> str | None:
    """Read the language, which may be a code such as de or de-AT, or the language's own name."""
    if not (text := top.text("language", "de")):
        return None
    named = (each for each in CATALOGUES.languages if CATALOGUES.name_of(each).casefold() == text.casefold())
    return CATALOGUES.nearest(text) or next(named, None) or top.choice("language", CATALOGUES.languages, "")


def _names(
    table: Section, key: str, example: str, clean: Callable[[Iterable[str]], tuple[str, ...]]
) -> tuple[str, ...]:
    texts = table.texts(key, example)
    with table.blaming(key):
        return clean(texts)


def _colours(top: Section) -> dict[str, str]:
    table = top.section("colours")
    names = {}
    for colour in SECTIONS["colours"]:
        text = table.text(colour, "orange") or colour
        with table.blaming(colour):
            names[colour] = clean_name(text)
    with top.blaming("colours"):
        clean_names(names.values())
    return names


def _listen(web: Section) -> tuple[str, int] | None:
    text = web.text("listen", "0.0.0.0:8080")
    with web.blaming("listen"):
        return parse_address(text) if text else None


def _hosts(web: Section) -> tuple[str, ...]:
    texts = web.texts("hosts", '["games.lan"]')
    with web.blaming("hosts"):
        return tuple(map(parse_host, texts))
