"""Finds settings to start with even when the file has a mistake: the last good ones, or the defaults."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError
from companion.files import replacing
from companion.system.config import SIZE_LIMIT, Settings, SettingsError, find_settings, parse_settings
from companion.textfile import printable, read_text

FILE = "last-good-settings.toml"
_HEADING = re.compile(r"\s*\[\s*([\w-]+)\s*\]")
_KEY = re.compile(r"""\s*["']?([\w.-]+)["']?\s*=""")
_LONGEST_LINE = 80


class Usable(NamedTuple):
    """Settings that the box can start with, and what is wrong with the file if they are not the file's own."""

    settings: Settings
    fault: str = ""
    """What is wrong with the file, with its line where that is known."""
    are_last_good: bool = False
    """Whether a file at fault gave way to the last good settings, and not to the defaults."""


def usable_settings(path: Path | None, folder: Path, *, remember: bool) -> Usable:
    """Return the file's settings, or if it is at fault the last good ones or the defaults.

    With `remember`, the text of a good file is copied into the data `folder` as the last good settings.
    """
    path, text = find_settings(path), ""
    if path is None:
        return Usable(Settings())
    try:
        settings = parse_settings(text := read_text(path, SIZE_LIMIT), path)
    except CompanionError as error:
        fault = _line_of(error.setting, text) + str(error) if isinstance(error, SettingsError) else str(error)
        # The last good settings are used only if their profile is the file's, or the panel would stay dark.
        profile = _only_the_profile(text, path)
        with suppress(CompanionError):
            last_good = read_text(folder / FILE, SIZE_LIMIT)
            if profile in (None, _only_the_profile(last_good, path) or Settings(path=path)):
                return Usable(parse_settings(last_good, path), fault, are_last_good=True)
        return Usable(profile or Settings(path=path), fault)
    if remember:
        _remember(text.encode(), folder / FILE)
    return Usable(settings)


def _remember(content: bytes, path: Path) -> None:
    # A failure is not reported here, because the store reports a faulty disk.
    with suppress(OSError):
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)


def _only_the_profile(text: str, path: Path) -> Settings | None:
    """Return the settings that the text's `profile` line gives by itself, if it has a valid one."""
    with suppress(SettingsError):
        if line := re.search(r"^[ \t]*profile[ \t]*=.*", text, re.MULTILINE | re.IGNORECASE):
            return parse_settings(line[0].rstrip(), path)
    return None


def _line_of(setting: str, text: str) -> str:
    """Return the number and text of the line with a setting such as "dice.baud", to begin a message with."""
    section = ""
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.match(line):
            name = section = heading[1]
        else:
            name = ".".join(filter(None, [section, key[1]])) if (key := _KEY.match(line)) else ""
        if setting and name.lower().replace("-", "_") == setting:
            return f"line {number}: {printable(line.strip()[:_LONGEST_LINE])}\n"
    return ""
