"""Sonic Super Team: play a card of any colour, and run a figure of that colour, even a rival's.

Rings double a move, spikes cut it to 1, and loops throw a figure back. The first side with all its figures home wins.
"""

from dataclasses import replace
from typing import Any

from companion.games.sonic import cards
from companion.games.sonic.options import BOOSTS_RULE, SPECIAL_RULE, read_teams
from companion.games.sonic.state import (
    AIR,
    BONUS,
    BOOSTS,
    COLOUR_OF,
    COLOURS,
    FIGURES,
    FIGURES_OF,
    FINISH,
    HAND,
    HOME,
    LANDINGS,
    LOOP,
    NUMBERS,
    PLAIN,
    RING,
    SHIELD,
    SPECIAL,
    SPEED,
    SPIKES,
    SUPER,
    Draw,
    Move,
    Rule,
    SonicState,
)
from companion.games.sonic.track import TRACKS, landings, next_ahead, ordinary_behind
from companion.referee.header import Header
from companion.referee.refusals import Illegal, either, number, one_of, unknown_entry
from companion.referee.seats import parse_seat

_FORMS = ("card COLOUR N", "card special", "run FIGURE", "bonus CARD SEAT", "land SQUARE", "back", "jump SEAT FIGURE")
_CARDS_OF = {colour: [f"card {colour} {value}" for value in NUMBERS] for colour in COLOURS}


def start(header: Header) -> SonicState:
    teams, track = read_teams(header), TRACKS.read(header)
    return SonicState(
        teams,
        hands=(HAND,) * len(teams),
        bonus=(0,) * len(teams),
        track=track.squares if track else None,
        special_replaced=SPECIAL_RULE.read(header) == "replaced",
        one_boost=BOOSTS_RULE.read(header) == "one",
    )


def legal(state: SonicState) -> list[str]:
    if not state.move:
        return [*(card for colour in state.colours for card in _CARDS_OF[colour]), "card special", *jumps(state)]
    if state.looper:
        return ["back", *boosts(state)]
    if state.runner:
        return [*(f"land {kind}" for kind in possible_landings(state)), *boosts(state)]
    return [f"run {figure}" for figure in runners(state, state.move.colour)]


def closing(state: SonicState) -> str | None:
    if state.looper:
        return "back"
    if not (state.track and state.runner):
        return None
    kind, *other_side = possible_landings(state)
    # A boost can't come after a bonus card has been drawn, so that landing waits.
    return None if other_side or (kind == BONUS and boosts(state)) else f"land {kind}"


def play(state: SonicState, words: list[str]) -> SonicState:
    match words:
        case ["card", "special"]:
            return _special(state)
        case ["card", colour, value]:
            return _card(state, one_of(colour, COLOURS, "a colour"), number(value, NUMBERS, "a card's number"))
        case ["run", figure]:
            return _run(state, parse_figure(state, figure))
        case ["land", kind]:
            return _land(state, one_of(kind, LANDINGS, "a landing"))
        case ["back"]:
            return go_back(state)
        case ["bonus", card, seat]:
            return _boost(state, one_of(card, (*BOOSTS, AIR), "a boost"), parse_seat(seat, len(state.teams)))
        case ["jump", seat, figure] | ["jump", seat, figure, "none"]:
            return _jump(state, parse_seat(seat, len(state.teams)), parse_figure(state, figure), len(words) == 3)
    raise unknown_entry(_FORMS)


def parse_figure(state: SonicState, word: str) -> str:
    if COLOUR_OF[one_of(word, FIGURES, "a figure")] not in state.colours:
        raise Illegal(Rule.ABSENT, colour=COLOUR_OF[word])
    return word


def runners(state: SonicState, colour: str) -> list[str]:
    """The figures that a card can move: those of its colour, or once both are home, the rest of their side."""
    return state.racing(FIGURES_OF[colour]) or state.racing(state.side_figures(state.owner(colour)))


