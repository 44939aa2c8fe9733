"""Koala Kart: what the table has to do after an action, in two lines of the screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.games.koala.places import name_end
from companion.games.koala.route import route_of
from companion.games.koala.rulings import ICONS, LAP_OWED
from companion.games.koala.state import BACKWARDS, SURPRISE, THORNS, TURBO, KoalaState, Rule
from companion.referee.dialog import Line, Step
from companion.screens.words import Icon, who

KoalaStep = Step[KoalaState]
_LETTERS_IN_A_LINE = 27
_SEATS = frozenset(map(who, range(1, 7)))
_CARD = Icon.CARD.value
_FLAG = Icon.FLAG.value


class Order(NamedTuple):
    """One thing for a driver to do, and the same in fewer letters."""

    seat: int
    text: str
    brief: str
    rule: Rule


def orders(steps: Sequence[KoalaStep]) -> tuple[Line, ...]:
    """After the steps of one action. If there is much to do, it is said more briefly."""
    last = next((step.after for step in reversed(steps) if step.entry != "end"), steps[0].before)
    # Without a track, a line or ramp with more behind it was added late, and the rest has been ordered already.
    news = steps[:1] if not last.board and steps[0].entry in ("line", "ramp") else steps
    things = [order for step in news for order in follows(step)]
    things += _cards(last, [card_rule(step) for step in news if earns_card(step)])
    skips = _skips([seat for step in steps for seat in skipped(step)])
    first = [line for step in steps if (line := drive_order(step, steps))][-1:]
    for brief in (False, True):
        for groups in ([things, skips], [things + skips], [things[:1], things[1:] + skips]):
            lines = [*first, *(_joined(group, brief, bool(first)) for group in groups if group)]
            if len(lines) <= 2 and all(fits(line.text) for line in lines):
                return tuple(lines)
    # The title shows whose turn it is, so the skips can go unsaid.
    return (*first, _joined(things, True, bool(first))) if things else tuple(first)


def fits(text: str) -> bool:
    """Whether a line fits the screen, with names of four letters."""
    return sum(4 if char in _SEATS else 1 if char.isascii() else 2 for char in text) <= _LETTERS_IN_A_LINE


def go(state: KoalaState, steps: int) -> str:
    return f"{'BACK' if state.now.backwards else 'GO'} {steps}"


def sum_of(step: KoalaStep) -> str:
    """A roll's dice, as a sum to be done."""
    _, first, second = step.entry.split()
    return f"{first} {'+' if step.before.adds_dice else '×'} {second}"


def drive_order(step: KoalaStep, steps: Sequence[KoalaStep] = ()) -> Line | None:
    """With a track, where the drive that this step finishes has led."""
    state, board = step.before, step.before.board
    if not board or not step.entry.startswith(("land", "hit")):
        return None
    end = name_end(board, route_of(state, board))
    ramps = ICONS["ramp"] if board.drive.ramps else ""
    order = f"{ramps}{go(state, board.drive.steps)}"
    where = f" to {end}" if end.startswith("the") else f", {end}" if end else ""
    if step.entry in ("hit fence", "hit thorns"):
        # The dice would take the kart further than the trap lets it go.
        order = f"{ramps}{go(state, len(route_of(state, board).entered))}"
        where = f", stop on {ICONS[step.entry.split()[1]]}"
    dice = [f"{sum_of(each)} = " for each in steps if each.entry.startswith("roll") and not end]
    forms = (f"{''.join(dice)}{order}{where}", f"{order}{where}", f"{order}{where.replace('the ', '')}")
    texts = [f"{who(state.turn)}: {form}" for form in forms]
    return Line(next(filter(fits, texts), texts[-1]), Rule.ROUTE)


def earns_card(step: KoalaStep) -> bool:
    seat = step.before.turn
    is_best_lap = step.after.driver(seat).best > step.before.driver(seat).best and not step.entry.startswith("fix")
    return is_best_lap or step.entry == f"land {SURPRISE}"


def card_rule(step: KoalaStep) -> Rule:
    """Why a step that earns a card does so."""
    return Rule.SURPRISE if step.entry == f"land {SURPRISE}" else Rule.LAP_CARD


def skipped(step: KoalaStep) -> list[int]:
    """Whose turn passed unplayed."""
    if step.entry != "end":
        return []
    pairs = enumerate(zip(step.before.drivers, step.after.drivers, strict=True), 1)
    return [seat for seat, (before, after) in pairs if before.skip and not after.skip]


