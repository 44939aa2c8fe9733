"""Koala Kart: what has happened, and how things stand, in words."""

from companion.games.koala import orders, rules
from companion.games.koala.options import LAPS
from companion.games.koala.orders import KoalaStep
from companion.games.koala.places import name_space
from companion.games.koala.route import gap, race_order
from companion.games.koala.rulings import BACKWARDS_NOW, ICONS, LAP_OWED, named
from companion.games.koala.state import BACKWARDS, FENCE, SURPRISE, THORNS, TRAPS, TURBO, KoalaState, Rule
from companion.games.koala.track import KART_COLOURS
from companion.referee.corrections import SITS_OUT, name_common_fix, show_seat
from companion.referee.dialog import Line
from companion.screens.model import Effect, Score
from companion.screens.words import Icon, counted, ordinal, who

_EFFECTS = {
    "backwards": Effect(BACKWARDS_NOW, "drives backwards now"),
    "backwards next": Effect(ICONS[BACKWARDS], "backwards next turn"),
    "lap owed": Effect(LAP_OWED, "owes a lap"),
    "skip": Effect(Icon.SKIP, "skips a turn"),
}
EFFECT_WORDS = {
    "none": "none",
    "skip": f"{Icon.SKIP} skips",
    "backwards": f"{ICONS[BACKWARDS]} backwards",
    "both": f"{Icon.SKIP} then {ICONS[BACKWARDS]}",
}
_SPACE_RULES = {SURPRISE: Rule.SURPRISE, TURBO: Rule.TURBO_SPACE, BACKWARDS: Rule.BACKWARDS}
_TRAP_RULES = {FENCE: Rule.FENCE, THORNS: Rule.THORNS, BACKWARDS: Rule.BACKWARDS_TRAP}


def narrate(step: KoalaStep) -> list[Line]:
    lines = [name(step), *filter(None, [orders.drive_order(step)])]
    lines += (Line(f"{who(order.seat)}: {order.text}", order.rule) for order in orders.follows(step))
    if orders.earns_card(step):
        lines.append(_earned(step))
    lines += _fine_points(step)
    lines += (Line(f"{who(seat)} skips", Rule.SKIP_FIRST) for seat in orders.skipped(step))
    if step.after.winners and not step.entry.startswith("fix"):
        rule = Rule.WIN if step.after.laps_to_win == int(LAPS.default) else Rule.AGREED_LAPS
        lines.append(Line(f"{who(step.after.turn)} wins", rule))
    return lines


def scores(state: KoalaState) -> tuple[Score, ...]:
    places = race_order(state, state.board) if state.board else {}
    return tuple(_score(state, seat, places.get(seat)) for seat in range(1, state.seats + 1))


def standing(state: KoalaState) -> list[str]:
    if not (board := state.board):
        drivers = [f"{who(seat)}: {_holds(state, seat)}" for seat in range(1, state.seats + 1)]
        return [*drivers, *(f"{named(kind)}: {state.lying(kind)} on the track" for kind in TRAPS if state.lying(kind))]
    places = race_order(state, board)
    return [
        *(f"{who(seat)}: {name_space(board, board.place(seat))}" for seat in places),
        *(f"{named(kind)}: {name_space(board, space)}" for space, kind in sorted(board.laid)),
        *(f"{who(seat)}: {_holds(state, seat)}" for seat in places),
    ]


def show_laps(word: str) -> str:
    laps = int(word)
    return f"owes {counted(-laps, 'lap')}" if laps < 0 else f"{laps} {Icon.FLAG}"


def name(step: KoalaStep) -> Line:
    state, player = step.before, who(step.before.turn)
    match step.entry.split():
        case ["roll", "stop"]:
            return Line(f"{player} throws STOP", Rule.STOP)
        case ["roll", *_]:
            rule = Rule.ADD if state.adds_dice else Rule.DICE
            return Line(f"{player} throws {orders.sum_of(step)} = {step.after.now.go}", rule)
        case ["land", kind]:
            return Line(f"{player} on {named(kind)}", _SPACE_RULES.get(kind, ""))
        case ["hit", kind]:
            return Line(f"{player} hits {named(kind)}", _TRAP_RULES[kind])
        case ["line"] if state.now.backwards:
            return Line(f"{player} backs over the line", Rule.LINE_MOMENT)
        case ["line"]:
            return Line(f"{player} crosses the line", Rule.LAP)
        case ["ramp" | "turbo" as card, *_]:
            return Line(f"{player} plays {named(card)}", Rule.RAMP if card == "ramp" else Rule.ANY_TIME)
        case ["dart" | "hearts" | "rod" as card, other, *_]:
            return Line(f"{player}: {named(card)} at {show_seat(other)}", Rule(card))
        case ["leave", kind, *_]:
            return Line(f"{player} leaves {named(kind)}", Rule.TRAP_OWNER)
        case ["trade", other]:
            return Line(f"{player} trades with {show_seat(other)}", Rule.TRADE)
        case ["discard"]:
            return Line(f"{player} discards", Rule.DISCARD)
        case ["end"]:
            return Line(f"{player}'s turn ends")
    return Line(_name_fix(step))


