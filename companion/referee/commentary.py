"""A game in words, for reading away from the box."""

import unicodedata
from typing import Any

from companion.messages import _, joined, listed, plural
from companion.referee.dialog import Step
from companion.referee.game import AnyGame
from companion.referee.header import Header
from companion.referee.scoreboard import Score
from companion.messages.words import Names, captioned, who


def commentary(game: AnyGame, header: Header, step: Step[Any]) -> str:
    """One entry, and what followed from it."""
    told = joined((line.text for line in game.dialog.narrate(step)), ". ")
    return Names(game.players(header, step.after)).fill(f"{step.entry:<28} {told}")


def summary(game: AnyGame, header: Header, state: Any) -> str:
    lines = [f"  {spell_out(score)}" for score in game.dialog.scores(state)]
    return Names(game.players(header, state)).fill("\n".join(["", str(headline(game, state)), *lines, ""]))


def headline(game: AnyGame, state: Any) -> str:
    return outcome(0 if game.is_over(state) else state.turn, state.winners, is_draw=game.rules.is_draw(state))


def outcome(turn: int, winners: tuple[int, ...], *, is_draw: bool = False) -> str:
    """Whose turn it is, or the result. `turn` is 0 once the game is over."""
    if is_draw:
        return _("A draw")
    if not winners:
        return _("{name}'s turn").format(name=who(turn)) if turn else _("Nobody wins")
    return plural("{names} wins", "{names} win").format(names=listed(map(who, winners)), count=len(winners))


def spell_out(score: Score) -> str:
    """A score with its effects in words."""
    effects = (joined([_icon_of(effect.mark), effect.words]) for effect in score.effects)
    return captioned(who(score.seat), joined([score.value, score.detail, *effects], ", "))


def _icon_of(mark: str) -> str:
    """Its letters, and the placeholders for them, are shorthand for the words."""
    return "".join(char for char in mark.strip() if not char.isalnum() and unicodedata.category(char) != "Co")
