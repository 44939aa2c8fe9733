"""The list of games: the box's own, a folder each, and those of other packages. The box sees only a game's `GAME`."""

import sys
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from companion.kit.game import AnyGame
from companion.messages import _
from companion.textfile import quoted
from companion.vocabulary.refusals import BadHeader, either

if TYPE_CHECKING:
    from companion.games.outside import Installed

FOLDERS = {
    "turbo-team": "turbo",
    "koala-kart": "koala",
    "sonic-super-team": "sonic",
    "any-game": "anygame",
    "yahtzee": "yahtzee",
    "snakes-and-ladders": "snakes",
}
AT_HOME = ("turbo-team", "koala-kart", "sonic-super-team")
"""The games that have a direction on the home screen. All the others are on the shelf."""
TRACKER = "any-game"

_faces: dict[str, tuple[str, ...]] = {}


def known_game(name: str) -> AnyGame | None:
    """Return a game by its name, or None. It is imported only now, so that a resumed game is on the screen sooner."""
    game = import_module(f"{__name__}.{FOLDERS[name]}").GAME if name in FOLDERS else _installed().games.get(name)
    if game:
        _faces[name] = game.faces
    return game


def find_game(name: str) -> AnyGame:
    if game := known_game(name):
        return game
    if cause := load_faults().get(name):
        raise BadHeader("game", _("{name} failed to load: {cause}").format(name=quoted(name), cause=cause))
    unknown = _("{name} is not a game that the box knows: expected {known}")
    raise BadHeader("game", unknown.format(name=quoted(name), known=either(game_names())))


def guess_game(text: str) -> AnyGame:
    """Find a game as someone might name it on a command line: "turbo" or "Turbo Team". The box's own come first."""
    typed = "-".join(text.lower().split())
    matches = [name for name in FOLDERS if typed and name.startswith(typed)]
    if len(matches) != 1:
        names = dict.fromkeys([*game_names(), *load_faults()])
        matches = [typed] if typed in names else [name for name in names if typed and name.startswith(typed)]
    return find_game(matches[0] if len(matches) == 1 else text)


def game_names() -> list[str]:
    """List the names of all the games that can be played, the box's own first."""
    return list(dict.fromkeys([*FOLDERS, *_installed().games]))


def all_games() -> list[AnyGame]:
    return [find_game(name) for name in game_names()]


def load_faults() -> dict[str, str]:
    """Return the games that are installed and did not load, each with the cause, in English for the maker."""
    return dict(_installed().faults)


def die_faces() -> list[str]:
    """List the words on the dice of the games that were asked for so far. It loads nothing, and suits any thread."""
    return [face for faces in list(_faces.values()) for face in faces]


def _installed() -> "Installed":
    return _installed_on(tuple(sys.path))


@lru_cache(maxsize=1)
def _installed_on(path: tuple[str, ...]) -> "Installed":
    """Load the games of other packages once, and again if a program changes where Python finds packages."""
    from companion.games.outside import load_installed

    return load_installed(taken=FOLDERS)