def _name_fix(step: KoalaStep) -> str:
    board = step.after.board
    match step.entry.split()[1:]:
        case ["laps", seat, laps]:
            return f"Fix: {show_seat(seat)} {show_laps(laps)}"
        case ["head-start", seat, laps]:
            return f"{show_seat(seat)} starts with {show_laps(laps)}"
        case ["cards", seat, cards]:
            return f"Fix: {show_seat(seat)} has {counted(int(cards), 'card')}"
        case ["effects", seat, which]:
            return f"Fix: {show_seat(seat)} {'has no effects' if which == 'none' else EFFECT_WORDS[which]}"
        case ["direction", way]:
            return f"Fix: drive {way}"
        case ["drives", count]:
            return f"Fix: {counted(int(count), 'drive')} due"
        case ["traps", kind, count]:
            return f"Fix: {int(count)} {ICONS[kind]} on the track"
        case ["lay" | "lift" as change, kind, _]:
            return f"Fix: {named(kind)} {'added' if change == 'lay' else 'gone'}"
        case ["place", seat, space] if board:
            return f"Fix: {show_seat(seat)} at {name_space(board, int(space))}"
        case ["steps", count]:
            return f"Fix: {counted(int(count), 'step')}"
        case ["space" | "insert" | "remove" | "bridge" | "no-bridge", *_]:
            return "Fix: track corrected"
        case ["track", "off"]:
            return "The track is dropped"
    return name_common_fix(step.entry)


def _earned(step: KoalaStep) -> Line:
    player = who(step.before.turn)
    if step.after.now.waiting and step.after.now.waiting >= step.before.now.waiting:
        return Line(f"{player}: full! swap a card", Rule.HAND_LIMIT)
    return Line(f"{player}: take a card", orders.card_rule(step))


def _fine_points(step: KoalaStep) -> list[Line]:
    """What people argue about, where it has just happened."""
    state, now = step.before, step.before.now
    verb, *words = step.entry.split()
    aimed = verb in ("dart", "hearts", "rod")
    spaces = gap(state.board, state.turn, int(words[0])) if aimed and state.board else None
    before, after = state.driver(state.turn), step.after.driver(state.turn)
    won_back = verb != "fix" and after.score > before.score and after.best == before.best
    points = (
        (step.entry == rules.STOP, "The space does nothing", Rule.STOP_IDLE),
        (step.entry == rules.STOP and now.backwards, "That was a backwards drive", Rule.BACKWARDS_USED),
        (verb in ("land", "hit") and words == [BACKWARDS] and now.backwards, "Backwards again", Rule.BACKWARDS_AGAIN),
        (verb in ("land", "hit") and words == [BACKWARDS] and now.due > 1, "Drive on as before", Rule.KEEPS_DIRECTION),
        (step.entry == f"hit {FENCE}" and now.due > 1, "Drive on", Rule.FENCE_DRIVES),
        (step.entry == f"hit {THORNS}" and now.due > 1, "No more driving", Rule.THORNS_DRIVES),
        (won_back, "No surprise card this time", Rule.LAP_CARD_ONCE),
        (verb == "line" and after.score < before.score, "Keep the surprise cards", Rule.CARDS_KEPT),
        (verb == "dart" and state.driver(int(words[0])).skip, "The dart is wasted", Rule.ONE_SKIP),
        (verb == "dart" and spaces == 0, "The same space is in range", Rule.DART_SAME_SPACE),
        (verb == "hearts" and (spaces or 0) < 0, "Hearts pull backwards too", Rule.HEARTS_EITHER_WAY),
        (verb == "rod" and now.backwards, "Ahead is the race's way", Rule.ROD_AHEAD),
        (verb in ("hearts", "rod"), "The space does nothing", Rule.PULLED_IDLE),
        (verb == "end" and now.waiting > 0, "The new card replaces an old one", Rule.WAITING),
    )
    return [Line(text, rule) for holds, text, rule in points if holds]


def _holds(state: KoalaState, seat: int) -> str:
    driver = state.driver(seat)
    return f"{driver.score} {Icon.FLAG}, {counted(driver.cards, 'card')}"


def _score(state: KoalaState, seat: int, place: int | None) -> Score:
    driver = state.driver(seat)
    effects = [SITS_OUT] if seat in state.out else []
    effects += (_EFFECTS[effect] for effect in rules.effects(state, seat))
    detail = counted(driver.cards, "card") + (f", {ordinal(place)} in the race" if place else "")
    return Score(seat, str(driver.score), tuple(effects), detail=detail, colours=(KART_COLOURS[seat - 1],))