def follows(step: KoalaStep) -> Iterator[Order]:
    """What one step asks of the table, apart from taking surprise cards and skipping."""
    seat = step.before.turn
    match step.entry.split():
        case ["roll", "stop"]:
            yield Order(seat, f"{Icon.STOP} stay put", Icon.STOP, Rule.STOP)
        case ["land", "turbo"] | ["turbo"]:
            rule = Rule.TURBO_CARD if step.entry == TURBO else Rule.TURBO_SPACE
            yield Order(seat, f"{ICONS[TURBO]} go again", f"{ICONS[TURBO]}again", rule)
        case ["land", "backwards"]:
            yield Order(seat, "backwards next turn", f"{ICONS[BACKWARDS]}next", Rule.BACKWARDS)
        case ["hit", kind]:
            yield Order(seat, f"remove the {ICONS[kind]}", f"-{ICONS[kind]}", Rule.TRAP_ACTS_ONCE)
            if kind == THORNS:
                yield Order(seat, f"{Icon.SKIP} next", f"{Icon.SKIP}next", Rule.THORNS)
            elif kind == BACKWARDS:
                yield Order(seat, "backwards next turn", f"{ICONS[BACKWARDS]}next", Rule.BACKWARDS_TRAP)
        case ["dart", other] if not step.before.driver(int(other)).skip:
            yield Order(int(other), f"{ICONS['dart']} miss a turn", ICONS["dart"], Rule.DART)
        case ["hearts", other, *_]:
            yield Order(seat, f"go to {who(int(other))}", f"to {who(int(other))}", Rule.HEARTS)
        case ["rod", other, *_]:
            yield Order(int(other), f"back to {who(seat)}", f"to {who(seat)}", Rule.ROD)
        case ["leave", kind, *_]:
            yield Order(seat, f"put the {ICONS[kind]} down", ICONS[kind], Rule.LEAVE)
        case ["ramp", *_] if not step.before.board:
            yield Order(seat, f"{ICONS['ramp']} jump", ICONS["ramp"], Rule.RAMP)
    if not step.entry.startswith("fix"):
        yield from _laps(step)


def _laps(step: KoalaStep) -> Iterator[Order]:
    for seat, (before, after) in enumerate(zip(step.before.drivers, step.after.drivers, strict=True), 1):
        if after.score > before.score:
            yield Order(seat, f"take a {_FLAG}", f"+{_FLAG}", Rule.LAP)
        elif after.score < before.score:
            yield Order(seat, f"give a {_FLAG} back", f"-{_FLAG}", Rule.LAP_LOST)
        elif after.laps > before.laps:
            yield Order(seat, f"lap paid, no {_FLAG}", f"no{_FLAG}", Rule.LAP_OWED)
        elif after.laps < before.laps:
            yield Order(seat, "you owe a lap", f"{LAP_OWED}lap", Rule.LAP_OWED)


def _cards(state: KoalaState, earned: list[Rule]) -> list[Order]:
    waits = min(len(earned), state.now.waiting)
    things = []
    if takes := len(earned) - waits:
        text = "take a card" if takes == 1 else f"take {takes} cards"
        things.append(Order(state.turn, text, "+" + _CARD * takes, earned[0]))
    if waits:
        text = f"hand full, swap {waits}"
        things.append(Order(state.turn, text, "swap" + _CARD * waits, Rule.HAND_LIMIT))
    return things


def _skips(seats: list[int]) -> list[Order]:
    if not seats:
        return []
    names = ", ".join(map(who, seats))
    text = f"{names} skip{'s' if len(seats) == 1 else ''}"
    return [Order(0, text, f"{names}{Icon.SKIP}" if len(seats) < 3 else f"next {len(seats)} skip", Rule.SKIP_FIRST)]


def _joined(things: list[Order], brief: bool, named: bool) -> Line:
    """One line. An order names its driver, unless the one before it has."""
    parts, seat = [], things[0].seat if named and things[0].rule not in (Rule.DART, Rule.ROD) else 0
    for order in things:
        name = f"{who(order.seat)}: " if order.seat not in (seat, 0) else ""
        parts.append(name + (order.brief if brief else order.text))
        seat = order.seat
    return Line((" " if brief else ", ").join(parts), things[-1].rule)
