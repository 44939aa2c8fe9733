"""Sonic Super Team: what the table has to do after an entry."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.games.sonic import cards, places, rules
from companion.games.sonic.rulings import ICONS
from companion.games.sonic.state import (
    BONUS,
    COLOUR_OF,
    FINISH,
    HAND,
    LOOP,
    RING,
    SHIELD,
    SPEED,
    SPIKES,
    SUPER,
    Rule,
    SonicState,
)
from companion.referee.dialog import Line, Step
from companion.screens.words import Icon, who

SonicStep = Step[SonicState]
_BONUS = ICONS[BONUS]
# About what the two lines for orders hold, once each order has its full stop.
_LINE, _ROOM = 26, 50


class Order(NamedTuple):
    text: str
    rule: Rule
    brief: str = ""
    """For a crowded screen."""


DEAL = Order(f"Deal {HAND} each", Rule.DEAL, f"Deal {HAND}")
_SHUFFLE = Order(f"Shuffle all, deal {HAND} each", Rule.SHUFFLE, "Shuffle, deal")


def for_screen(steps: Sequence[SonicStep], state: SonicState) -> tuple[Line, ...]:
    """The orders after the steps of one action, in as many words as there is room for."""
    due = [*_last_run(steps, state), *(order for step in steps for order in following(step))]
    full = tuple(Line(order.text, order.rule) for order in due)
    brief = tuple(Line(order.brief or order.text, order.rule) for order in due)
    # The landmark goes last of all: the distance says the same.
    bare = brief[:1] + tuple(line for line in brief[1:] if line.rule != Rule.TRUE_LANDING)
    return next(filter(_fit, (full, brief)), bare)


def _fit(lines: tuple[Line, ...]) -> bool:
    lengths = [len(line.text) for line in lines]
    return sum(lengths) + 2 * len(lines) <= _ROOM or (len(lines) <= 2 and max(lengths) <= _LINE)


def run(state: SonicState, before: SonicState | None = None) -> list[Order]:
    """How far the chosen figure goes and, with a track, where that is. `before` is the state before a boost."""
    assert state.move
    figure, go = state.runner.title(), rules.go(state)
    if state.track and state.move.slip:
        return [Order(f"{figure}: {places.show_square(state.track, rules.target(state))}", Rule.TRUE_LANDING)]
    # The figure may already have run, so a boost says what it adds.
    gain = f" (+{go - rules.go(before)})" if before else ""
    return [Order(f"{figure} GO {go}{gain}", _distance_rule(state), f"{figure} GO {go}"), *_destination(state)]


def following(step: SonicStep) -> Iterator[Order]:
    """All that follows from one entry, beside the run itself."""
    before, after = step.before, step.after
    match step.entry.split():
        case ["card", *words]:
            if cards.all_played(before, card := " ".join(words)):
                yield Order(f"{Icon.WARNING} Too many {card}s", Rule.COPIES, f"{Icon.WARNING}Extra card")
            if not after.move:
                yield from _special(step)
        case ["land", "bonus"] if after.bonus == before.bonus:
            yield Order(f"No {_BONUS} card is left", Rule.DECK, f"No {_BONUS} left")
        case ["land", "bonus"]:
            owner = who(before.owner(COLOUR_OF[before.runner]))
            yield Order(f"{owner}: take a {_BONUS} card", Rule.DRAW, f"{owner} +{_BONUS}")
        case ["land", "finish"]:
            yield Order(f"{before.runner.title()} is home {ICONS[FINISH]}", Rule.FINISH, f"Home {ICONS[FINISH]}")
        case ["back"] | ["bonus", "air", _]:
            yield _out_of_loop(step)
        case ["jump", _, figure]:
            yield _jump(after, figure)
        case ["jump", _, figure, "none"]:
            yield Order(f"No ring: {figure.title()} stays", Rule.JUMP_NONE)
    if after.deal != before.deal and not step.entry.startswith("fix deal"):
        yield _SHUFFLE if after.deal == 1 else DEAL


def _last_run(steps: Sequence[SonicStep], state: SonicState) -> list[Order]:
    """The run in progress, or one that the box has landed before anyone saw its distance."""
    last = next((step for step in reversed(steps) if step.after.runner), None)
    if not last:
        return run(state) if state.runner else []
    return run(last.after, last.before if last.entry.startswith("bonus") else None)


def _distance_rule(state: SonicState) -> Rule:
    assert state.move
    on, boosts = state.spot(state.runner).on, state.move.boosts
    if SUPER in boosts:
        return Rule.SPEED_SUPER if SPEED in boosts else Rule.SUPER
    if on == SPIKES:
        return Rule.SHIELD if SHIELD in boosts else Rule.SPIKES
    return Rule.SPEED if SPEED in boosts else Rule.RING if on == RING else Rule.PLAIN


def _destination(state: SonicState) -> list[Order]:
    # A loop and the finish have orders of their own.
    if not state.track or rules.possible_landings(state) in ([LOOP], [FINISH]):
        return []
    route = places.show_route(state.track, state.spot(state.runner).square, rules.target(state))
    return [Order(route, Rule.TRUE_LANDING, places.abridge(route))] if route else []


def _special(step: SonicStep) -> Iterator[Order]:
    drawers = [who(draw.seat) for draw in step.after.draws]
    if len(drawers) == len(step.after.teams):
        yield Order(f"All take a {_BONUS} card", Rule.SPECIAL, f"All +{_BONUS}")
    elif drawers:
        yield Order(f"{_BONUS} only for {', '.join(drawers)}", Rule.DECK, f"+{_BONUS} {' '.join(drawers)}")
    else:
        yield Order(f"No {_BONUS} card is left", Rule.DECK)
    if step.before.special_replaced:
        yield Order("Take the spare, go again", Rule.REPLACED, "Spare card, again")


def _out_of_loop(step: SonicStep) -> Order:
    figure = step.before.looper
    squares = abs(step.after.spot(figure).square - step.before.spot(figure).square)
    if step.entry != "back":
        way = f"on {squares}" if step.before.track else "on to plain"
        return Order(f"{figure.title()}: {way}", Rule.AIR_AHEAD)
    if step.before.track:
        return Order(f"{ICONS[LOOP]} Loop! Then back {squares}", Rule.LOOP, f"{ICONS[LOOP]} back {squares}")
    return Order(f"{figure.title()}: back to plain", Rule.LOOP)


def _jump(after: SonicState, figure: str) -> Order:
    if after.track and after.track[after.spot(figure).square] != RING:
        return Order(f"{figure.title()}: to the next ring, on a double", Rule.JUMP_DOUBLE)
    return Order(f"{figure.title()}: to next ring", Rule.JUMP)
