"""Koala Kart: the corrections that the referee's menu offers."""

from companion.games.koala.fixes import DIRECTIONS, EFFECTS
from companion.games.koala.places import name_space
from companion.games.koala.rulings import named
from companion.games.koala.state import HAND_LIMIT, SPACES, TRAPS, Board, KoalaState
from companion.games.koala.story import EFFECT_WORDS, show_laps
from companion.referee.corrections import HEAD_START, sit_out_fixes, turn_fix, winner_fix
from companion.referee.dialog import Fix
from companion.screens.words import who

_TRAPS = "Traps"
_TRACK = "The track"
_THIS_TURN = "This turn"
_A_FEW = 4
_HANDS = range(HAND_LIMIT + 1)


def fixes(state: KoalaState) -> list[Fix]:
    now, drivers = state.now, list(enumerate(state.drivers, 1))
    return [
        turn_fix(state.turn, state.seats, state.out),
        *(_laps(state, seat) for seat, _ in drivers),
        *(_effects(state, seat) for seat, _ in drivers),
        Fix(_THIS_TURN, f"{who(state.turn)} drives", "fix direction", DIRECTIONS, DIRECTIONS[now.backwards], str, True),
        Fix(_THIS_TURN, "Drives left", "fix drives", range(now.due + _A_FEW), str(now.due)),
        *(
            Fix("Surprise cards", f"{who(seat)}'s cards", f"fix cards {seat}", _HANDS, str(each.cards), catch_up=True)
            for seat, each in drivers
        ),
        *(_on_track(state, state.board) if state.board else _trap_counts(state)),
        *(
            Fix(HEAD_START, who(seat), f"fix head-start {seat}", range(state.laps_to_win), str(each.score), show_laps)
            for seat, each in drivers
        ),
        *sit_out_fixes(state.seats, state.out),
        winner_fix(state.seats),
    ]


def _laps(state: KoalaState, seat: int) -> Fix:
    laps = state.driver(seat).laps
    values = range(min(laps, 0) - 1, state.laps_to_win + 1)
    return Fix("Finish cards", f"{who(seat)}'s laps", f"fix laps {seat}", values, str(laps), show_laps, catch_up=True)


def _effects(state: KoalaState, seat: int) -> Fix:
    driver = state.driver(seat)
    current = next(word for word, flags in EFFECTS.items() if flags == (driver.skip, driver.backwards_next))
    label = f"{who(seat)}'s next turn"
    return Fix("Effects", label, f"fix effects {seat}", tuple(EFFECTS), current, EFFECT_WORDS.__getitem__, True)


def _trap_counts(state: KoalaState) -> list[Fix]:
    counts = zip(TRAPS, state.traps, strict=True)
    return [
        Fix(_TRAPS, f"{named(kind)} laid", f"fix traps {kind}", range(count + _A_FEW), str(count), catch_up=True)
        for kind, count in counts
    ]


def _on_track(state: KoalaState, board: Board) -> list[Fix]:
    def show(word: str) -> str:
        return " to ".join(name_space(board, int(space)) for space in word.split())

    spaces, symbols = range(board.length), range(1, board.length)
    found = [
        Fix("Places", f"Where is {who(seat)}?", f"fix place {seat}", spaces, str(place), show, catch_up=True)
        for seat, place in enumerate(board.places, 1)
    ]
    for kind in TRAPS:
        found.append(Fix(_TRAPS, f"Add {named(kind)}", f"fix lay {kind}", spaces, show=show))
        if laid := tuple(str(trap.space) for trap in sorted(board.laid) if trap.kind == kind):
            found.append(Fix(_TRAPS, f"Remove {named(kind)}", f"fix lift {kind}", laid, show=show))
    found += (Fix(_TRACK, f"Make it {named(kind)}", f"fix space {kind}", symbols, show=show) for kind in SPACES)
    found.append(Fix(_TRACK, "Add a space after", "fix insert", spaces, show=show))
    found.append(Fix(_TRACK, "Remove a space", "fix remove", symbols, show=show))
    # A dial sets one number, so the bridge's other end is where a kart stands.
    here = board.place(state.turn)
    ends = tuple(str(space) for space in spaces if space != here)
    found.append(Fix(_TRACK, f"Bridge from {who(state.turn)} to", f"fix bridge {here}", ends, show=show))
    if bridges := tuple(f"{low} {high}" for low, high in board.track.bridges):
        found.append(Fix(_TRACK, "Remove a bridge", "fix no-bridge", bridges, show=show))
    return [*found, Fix(_TRACK, "Drop the track", "fix track", ("off",), show=lambda _: "play on without it")]
