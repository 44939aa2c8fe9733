"""Simulated players, for the demo, the tests and counting presses."""

from random import Random
from typing import Generic, NamedTuple, TypeVar

from companion.kit import dice
from companion.kit.rules.moves import Entry
from companion.kit.rules.rulebook import Rulebook
from companion.vocabulary.dialog import View
from companion.vocabulary.header import Header

R = TypeVar("R", bound=Rulebook)


class SimulatedMove(NamedTuple):
    """A simulated player's move, given as the entries that it should make."""

    entries: tuple[str, ...]
    late: bool = False
    """The answer takes entries back first."""
    faces: tuple[str, ...] = ()
    """What a dice reader would send instead."""


class SimulatedPlayers(Generic[R]):
    """Players who pick a legal move at random, and then one of its entries. Override `choose` for cleverer ones."""

    def __init__(self, header: Header, random: Random) -> None:
        self.random = random

    def __call__(self, view: View[R]) -> SimulatedMove:
        chosen = self.choose(view)
        return SimulatedMove((chosen,), faces=dice.faces_of(view.state, chosen)) if isinstance(chosen, str) else chosen

    def choose(self, view: View[R]) -> Entry | SimulatedMove:
        game = view.state
        return self.random.choice(game.options(self.random.choice(list(filter(game.options, game.plays)))))
