"""A game in words, for reading away from the box."""

from typing import Any

from companion.referee.dialog import Step
from companion.referee.game import AnyGame
from companion.referee.header import Header
from companion.screens.model import Score
from companion.screens.words import Names, who


def commentary(game: AnyGame, header: Header, step: Step[Any]) -> str:
    """One entry, and what followed from it."""
    return Names(header.players).fill(f"{step.entry:<28} {'. '.join(line.text for line in game.dialog.narrate(step))}")


def summary(game: AnyGame, header: Header, state: Any) -> str:
    lines = [f"  {spell_out(score)}" for score in game.dialog.scores(state)]
    return Names(header.players).fill("\n".join(["", outcome(state.turn, state.winners), *lines, ""]))


def outcome(turn: int, winners: tuple[int, ...]) -> str:
    if not winners:
        return f"{who(turn)}'s turn"
    *others, last = map(who, winners)
    return f"{', '.join(others)} and {last} win" if others else f"{last} wins"


def spell_out(score: Score) -> str:
    """A score with its effects in words."""
    facts = [score.value, score.detail, *(f"{effect.mark.strip()} {effect.words}" for effect in score.effects)]
    return f"{who(score.seat)}: {', '.join(filter(None, facts))}"
