"""Games from other packages, which name theirs in an entry point. docs/new-game.md shows how to write one."""

import gettext
import re
import sys
import unicodedata
from collections.abc import Collection, Iterator
from importlib.metadata import EntryPoint, distributions
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from companion.errors import CompanionError, where_raised
from companion.icons import add_icons, read_icons
from companion.kit.game import AnyGame, Game
from companion.kit.mistakes import find_mistakes
from companion.messages import CATALOGUES, DOMAIN
from companion.textfile import printable, quoted

GROUP = "tabletop_companion.games"
# Records and reader lines are read in any letter case, and split at spaces and commas.
_WORD = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_WORD_RULE = "use only a to z, digits and hyphens"
_MOST_MISTAKES = 3


class Installed(NamedTuple):
    games: dict[str, AnyGame]
    faults: dict[str, str]


def load_installed(taken: Collection[str]) -> Installed:
    """Load the games of other packages, by name. A game that fails leaves no icon or translation behind."""
    games: dict[str, AnyGame] = {}
    faults: dict[str, str] = {}
    for entry in sorted(_entry_points(faults), key=lambda entry: (entry.name, entry.value)):
        try:
            if entry.name in taken or entry.name in games:
                raise CompanionError(f"{entry.value} takes a name that another game has")
            games[entry.name] = _load(entry)
        except CompanionError as error:
            faults[entry.name] = printable(str(error))
        except (Exception, SystemExit) as error:
            faults[entry.name] = printable(f"{type(error).__name__}: {error} (at {where_raised(error)})")
    return Installed(games, faults)


def _entry_points(faults: dict[str, str]) -> Iterator[EntryPoint]:
    """Yield the games' entry points package by package, since `entry_points()` fails if any one list is damaged."""
    seen = set()
    for package in distributions():
        try:
            entries = package.entry_points.select(group=GROUP)
        except Exception:
            faults[package.name] = "the package's list of entry points is damaged: install it again"
            continue
        # Of two copies of a package, Python imports the first.
        if entries and package.name not in seen:
            seen.add(package.name)
            yield from entries


def _load(entry: EntryPoint) -> AnyGame:
    if not _WORD.fullmatch(entry.name):
        raise CompanionError(f"no record could name it: {_WORD_RULE}")
    game = entry.load()
    if not isinstance(game, Game):
        raise CompanionError(f"{entry.value} is not a Game")
    if game.name != entry.name:
        raise CompanionError(f"{entry.value} calls itself {quoted(str(game.name))}, unlike its entry point")
    if isinstance(game.faces, str) or not all(_WORD.fullmatch(face) for face in game.faces):
        raise CompanionError(f"its faces are not a tuple of words that a reader can send: {_WORD_RULE}")
    if mistakes := find_mistakes(game):
        others = f" (and {len(mistakes) - _MOST_MISTAKES} more)" if len(mistakes) > _MOST_MISTAKES else ""
        raise CompanionError("; ".join(mistakes[:_MOST_MISTAKES]) + others)
    folder = Path(sys.modules[entry.module].__file__ or "").parent
    icons = read_icons(folder / "icons.txt") if (folder / "icons.txt").exists() else {}
    if letters := [char for char in icons if unicodedata.category(char) != "So"]:
        raise CompanionError(f"{folder / 'icons.txt'}: {quoted(letters[0])} is not an emoji, and the fonts draw it")
    catalogues = list(folder.glob(f"locale/*/LC_MESSAGES/{DOMAIN}.mo"))
    for path in catalogues:
        _check_catalogue(path)
    add_icons(icons)
    if catalogues:
        CATALOGUES.add(folder / "locale")
    return game


def _check_catalogue(path: Path) -> None:
    """Refuse a faulty catalogue. It would otherwise fail only in mid-game, or when the language is changed."""
    try:
        with path.open("rb") as file:
            catalogue: Any = gettext.GNUTranslations(file)
        # gettext has no public way to list the messages. A plural's key is its singular and the number of a form.
        for key, text in catalogue._catalog.items():
            english, facts = (key[0], {"count"}) if isinstance(key, tuple) else (key, set())
            if english and (unknown := _placeholders(text) - _placeholders(english) - facts):
                raise ValueError(f"{quoted(english)} has no {{{min(unknown)}}}, but its translation does")
    except Exception as error:
        raise CompanionError(f"{path} is not a sound catalogue: {error}") from error


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}