def distance(card: int, on: str, played: frozenset[str] = frozenset()) -> int:
    if on == SPIKES and SHIELD not in played:
        return 1
    # Speed Boost counts before any doubling.
    steps = card + 1 if SPEED in played else card
    return steps * 2 if on == RING or SUPER in played else steps


def go(state: SonicState) -> int:
    """How far the chosen figure runs."""
    assert state.move
    return distance(state.move.number, state.spot(state.move.figure).on, state.move.boosts)


def target(state: SonicState) -> int:
    """The square that the chosen figure reaches on a track. Any beyond the last is home."""
    assert state.move
    return max(0, state.spot(state.move.figure).square + go(state) + state.move.slip)


def possible_landings(state: SonicState) -> list[str]:
    return landings(state.track, target(state)) if state.track else list(LANDINGS)


def boosts(state: SonicState) -> list[str]:
    """The `bonus` entries that are legal now."""
    if not (state.move and state.move.figure):
        return []
    holders = [seat for seat in state.side_of(state.move.figure) if state.bonus[seat - 1]]
    return [f"bonus {card} {seat}" for card in (*BOOSTS, AIR) for seat in holders if not _objection(state, card)]


def jumps(state: SonicState) -> list[str]:
    """The `jump` entries that are legal now."""
    entries = (
        f"jump {draw.seat} {figure}{'' if to_ring else ' none'}"
        for draw in state.draws
        for figure in state.racing([draw.figure] if draw.figure else state.side_figures(draw.seat))
        for to_ring in (True, False)
        if not state.track or to_ring == (_ring_ahead(state, figure) is not None)
    )
    return list(dict.fromkeys(entries))


def describe(state: SonicState) -> dict[str, Any]:
    spots = {figure: state.spot(figure) for figure in state.figures}
    players = [
        {
            "score": state.score(seat),
            "effects": sorted(f"{figure} {on}" for figure, on in effects(state, seat)),
            "hand": state.hands[seat - 1],
            "bonus": state.bonus[seat - 1],
            "colours": sorted(state.teams[seat - 1]),
        }
        for seat in state.seats
    ]
    figures = {
        figure: {"on": on, "square": square if state.track and on != HOME else None}
        for figure, (on, square) in spots.items()
    }
    return {"go": go(state) if state.runner else None, "deal": state.deal, "figures": figures, "players": players}


def effects(state: SonicState, seat: int) -> list[tuple[str, str]]:
    """The seat's own figures that stand on a ring or on spikes."""
    return [(figure, on) for figure in state.own_figures(seat) if (on := state.spot(figure).on) in (RING, SPIKES)]


def bring_home(state: SonicState, figure: str) -> SonicState:
    state = state.with_spot(figure, HOME, len(state.track) - 1 if state.track else 0)
    side = state.side_of(figure)
    # A side wins at once, whoever played the card.
    return state if state.racing(state.side_figures(side[0])) else replace(state, winners=side, move=None)


def go_back(state: SonicState) -> SonicState:
    if not state.looper:
        raise Illegal(Rule.LOOP)
    square = ordinary_behind(state.track, state.spot(state.looper).square) if state.track else 0
    return cards.end_turn(state.with_spot(state.looper, PLAIN, square))


def _card(state: SonicState, colour: str, value: int) -> SonicState:
    if state.move:
        raise _out_of_order(state)
    if colour not in state.colours:
        raise Illegal(Rule.ABSENT, colour=colour)
    return replace(cards.lay(state, f"{colour} {value}"), move=Move(colour, value))


def _special(state: SonicState) -> SonicState:
    if state.move:
        raise _out_of_order(state)
    after = cards.lay(state, SPECIAL)
    # Everyone draws, clockwise from its player.
    for seat in (*state.seats[state.turn - 1 :], *state.seats[: state.turn - 1]):
        after = cards.draw(after, Draw(seat))
    return replace(after, hands=state.hands) if state.special_replaced else cards.end_turn(after)


