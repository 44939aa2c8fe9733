"""Koala Kart: corrections from the referee's menu."""

from dataclasses import replace

from companion.games.koala import track_fixes
from companion.games.koala.cards import lay
from companion.games.koala.drivers import begin_turn, pass_turn
from companion.games.koala.options import DICE, LAPS
from companion.games.koala.state import BACKWARDS, HAND_LIMIT, TRAPS, Drive, KoalaState, Rule, Trap
from companion.referee.refusals import Illegal, amount, one_of, unknown_entry
from companion.referee.seats import parse_seat, parse_yes, playing_seat, sitting_out

EFFECTS = {"none": (False, False), "skip": (True, False), "backwards": (False, True), "both": (True, True)}
"""Whether a driver skips the next turn, and whether the next one that is driven goes backwards."""
DIRECTIONS = ("forwards", BACKWARDS)
MOST = 99
"""Of traps, drives due or laps owed: more than any table has."""
_FORMS = (
    *("fix laps SEAT N", "fix cards SEAT N", "fix effects SEAT WHICH", "fix direction WAY", "fix drives N"),
    *("fix traps KIND N", "fix lay KIND SPACE", "fix lift KIND SPACE", "fix head-start SEAT N", "fix turn SEAT"),
    *("fix out SEAT yes", "fix winner SEAT", "fix rule KEY VALUE", *track_fixes.FORMS),
)


def fix(state: KoalaState, words: list[str]) -> KoalaState:
    match words:
        case ["laps", seat, count]:
            return _laps(state, parse_seat(seat, state.seats), amount(count))
        case ["cards", seat, count]:
            return _cards(state, parse_seat(seat, state.seats), amount(count))
        case ["effects", seat, which]:
            return _effects(state, parse_seat(seat, state.seats), one_of(which, EFFECTS, "a choice of effects"))
        case ["direction", way]:
            return state.with_now(state.now._replace(backwards=one_of(way, DIRECTIONS, "a direction") == BACKWARDS))
        case ["drives", count]:
            return _drives(state, _count(amount(count)))
        case ["traps", kind, count]:
            return _traps(state, one_of(kind, TRAPS, "a trap"), _count(amount(count)))
        case ["lay", kind, space]:
            return _lay(state, Trap(amount(space), one_of(kind, TRAPS, "a trap")))
        case ["lift", kind, space]:
            return _lift(state, Trap(amount(space), one_of(kind, TRAPS, "a trap")))
        case ["head-start", seat, count]:
            return _head_start(state, parse_seat(seat, state.seats), amount(count))
        case ["turn", seat]:
            return begin_turn(_abandon_turn(state), playing_seat(seat, state.seats, state.out))
        case ["out", seat, leaves]:
            out = sitting_out(state.out, parse_seat(seat, state.seats), parse_yes(leaves), state.seats)
            state = replace(state, out=out)
            return pass_turn(_abandon_turn(state)) if state.turn in out else state
        case ["winner", seat]:
            return replace(state, winners=(parse_seat(seat, state.seats),))
        case ["rule", "laps", value]:
            return _laps_to_win(state, int(LAPS.parse(value)))
        case ["rule", "dice", value]:
            return replace(state, adds_dice=DICE.parse(value) == "add")
    if change := track_fixes.parse(words, state):
        return state.with_board(change(state.board)) if state.board else state
    raise unknown_entry(_FORMS)


def _count(count: int) -> int:
    if not 0 <= count <= MOST:
        raise Illegal(Rule.COUNT)
    return count


def _laps(state: KoalaState, seat: int, laps: int) -> KoalaState:
    driver = state.driver(seat)
    if not min(-MOST, driver.laps) <= laps <= state.laps_to_win:
        raise Illegal(Rule.LAP_COUNT, laps=state.laps_to_win)
    # A best lap that was entered by mistake earns its surprise card when it is really driven.
    best = max(laps, 0 if driver.best == driver.laps else driver.best)
    state = state.with_driver(seat, driver._replace(laps=laps, best=best))
    return replace(state, winners=(seat,)) if laps == state.laps_to_win else state


def _head_start(state: KoalaState, seat: int, laps: int) -> KoalaState:
    """A driver who holds fewer finish cards is given this many."""
    if not 0 <= laps < state.laps_to_win:
        raise Illegal(Rule.LAP_COUNT, laps=state.laps_to_win)
    return _laps(state, seat, laps) if laps > state.driver(seat).score else state


def _laps_to_win(state: KoalaState, laps: int) -> KoalaState:
    if any(driver.laps > laps for driver in state.drivers):
        raise Illegal(Rule.LAP_COUNT, laps=laps)
    winners = tuple(seat for seat, driver in enumerate(state.drivers, 1) if driver.laps == laps)
    return replace(state, laps_to_win=laps, winners=winners)


def _cards(state: KoalaState, seat: int, cards: int) -> KoalaState:
    if not 0 <= cards <= HAND_LIMIT:
        raise Illegal(Rule.HAND_LIMIT)
    driver, now = state.driver(seat), state.now
    if seat == state.turn:
        # The cards that the box missed, or missed being played, are old ones.
        playable = max(now.playable + cards - driver.cards, 0)
        state = state.with_now(now._replace(playable=playable, waiting=now.waiting if cards == HAND_LIMIT else 0))
    return state.with_driver(seat, driver._replace(cards=cards))


def _effects(state: KoalaState, seat: int, which: str) -> KoalaState:
    skip, backwards = EFFECTS[which]
    return state.with_driver(seat, state.driver(seat)._replace(skip=skip, backwards_next=backwards))


def _drives(state: KoalaState, due: int) -> KoalaState:
    if due:
        return state.with_now(state.now._replace(due=due))
    board = state.board._replace(drive=Drive()) if state.board else None
    return replace(state, board=board, now=state.now._replace(due=0, go=None, moving=False))


def _traps(state: KoalaState, kind: str, count: int) -> KoalaState:
    """On a track the oldest go first, and one that is added has no space, so that no route meets it."""
    if board := state.board:
        surplus = [trap for trap in reversed(board.laid) if trap.kind == kind][count:]
        state = state.with_board(board._replace(laid=tuple(trap for trap in board.laid if trap not in surplus)))
    return state.with_traps(kind, count)


def _lay(state: KoalaState, trap: Trap) -> KoalaState:
    if state.board:
        track_fixes.require_space(state.board, trap.space)
        state = state.with_board(lay(state.board, trap))
    return state.with_traps(trap.kind, state.lying(trap.kind) + 1)


def _lift(state: KoalaState, trap: Trap) -> KoalaState:
    if not state.lying(trap.kind) or (state.board and trap not in state.board.laid):
        raise Illegal(Rule.NO_TRAP, kind=trap.kind)
    if state.board:
        state = state.with_board(state.board.cleared(trap.space))
    return state.with_traps(trap.kind, state.lying(trap.kind) - 1)


def _abandon_turn(state: KoalaState) -> KoalaState:
    """A backwards turn that was not driven is still to come."""
    if state.now.backwards and state.now.due and not state.now.drove:
        return state.with_driver(state.turn, state.driver(state.turn)._replace(backwards_next=True))
    return state
