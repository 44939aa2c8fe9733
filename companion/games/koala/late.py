"""Koala Kart: finds the earlier moments at which a late card, ramp or lap can still be entered."""

from collections.abc import Callable

from companion.games.koala.fixes import Koala
from companion.games.koala.state import Ramp
from companion.games.koala.words import BACKWARDS, FENCE, THORNS
from companion.kit import Answer, Entry, Moment, View, entry_in, moments
from companion.vocabulary.pad import Side


def turns(view: View[Koala]) -> tuple[list[Moment[Koala]], list[Moment[Koala]]]:
    """Return the moments of this turn and those of the last, each newest first."""
    found = moments(view)
    own = next((at for at, moment in enumerate(found) if not moment.game.drives), len(found))
    return found[:own], found[own:]


def last_drive(view: View[Koala]) -> Moment[Koala] | None:
    """Return the moment before the box finished a drive on a track, if nothing has been entered since."""
    oldest = moments(view)[-1]
    return oldest if oldest.game.track and oldest.game.go is not None else None


def helpful_ramps(game: Koala) -> list[Ramp]:
    """List the ramps that are worth offering: a jump that escapes a trap or a backwards space, and bridges ahead."""
    route = game.route()
    if not game.playable or game.lines_crossed:
        return []
    helpful: list[Ramp] = [ramp for ramp in route.ramps if len(ramp) == 2 and not game.backwards]
    escape, stop = route.entered[-1:], game.kind_at(route.entered[-1])
    if stop == BACKWARDS and escape in route.ramps:
        escapes = game.after(game.entry(game.ramp, escape)).kinds_on_route()[-1] not in (FENCE, THORNS, BACKWARDS)
    else:
        # In a backwards turn a fence shortens the way back, so nobody wants to jump it.
        escapes = escape in route.ramps and (stop == THORNS or (stop == FENCE and not game.backwards))
    return [escape, *helpful] if escapes else helpful


def forgotten(view: View[Koala], move: Callable[..., None], label: str, side: Side) -> Answer | None:
    """Return the answer that adds a forgotten line or ramp to the last drive, or None if it can't be added.

    It is for a race without a track. It takes back the end of the drive and what followed, and enters them again.
    """
    closed = 1 if view.steps and entry_in(view.steps[-1]).calls(Koala.end) else 0
    steps = view.steps[: len(view.steps) - closed]
    for count, step in enumerate(reversed(steps), 1):
        if entry_in(step).calls(Koala.end) or entry_in(step).move.is_fix or step.before.track:
            break
        if entry_in(step).calls(Koala.land, Koala.hit):
            entry = step.before.offers(move)[0]
            entries = _until_a_win(step.before, (entry, *map(entry_in, steps[-count:])))
            answer = Answer(label, side, entries=entries, take_back=count + closed, warning=entry.objection)
            return answer if entries else None
    return None


def _until_a_win(game: Koala, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Return the entries up to the first that wins, or none if one of them would be refused."""
    for count, entry in enumerate(entries, 1):
        if not game.allows(entry):
            return ()
        game = game.after(entry)
        if game.winners:
            return entries[:count]
    return entries