def _run(state: SonicState, figure: str) -> SonicState:
    if not state.move or state.move.figure:
        raise _out_of_order(state)
    allowed = runners(state, state.move.colour)
    if figure not in allowed:
        rule = Rule.RUN if COLOUR_OF[allowed[0]] == state.move.colour else Rule.OTHER_COLOUR
        raise Illegal(rule, figures=either(map(str.title, allowed)))
    return replace(state, move=state.move._replace(figure=figure))


def _land(state: SonicState, kind: str) -> SonicState:
    figure = state.runner
    if not figure:
        raise _out_of_order(state)
    if kind not in possible_landings(state):
        raise Illegal(Rule.TRUE_LANDING, kinds=either(possible_landings(state)))
    if kind == FINISH:
        state = bring_home(state, figure)
        return state if state.winners else cards.end_turn(state)
    state = state.with_spot(figure, kind, target(state) if state.track else 0)
    if kind == BONUS:
        state = cards.draw(state, Draw(state.owner(COLOUR_OF[figure]), figure))
    return state if kind == LOOP else cards.end_turn(state)


def _boost(state: SonicState, card: str, seat: int) -> SonicState:
    if not (state.move and state.move.figure):
        raise Illegal(Rule.AIR if card == AIR else Rule.BOOST_TIME)
    move = state.move
    if seat not in state.side_of(move.figure):
        raise Illegal(Rule.RIVAL, seat=seat, figure=move.figure.title())
    if rule := _objection(state, card):
        raise Illegal(rule)
    state = cards.spend(state, seat)
    if card == AIR:
        return cards.end_turn(state.with_spot(move.figure, PLAIN, _way_out(state) or 0))
    return replace(state, move=move._replace(boosts=move.boosts | {card}))


def _objection(state: SonicState, card: str) -> Rule | None:
    """The rule that forbids this boost for the moving figure, whoever plays it."""
    assert state.move
    on, played = state.spot(state.move.figure).on, state.move.boosts
    if card == AIR:
        if on != LOOP:
            return Rule.AIR
        # Only a corrected track can leave a figure with nowhere to go.
        return Rule.AIR_AHEAD if state.track and _way_out(state) is None else None
    if on == LOOP:
        return Rule.BOOST_TIME
    if card in played:
        return Rule.COMBINE
    if played and state.one_boost:
        return Rule.ONE_BOOST
    if card == SPEED and on == SPIKES and SHIELD not in played:
        return Rule.SPEED_SPIKES
    if card == SUPER and on != PLAIN:
        return Rule.SUPER_PLAIN if on == BONUS or SHIELD in played else Rule.SUPER
    return Rule.SHIELD if card == SHIELD and on != SPIKES else None


def _jump(state: SonicState, seat: int, figure: str, to_ring: bool) -> SonicState:
    draws = [draw for draw in state.draws if draw.seat == seat]
    if not draws:
        raise Illegal(Rule.JUMP_ONCE, seat=seat)
    draw = next((draw for draw in draws if draw.figure in (figure, "")), None)
    if not draw:
        raise Illegal(Rule.JUMP_LANDED)
    if figure not in state.racing(state.side_figures(seat)):
        raise Illegal(Rule.JUMP_SIDE)
    ring = _ring_ahead(state, figure)
    if state.track and to_ring != (ring is not None):
        raise Illegal(Rule.JUMP_NONE if to_ring else Rule.JUMP)
    state = cards.spend(replace(state, draws=cards.without(state.draws, draw)), seat)
    return state.with_spot(figure, RING, ring or 0) if to_ring else state


def _ring_ahead(state: SonicState, figure: str) -> int | None:
    return next_ahead(state.track, state.spot(figure).square, RING) if state.track else None


def _way_out(state: SonicState) -> int | None:
    return next_ahead(state.track, state.spot(state.looper).square, PLAIN) if state.track else None


def _out_of_order(state: SonicState) -> Illegal:
    """Names what is due instead."""
    if not state.move:
        return Illegal(Rule.TURN)
    return Illegal(Rule.LOOP if state.looper else Rule.LAND if state.runner else Rule.RUN)
