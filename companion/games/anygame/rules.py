"""Any game: a tracker for turns, rounds, points and effects. It knows no game's rules, only how to count."""

from dataclasses import replace
from functools import cache
from typing import Any

from companion.games.anygame.options import TARGET, WINS, effect_names
from companion.games.anygame.state import (
    DURATIONS,
    MOST_EFFECTS,
    POINTS,
    SCORES,
    UNTIL_REMOVED,
    Player,
    Rule,
    Spell,
    TrackerState,
)
from companion.referee.header import Header
from companion.referee.refusals import Illegal, number, one_of, unknown_entry
from companion.referee.seats import next_seat, playing_seat

LASTING = (*map(str, DURATIONS), UNTIL_REMOVED)
_FORMS = (
    "next",
    "points SEAT N",
    "skip SEAT",
    "again",
    "reverse",
    "effect SEAT TURNS NAME",
    "clear SEAT NAME",
    "finish",
)


def start(header: Header) -> TrackerState:
    players = (Player(),) * len(header.players)
    return TrackerState(players, effect_names(header), WINS.read(header) == "lowest", int(TARGET.read(header)) or None)


def points_entry(seat: int, points: int) -> str:
    return f"points {seat} {points:+}"


def may_score(state: TrackerState, seat: int, points: int) -> bool:
    return points != 0 and points in POINTS and state.player(seat).score + points in SCORES


def may_get(state: TrackerState, seat: int) -> list[str]:
    """The effects that can be given to a player, or renewed."""
    held = [spell.name for spell in state.player(seat).spells]
    return list(state.effects) if len(held) < MOST_EFFECTS else held


def legal(state: TrackerState) -> list[str]:
    entries = ["next", "reverse", "finish", *["again"] * (not state.again)]
    for seat in state.playing:
        player = state.player(seat)
        entries += _points_entries(
            seat, max(POINTS[0], SCORES[0] - player.score), min(POINTS[-1], SCORES[-1] - player.score)
        )
        entries += [f"skip {seat}"] * (not player.skips)
        entries += (f"effect {seat} {turns} {name}" for name in may_get(state, seat) for turns in LASTING)
        entries += (f"clear {seat} {spell.name}" for spell in player.spells)
    return entries


def play(state: TrackerState, words: list[str]) -> TrackerState:
    def seat_of(word: str) -> int:
        return playing_seat(word, state.seats, state.out)

    def effect_of(name: list[str]) -> str:
        return one_of(" ".join(name), state.effects, "an effect")

    match words:
        case ["next"]:
            return _next(state)
        case ["points", seat, points]:
            return _points(state, seat_of(seat), number(points, POINTS, "a number of points"))
        case ["skip", seat]:
            return _skip(state, seat_of(seat))
        case ["again"]:
            if state.again:
                raise Illegal(Rule.AGAIN)
            return replace(state, again=True)
        case ["reverse"]:
            return replace(state, reversed=not state.reversed)
        case ["effect", seat, turns, *name] if name:
            lasts = None if one_of(turns, LASTING, "a number of turns") == UNTIL_REMOVED else int(turns)
            return _effect(state, seat_of(seat), Spell(effect_of(name), lasts))
        case ["clear", seat, *name] if name:
            return _clear(state, seat_of(seat), effect_of(name))
        case ["finish"]:
            return _finish(state)
    raise unknown_entry(_FORMS)


def describe(state: TrackerState) -> dict[str, Any]:
    players = []
    for seat, player in enumerate(state.players, 1):
        effects = [spell.name for spell in player.spells] + ["skip"] * player.skips
        effects += ["extra turn"] * (state.again and seat == state.turn)
        facts = {"score": player.score, "effects": sorted(effects), "turns_left": dict(player.spells)}
        players.append({**facts, "out": seat in state.out})
    return {"round": state.round, "reversed": state.reversed, "target": state.target, "players": players}


def with_score(state: TrackerState, seat: int, score: int) -> TrackerState:
    if score not in SCORES:
        raise Illegal(Rule.POINTS)
    return state.with_player(seat, state.player(seat)._replace(score=score))


def ended_by_target(state: TrackerState) -> TrackerState:
    reached = state.target is not None and any(state.player(seat).score >= state.target for seat in state.playing)
    return _finish(state) if reached else state


def pass_turn(state: TrackerState) -> TrackerState:
    """On to the next player who doesn't skip. A skipped turn counts as one had."""
    while True:
        played = state.played | {state.turn}
        over = played >= set(state.playing)
        turn = next_seat(state.turn, state.seats, state.out, -1 if state.reversed else 1)
        state = replace(state, turn=turn, again=False, round=state.round + over, played=frozenset() if over else played)
        if not state.player(turn).skips:
            return state
        state = _wear_off(state.with_player(turn, state.player(turn)._replace(skips=False)))


@cache
def _points_entries(seat: int, least: int, most: int) -> tuple[str, ...]:
    return tuple(points_entry(seat, points) for points in range(least, most + 1) if points)


def _next(state: TrackerState) -> TrackerState:
    # A corrected score ends the game only now, when the others have had the chance to be corrected too.
    if (ended := ended_by_target(state)).winners:
        return ended
    state = _wear_off(state)
    return replace(state, again=False) if state.again else pass_turn(state)


def _wear_off(state: TrackerState) -> TrackerState:
    player = state.player(state.turn)
    spells = tuple(Spell(name, turns and turns - 1) for name, turns in player.spells if turns != 1)
    return state.with_player(state.turn, player._replace(spells=spells))


def _points(state: TrackerState, seat: int, points: int) -> TrackerState:
    if not may_score(state, seat, points):
        raise Illegal(Rule.POINTS)
    return ended_by_target(with_score(state, seat, state.player(seat).score + points))


def _skip(state: TrackerState, seat: int) -> TrackerState:
    if state.player(seat).skips:
        raise Illegal(Rule.SKIP, seat=seat)
    return state.with_player(seat, state.player(seat)._replace(skips=True))


def _effect(state: TrackerState, seat: int, spell: Spell) -> TrackerState:
    if spell.name not in may_get(state, seat):
        raise Illegal(Rule.FEW_EFFECTS)
    player = state.player(seat)
    others = tuple(each for each in player.spells if each.name != spell.name)
    return state.with_player(seat, player._replace(spells=(*others, spell)))


def _clear(state: TrackerState, seat: int, name: str) -> TrackerState:
    player = state.player(seat)
    others = tuple(spell for spell in player.spells if spell.name != name)
    if others == player.spells:
        raise Illegal(Rule.NO_EFFECT)
    return state.with_player(seat, player._replace(spells=others))


def _finish(state: TrackerState) -> TrackerState:
    scores = {seat: state.player(seat).score for seat in state.playing}
    best = (min if state.lowest_wins else max)(scores.values())
    return replace(state, winners=tuple(seat for seat, score in scores.items() if score == best))
