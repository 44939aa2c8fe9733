"""Any game: simulated players of a simple dice race, in which something happens now and then."""

from random import Random

from companion.games.anygame.rules import may_get, may_score, points_entry
from companion.games.anygame.state import TrackerState
from companion.referee.dialog import View
from companion.referee.game import Family, Wish
from companion.referee.header import Header

_ROUNDS = 12
_SURPRISES = 0.15


def family(header: Header, random: Random) -> Family[TrackerState]:
    def wish(view: View[TrackerState]) -> Wish:
        state = view.state
        last = view.fresh[0].entry if view.fresh else "next"
        points = random.randint(1, 6)
        if state.round > _ROUNDS:
            return Wish(("finish",))
        if last == "next" and may_score(state, state.turn, points):
            return Wish((points_entry(state.turn, points),))
        if random.random() > _SURPRISES:
            return Wish(("next",))
        seat = random.choice(state.playing)
        events = ["reverse", f"effect {seat} 2 {random.choice(may_get(state, seat))}"]
        events += ["again"] * (not state.again) + [f"skip {seat}"] * (not state.player(seat).skips)
        return Wish((random.choice(events),))

    return wish
