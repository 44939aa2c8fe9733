"""Koala Kart: looking back over what the box closed by itself, so that a late card still comes in time."""

from typing import NamedTuple

from companion.games.koala import rules
from companion.games.koala.route import ramp_entry, route_of
from companion.games.koala.state import BACKWARDS, FENCE, THORNS, Board, KoalaState, Ramp
from companion.referee.dialog import Answer, Line, View
from companion.referee.refusals import Illegal
from companion.screens.model import Side

KoalaView = View[KoalaState]
_BAD_STOPS = (f"hit {FENCE}", f"hit {THORNS}", f"hit {BACKWARDS}", f"land {BACKWARDS}")


class Moment(NamedTuple):
    """A state in which an entry can be made, once so many entries are taken back."""

    state: KoalaState
    take_back: int

    def answer(self, label: str, side: Side | None, *entries: str, warning: Line | None = None) -> Answer:
        return Answer(label, side, entries=entries, take_back=self.take_back, warning=warning)


def moments(view: KoalaView) -> tuple[list[Moment], list[Moment]]:
    """Those of this turn and those of the last, each newest first. The first is now."""
    own, late = [Moment(view.state, 0)], list[Moment]()
    for count, step in enumerate(reversed(view.steps), 1):
        if step.entry != rules.closing(step.before):
            break
        (late if late or step.entry == "end" else own).append(Moment(step.before, count))
    return own, late


def last_drive(view: KoalaView) -> tuple[Moment, Board] | None:
    """With a track, the moment before the box finished the drive, if nothing has been entered since."""
    own, late = moments(view)
    oldest = (late or own)[-1]
    board = oldest.state.board
    return (oldest, board) if board and oldest.state.now.go is not None else None


def open_ramps(state: KoalaState, board: Board) -> tuple[Ramp, ...]:
    return route_of(state, board).ramps if state.now.playable and not board.drive.lines else ()


def helpful_ramps(state: KoalaState, board: Board) -> list[Ramp]:
    """A bridge ahead, or a jump that escapes a trap or a backwards space."""
    route = route_of(state, board)
    ramps = open_ramps(state, board)
    helpful: list[Ramp] = [ramp for ramp in ramps if len(ramp) == 2 and not state.now.backwards]
    escape = route.entered[-1:]
    # In a backwards turn a fence is a help.
    is_bad = route.stop in _BAD_STOPS and not (state.now.backwards and route.stop == f"hit {FENCE}")
    if is_bad and escape in ramps:
        jumped = rules.play(state, ramp_entry(escape).split())
        if route.stop in _BAD_STOPS[:2] or route_of(jumped, jumped.board or board).stop not in _BAD_STOPS:
            helpful.insert(0, escape)
    return helpful


def forgotten(view: KoalaView, entry: str, label: str, side: Side) -> Answer | None:
    """Without a track: the answer that puts a line or a ramp into the last drive, and enters again what followed."""
    closed = int(bool(view.steps) and view.steps[-1].entry == "end")
    steps = view.steps[: len(view.steps) - closed]
    for count, step in enumerate(reversed(steps), 1):
        if step.entry == "end" or step.entry.startswith("fix") or step.before.board:
            break
        if step.entry.startswith(("land", "hit")):
            entries = _until_won(step.before, [entry, *(each.entry for each in steps[-count:])])
            return Answer(label, side, entries=entries, take_back=count + closed) if entries else None
    return None


def _until_won(state: KoalaState, entries: list[str]) -> tuple[str, ...]:
    """None of them if one is refused."""
    for count, entry in enumerate(entries, 1):
        try:
            state = rules.play(state, entry.split())
        except Illegal:
            return ()
        if state.winners:
            return tuple(entries[:count])
    return tuple(entries)
