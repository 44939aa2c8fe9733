"""The list of games. Each is one folder, whose `GAME` is all that the rest of the box sees of it."""

from importlib import import_module

from companion.referee.game import AnyGame
from companion.referee.refusals import BadHeader, either
from companion.textfile import quoted

FOLDERS = {
    "turbo-team": "turbo",
    "koala-kart": "koala",
    "sonic-super-team": "sonic",
    "any-game": "anygame",
}


def find_game(name: str) -> AnyGame:
    """A game is imported only when it is wanted, so that a resumed one is on the screen sooner."""
    if name not in FOLDERS:
        raise BadHeader("game", f"{quoted(name)} is not a game that the box knows: expected {either(FOLDERS)}")
    game: AnyGame = import_module(f"{__name__}.{FOLDERS[name]}").GAME
    return game


def guess_game(text: str) -> AnyGame:
    """A game as someone might name it on a command line: "turbo" or "Turbo Team"."""
    typed = "-".join(text.lower().split())
    matches = [name for name in FOLDERS if typed and name.startswith(typed)]
    return find_game(matches[0] if len(matches) == 1 else text)


def all_games() -> list[AnyGame]:
    return [find_game(name) for name in FOLDERS]
