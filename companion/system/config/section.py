"""Typed look-ups in one table of the settings file. Every error names its key and what was expected."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Self

from companion.errors import CompanionError
from companion.textfile import printable, quoted
from companion.tomlfile import suggestion

SECTIONS: Mapping[str, tuple[str, ...]] = {
    "colours": ("red", "yellow", "green", "blue"),
    "display": ("driver", "bus", "port", "address", "device", "dc", "reset", "rotate"),
    "buttons": ("up", "down", "left", "right", "centre", "a", "b", "hold", "debounce", "follow_display"),
    "buzzer": ("pin",),
    "voice": ("command", "device"),
    "dice": ("port", "baud", "format", "settle", "one_at_a_time", "send", "dtr", "rts"),
    "web": ("listen", "hosts"),
}
KEYS: Mapping[str, tuple[str, ...]] = {
    "": ("version", "profile", "language", "players", "effects", *SECTIONS),
    **SECTIONS,
}


class SettingsError(CompanionError):
    """The settings file is wrong."""

    def __init__(self, message: str, setting: str = "") -> None:
        self.setting = setting
        """The setting at fault, such as "dice.baud"."""
        # The message may quote a TOML string with a line break in it, and must stay on one line.
        super().__init__(message.replace("\n", "\\n"))


class Section:
    """One section of the settings file, or its top. Keys and fixed words are read in any letter case."""

    def __init__(self, values: Mapping[str, object], name: str = "") -> None:
        self._name = name
        self._values: dict[str, object] = {}
        for written, value in values.items():
            key = written.lower().replace("-", "_")
            if key not in KEYS[name]:
                raise SettingsError(self._unknown(written, key), self._setting(key))
            if key in self._values:
                raise self.error(key, "is set twice")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str) -> object:
        return self._values.get(key)

    def section(self, key: str) -> Self:
        values = self._values.get(key, {})
        if not isinstance(values, dict):
            raise self.expected(key, f"a section that starts with the line [{key}]")
        return type(self)(values, key)

    def text(self, key: str, example: str) -> str | None:
        """Return a text without its outer spaces, or None if the key is not set. `example` is for the error."""
        if key not in self:
            return None
        value = self._values[key]
        if not isinstance(value, str) or not value.strip():
            raise self.expected(key, f'text in quotes, such as "{example}"')
        return value.strip()

    def texts(self, key: str, example: str, of: str = "names") -> list[str]:
        """Return a list of texts, which is empty if the key is not set. `example` and `of` are for the error."""
        values = self._values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self.expected(key, f"a list of {of} in quotes, such as {example}")
        return values

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        """Return one of the words in `choices`."""
        value = self._values.get(key, default)
        word = value.strip().lower() if isinstance(value, str) else ""
        if word not in choices:
            raise self.expected(key, "one of " + ", ".join(map(quoted, choices)), hint=suggestion(word, choices))
        return word

    def integer(self, key: str, allowed: Collection[int], default: int, description: str) -> int:
        value = self._number(key, default)
        if type(value) is not int or value not in allowed:  # isinstance would take True for an int.
            raise self.expected(key, description)
        return value

    def seconds(self, key: str, least: float, most: float, default: float) -> float:
        value = self._number(key, default)
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            raise self.expected(key, f"seconds from {least:g} to {most:g}")
        return float(value)

    def flag(self, key: str) -> bool | None:
        """Return true or false, or None if the key is not set."""
        value = self._values.get(key)
        if value is not None and not isinstance(value, bool):
            raise self.expected(key, "true or false, without quotes")
        return value

    def error(self, key: str, problem: str) -> SettingsError:
        return SettingsError(f"{self._setting(key)}: {problem}", self._setting(key))

    def expected(self, key: str, description: str, hint: str = "") -> SettingsError:
        """Make the error that says what `key` should be, and what was found."""
        return self.error(key, f"expected {description}, found {_shown(self.get(key))}{hint}")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """Put the key in front of any CompanionError that the block raises."""
        try:
            yield
        except CompanionError as error:
            raise self.error(key, str(error)) from error

    def _setting(self, key: str) -> str:
        return f"{self._name}.{key}" if self._name else key

    def _number(self, key: str, default: float) -> object:
        """Return a key's value, as a number if it is a number in quotes."""
        value = self._values.get(key, default)
        if isinstance(value, str) and (number := re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", value.strip())):
            return float(number[0]) if number[1] else int(number[0])
        return value

    def _unknown(self, written: str, key: str) -> str:
        message = f"unknown key {quoted(written)}" + (f" in [{self._name}]" if self._name else "")
        if key in KEYS[""]:
            return f"{message}: it belongs at the top of the file, above every [section]"
        if homes := [f"[{name}]" for name, keys in SECTIONS.items() if key in keys]:
            return f"{message}: it belongs under {' or '.join(homes)}"
        return message + (suggestion(key, KEYS[self._name]) or f": expected one of {', '.join(KEYS[self._name])}")


def _shown(value: object) -> str:
    match value:
        case str():
            return quoted(value)
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "a huge number"
        case list():
            return "a list" if all(isinstance(item, str) for item in value) else "a list with something unquoted in it"
        case dict():
            return "a section"
    return printable(str(value))
