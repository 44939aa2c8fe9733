"""Sonic Super Team: looking back at the move that has just ended."""

from typing import NamedTuple

from companion.games.sonic import rules
from companion.games.sonic.state import SonicState
from companion.referee.dialog import View


class Moment(NamedTuple):
    """A state of the move, and how many entries have to be taken back to return to it."""

    state: SonicState
    take_back: int


def moments(view: View[SonicState]) -> list[Moment]:
    """The present state, and each one back to just before the last landing, if nothing has been entered since."""
    found = [Moment(view.state, 0)]
    steps = list(view.steps)
    for closing in ("back", "land"):
        if steps and steps[-1].entry.startswith(closing):
            found.append(Moment(steps.pop().before, len(found)))
    return found


def boosts(view: View[SonicState]) -> dict[str, Moment]:
    """Each `bonus` entry that can be made now or late, with the moment that it belongs to."""
    # No boost comes after a bonus card has been drawn.
    open_moments = [moment for moment in moments(view) if moment.state.bonus == view.state.bonus]
    return {entry: moment for moment in open_moments for entry in rules.boosts(moment.state)}


def landing(view: View[SonicState]) -> Moment | None:
    """The moment before the landing that is due or has just been made."""
    return next((moment for moment in moments(view) if moment.state.runner), None)
