"""Koala Kart: the surprise cards that are played while the kart stands still, trading and discarding."""

from companion.games.koala.drivers import cross_line, must_skip, spend_card
from companion.games.koala.route import crossing, free_spaces, gap
from companion.games.koala.state import CROSSINGS, TRAPS, Board, KoalaState, Rule, Trap
from companion.referee.refusals import Illegal
from companion.referee.seats import CommonRule


def legal(state: KoalaState) -> list[str]:
    now = state.now
    if now.moving:
        return []
    entries = ["discard"] if now.waiting else []
    if state.driver(state.turn).cards and not now.traded:
        entries += [f"trade {other}" for other in state.opponents if state.driver(other).cards]
    if not now.playable:
        return entries
    if not now.thorned:
        entries.append("turbo")
    for other in state.opponents:
        if _in_dart_range(state, other):
            entries.append(f"dart {other}")
        entries += [f"hearts {other}{CROSSINGS[laps]}" for laps in _hearts_crossings(state, other)]
        entries += [f"rod {other}{CROSSINGS[laps]}" for laps in _rod_crossings(state, other)]
    if state.board:
        entries += [f"leave {kind} {space}" for space in free_spaces(state.board) for kind in TRAPS]
    elif now.drove:
        entries += [f"leave {kind}" for kind in TRAPS]
    return entries


def turbo(state: KoalaState) -> KoalaState:
    state = _play(state)
    if state.now.thorned:
        raise Illegal(Rule.TURBO_THORNS)
    return state.with_now(state.now._replace(due=state.now.due + 1))


def dart(state: KoalaState, other: int) -> KoalaState:
    state = _play(state)
    _require_opponent(state, other)
    if not _in_dart_range(state, other):
        raise Illegal(Rule.DART, other=other)
    return must_skip(state, other)


def hearts(state: KoalaState, other: int, laps: int) -> KoalaState:
    state = _play(state)
    _require_opponent(state, other)
    _require_reach(_hearts_crossings(state, other), laps, Rule.HEARTS, other)
    return _pull(state, state.turn, other, laps)


def rod(state: KoalaState, other: int, laps: int) -> KoalaState:
    state = _play(state)
    _require_opponent(state, other)
    _require_reach(_rod_crossings(state, other), laps, Rule.ROD, other)
    return _pull(state, other, state.turn, laps)


def leave(state: KoalaState, kind: str, space: int | None) -> KoalaState:
    state = _play(state)
    if not state.now.drove:
        raise Illegal(Rule.LEAVE)
    if board := state.board:
        if space is None:
            raise Illegal(Rule.NAME_SPACE)
        if space not in board.driven:
            raise Illegal(Rule.LEAVE, space=space)
        state = state.with_board(lay(board, Trap(space, kind)))
    return state.with_traps(kind, state.lying(kind) + 1)


def lay(board: Board, trap: Trap) -> Board:
    if board.trap_on(trap.space):
        raise Illegal(Rule.ONE_TRAP)
    return board._replace(laid=(*board.laid, trap))


def trade(state: KoalaState, other: int) -> KoalaState:
    _require_standstill(state)
    _require_opponent(state, other)
    if state.now.traded:
        raise Illegal(Rule.TRADE)
    for seat in (state.turn, other):
        if not state.driver(seat).cards:
            raise Illegal(Rule.TRADE_CARDS, seat=seat)
    return state.with_now(state.now._replace(traded=True))


def discard(state: KoalaState) -> KoalaState:
    _require_standstill(state)
    now = state.now
    if not now.waiting:
        raise Illegal(Rule.DISCARD)
    return state.with_now(now._replace(waiting=now.waiting - 1, playable=max(now.playable - 1, 0)))


def _in_dart_range(state: KoalaState, other: int) -> bool:
    return not state.board or gap(state.board, state.turn, other) is not None


def _hearts_crossings(state: KoalaState, other: int) -> tuple[int, ...]:
    """What hearts to `other` may do to the driver's laps. Without a track only the table knows."""
    if not state.board:
        return (0, 1, -1)
    spaces = gap(state.board, state.turn, other)
    return (crossing(state.board, state.turn, spaces),) if spaces else ()


def _rod_crossings(state: KoalaState, other: int) -> tuple[int, ...]:
    if not state.board:
        return (0, -1)
    spaces = gap(state.board, state.turn, other)
    return (crossing(state.board, other, -spaces),) if spaces and spaces > 0 else ()


def _pull(state: KoalaState, seat: int, to: int, laps: int) -> KoalaState:
    """Put one kart on the space of another. No symbol and no trap acts."""
    if state.board:
        state = state.with_board(state.board.moved(seat, state.board.place(to)))
    return cross_line(state, seat, laps) if laps else state


def _play(state: KoalaState) -> KoalaState:
    _require_standstill(state)
    return spend_card(state)


def _require_standstill(state: KoalaState) -> None:
    if state.now.moving:
        raise Illegal(Rule.MOVING)


def _require_opponent(state: KoalaState, other: int) -> None:
    if other == state.turn:
        raise Illegal(Rule.OPPONENT)
    if other in state.out:
        raise Illegal(CommonRule.SITS_OUT, seat=other)


def _require_reach(possible: tuple[int, ...], laps: int, rule: Rule, other: int) -> None:
    if not possible:
        raise Illegal(rule, other=other)
    if laps not in possible:
        raise Illegal(Rule.PULLED_OVER, ending=CROSSINGS[possible[0]].strip() or "the seat")
