"""Any game: corrections from the referee's menu."""

from dataclasses import replace

from companion.games.anygame.options import TARGET, WINS
from companion.games.anygame.rules import ended_by_target, pass_turn, play, with_score
from companion.games.anygame.state import OVER, TrackerState
from companion.referee.refusals import amount, number, unknown_entry
from companion.referee.seats import parse_seat, parse_yes, playing_seat, sitting_out

ROUNDS = range(1, 100_000)
_FORMS = (
    "fix score SEAT N",
    "fix round N",
    "fix skip SEAT yes",
    "fix again yes",
    "fix reversed yes",
    "fix effect SEAT NAME TURNS",
    "fix head-start SEAT N",
    "fix turn SEAT",
    "fix out SEAT yes",
    "fix winner SEAT",
    "fix rule KEY VALUE",
)


def fix(state: TrackerState, words: list[str]) -> TrackerState:
    match words:
        case ["score", word, score]:
            return with_score(state, parse_seat(word, state.seats), amount(score))
        case ["head-start", word, points]:
            seat, lead = parse_seat(word, state.seats), amount(points)
            return with_score(state, seat, state.player(seat).score + (-lead if state.lowest_wins else lead))
        case ["round", count]:
            return replace(state, round=number(count, ROUNDS, "a round"))
        case ["skip", word, skips]:
            seat = parse_seat(word, state.seats)
            return state.with_player(seat, state.player(seat)._replace(skips=parse_yes(skips)))
        case ["again", again]:
            return replace(state, again=parse_yes(again))
        case ["reversed", answer]:
            return replace(state, reversed=parse_yes(answer))
        case ["effect", word, *name, turns] if name:
            return play(state, ["clear", word, *name] if turns == OVER else ["effect", word, turns, *name])
        case ["turn", word]:
            seat = playing_seat(word, state.seats, state.out)
            return replace(state, turn=seat, again=False, played=state.played - {seat})
        case ["out", word, leaves]:
            out = sitting_out(state.out, parse_seat(word, state.seats), parse_yes(leaves), state.seats)
            return ended_by_target(pass_turn(replace(state, out=out)) if state.turn in out else replace(state, out=out))
        case ["winner", word]:
            return replace(state, winners=(parse_seat(word, state.seats),))
        case ["rule", "wins", value]:
            return replace(state, lowest_wins=WINS.parse(value) == "lowest")
        case ["rule", "target", value]:
            return ended_by_target(replace(state, target=int(TARGET.parse(value)) or None))
    raise unknown_entry(_FORMS)
