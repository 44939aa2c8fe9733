"""Sonic Super Team: what has happened, and how things stand, in words."""

from companion.games.sonic import orders, places, rules
from companion.games.sonic.orders import SonicStep
from companion.games.sonic.rulings import CARD_NAMES, ICONS
from companion.games.sonic.state import BONUS, COLOUR_OF, JUMP, LOOP, PLAIN, RING, SPIKES, Rule, SonicState
from companion.games.sonic.track import race_order
from companion.referee.corrections import name_common_fix, show_seat
from companion.referee.dialog import Line
from companion.screens.model import Effect, Score
from companion.screens.words import counted, who

_LANDING_RULES = {PLAIN: Rule.PLAIN, BONUS: Rule.DRAW, RING: Rule.RING, SPIKES: Rule.SPIKES, LOOP: Rule.LOOP}
_UNDERFOOT = {RING: "a ring", SPIKES: "spikes"}


def narrate(step: SonicStep) -> list[Line]:
    due = list(orders.following(step))
    if step.after.runner and not step.entry.startswith("fix"):
        due = orders.run(step.after)
    lines = [name(step), *(Line(order.text, order.rule) for order in due)]
    if winners := step.after.winners:
        verb = "wins" if len(winners) == 1 else "win"
        rule = Rule.WIN if step.before.turn in winners else Rule.RIVAL_WIN
        lines.append(Line(f"{' and '.join(map(who, winners))} {verb}", "" if step.entry.startswith("fix") else rule))
    return lines


def name(step: SonicStep) -> Line:
    before = step.before
    match step.entry.split():
        case ["card", "special"]:
            return Line(f"{who(before.turn)} plays the Special", Rule.SPECIAL_TURN)
        case ["card", colour, value]:
            return Line(f"{who(before.turn)} plays {colour} {int(value)}", Rule.TURN)
        case ["run", figure]:
            own_colour = before.move and before.move.colour == COLOUR_OF[figure]
            return Line(f"{figure.title()} runs", Rule.RUN if own_colour else Rule.OTHER_COLOUR)
        case ["land", "finish"]:
            return Line(f"{before.runner.title()} finishes", Rule.FINISH)
        case ["land", kind]:
            double = len(rules.possible_landings(before)) == 2
            return Line(f"{before.runner.title()} lands on {kind}", Rule.DOUBLE if double else _LANDING_RULES[kind])
        case ["back"]:
            return Line(f"{before.looper.title()} falls back", Rule.ORDINARY)
        case ["bonus", card, seat]:
            return Line(f"{show_seat(seat)}: {CARD_NAMES[card]}", Rule.OWN_SIDE)
        case ["jump", seat, *_]:
            return Line(f"{show_seat(seat)}: {CARD_NAMES[JUMP]}", Rule.JUMP_ONCE)
    return Line(_name_fix(step))


def scores(state: SonicState) -> tuple[Score, ...]:
    return tuple(_score(state, seat) for seat in state.seats)


def standing(state: SonicState) -> list[str]:
    figures = [f"{figure.title()}: {places.show_spot(state, figure)}" for figure in race_order(state)]
    return [*figures, *(f"{who(seat)}: {_cards(state, seat)}" for seat in state.seats)]


def _cards(state: SonicState, seat: int) -> str:
    return f"{counted(state.hands[seat - 1], 'card')}, {state.bonus[seat - 1]} bonus"


def _initials(state: SonicState, seat: int, figure: str) -> str:
    """One letter, or two where a player has several figures that begin with an S."""
    alike = sum(other[0] == figure[0] for other in state.own_figures(seat))
    return figure[: min(2, alike)].title()


def _score(state: SonicState, seat: int) -> Score:
    effects = tuple(
        Effect(f" {_initials(state, seat, figure)}{ICONS[on]}", f"{figure.title()} is on {_UNDERFOOT[on]}")
        for figure, on in rules.effects(state, seat)
    )
    return Score(seat, str(state.score(seat)), effects, detail=_cards(state, seat), colours=state.teams[seat - 1])


def _name_fix(step: SonicStep) -> str:
    match step.entry.split()[1:]:
        case ["on", figure, *_]:
            return f"Fix: {figure.title()} {places.show_spot(step.after, figure)}"
        case ["bonus", seat, count]:
            return f"Fix: {show_seat(seat)} has {int(count)} {ICONS[BONUS]}"
        case ["hand", seat, count]:
            return f"Fix: {show_seat(seat)} has {counted(int(count), 'card')}"
        case ["hands", count]:
            return f"Fix: hands of {int(count)}"
        case ["head-start", seat, count]:
            return f"{show_seat(seat)} starts with {int(count)} {ICONS[BONUS]}"
        case ["landing", _]:
            return "Fix: another landing"
        case ["square", _, kind]:
            return f"Fix: a square is {kind}"
        case ["add-square", _]:
            return "Fix: one square more"
        case ["remove-square", _]:
            return "Fix: one square fewer"
        case ["track", "off"]:
            return "The track is dropped"
    return name_common_fix(step.entry)
