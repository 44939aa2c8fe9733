"""Koala Kart: drive as far as the dice say, and do what the space says. Surprise cards help and hinder.

Each lap earns a finish card, and the first to hold three wins. A track only narrows what is legal.
"""

from typing import Any

from companion.games.koala import cards
from companion.games.koala.drivers import cross_line, earn_card, must_skip, pass_turn, spend_card
from companion.games.koala.options import DICE, LAPS
from companion.games.koala.route import Route, ramp_entry, route_of
from companion.games.koala.state import (
    BACKWARDS,
    SPACES,
    SURPRISE,
    THORNS,
    TRAPS,
    TURBO,
    Board,
    Drive,
    Driver,
    KoalaState,
    Rule,
)
from companion.games.koala.track import TRACKS
from companion.referee.header import Header
from companion.referee.refusals import Illegal, amount, number, one_of, unknown_entry
from companion.referee.seats import parse_seat

DIE = range(1, 7)
MULTIPLIERS = range(1, 4)
STOP = "roll stop"
_ROLLS = {
    adds: (STOP, *(f"roll {first} {second}" for first in DIE for second in (DIE if adds else MULTIPLIERS)))
    for adds in (False, True)
}
_FORMS = (
    *("roll A B", STOP, "ramp", "line", "land SPACE", "hit TRAP", "turbo", "dart SEAT", "hearts SEAT [+line|-line]"),
    *("rod SEAT [-line]", "leave TRAP", "trade SEAT", "discard", "end"),
)


def start(header: Header) -> KoalaState:
    seats, track = len(header.players), TRACKS.read(header)
    board = Board(track, (0,) * seats) if track else None
    return KoalaState(int(LAPS.read(header)), DICE.read(header) == "add", (Driver(),) * seats, board)


def legal(state: KoalaState) -> list[str]:
    now = state.now
    entries = cards.legal(state)
    if not now.due:
        return [*entries, "end"]
    if now.may_roll:
        entries += _ROLLS[state.adds_dice]
    if not state.board:
        entries += ["line", *(f"land {kind}" for kind in SPACES)]
        entries += [f"hit {kind}" for kind in TRAPS if state.lying(kind)]
        return [*entries, "ramp"] if now.playable else entries
    if now.go is not None:
        route = route_of(state, state.board)
        entries.append(_next_on(route, state.board))
        if now.playable and not state.board.drive.lines:
            entries += map(ramp_entry, route.ramps)
    return entries


def closing(state: KoalaState) -> str | None:
    if not state.now.due:
        return "end"
    if state.board and state.now.go is not None:
        return _next_on(route_of(state, state.board), state.board)
    return None


def play(state: KoalaState, words: list[str]) -> KoalaState:
    match words:
        case ["end"]:
            return _end(state)
        case ["roll", "stop"]:
            _require_roll(state)
            return state.with_now(state.now._replace(due=state.now.due - 1))
        case ["roll", first, second]:
            return _roll(state, number(first, DIE, "a die"), number(second, DIE, "a die"))
        case ["land", kind]:
            return _land(state, one_of(kind, SPACES, "a kind of space"))
        case ["hit", kind]:
            return _hit(state, one_of(kind, TRAPS, "a trap"))
        case ["line"]:
            return _line(state)
        case ["ramp", *over]:
            return _ramp(state, over)
    return _play_card(state, words)


def distance(state: KoalaState, first: int, second: int) -> int:
    return first + second if state.adds_dice else first * second


def effects(state: KoalaState, seat: int) -> list[str]:
    driver = state.driver(seat)
    in_play = {
        "backwards": seat == state.turn and state.now.backwards,
        "backwards next": driver.backwards_next,
        "lap owed": driver.laps < 0,
        "skip": driver.skip,
    }
    return [effect for effect, holds in in_play.items() if holds]


def describe(state: KoalaState) -> dict[str, Any]:
    players = [
        {
            "score": driver.score,
            "effects": effects(state, seat),
            "cards": driver.cards,
            "space": state.board.place(seat) if state.board else None,
            "out": seat in state.out,
        }
        for seat, driver in enumerate(state.drivers, 1)
    ]
    traps = dict(sorted(zip(TRAPS, state.traps, strict=True)))
    return {"go": None if state.winners else state.now.go, "traps": traps, "players": players}


def _play_card(state: KoalaState, words: list[str]) -> KoalaState:
    match words:
        case ["turbo"]:
            return cards.turbo(state)
        case ["dart", seat]:
            return cards.dart(state, parse_seat(seat, state.seats))
        case ["hearts", seat]:
            return cards.hearts(state, parse_seat(seat, state.seats), 0)
        case ["hearts", seat, "+line" | "-line" as line]:
            return cards.hearts(state, parse_seat(seat, state.seats), 1 if line == "+line" else -1)
        case ["rod", seat]:
            return cards.rod(state, parse_seat(seat, state.seats), 0)
        case ["rod", seat, "-line"]:
            return cards.rod(state, parse_seat(seat, state.seats), -1)
        case ["leave", kind, *space] if len(space) <= 1:
            place = amount(space[0]) if space and state.board else None
            return cards.leave(state, one_of(kind, TRAPS, "a trap"), place)
        case ["trade", seat]:
            return cards.trade(state, parse_seat(seat, state.seats))
        case ["discard"]:
            return cards.discard(state)
    raise unknown_entry(_FORMS)


def _end(state: KoalaState) -> KoalaState:
    if state.now.due:
        raise Illegal(Rule.DRIVE_DUE)
    return pass_turn(state)


def _roll(state: KoalaState, first: int, second: int) -> KoalaState:
    _require_roll(state)
    if not state.adds_dice and second not in MULTIPLIERS:
        raise Illegal(Rule.DICE, second=second)
    go = distance(state, first, second)
    if state.board:
        state = state.with_board(state.board._replace(drive=Drive(go)))
    return state.with_now(state.now._replace(go=go))


def _ramp(state: KoalaState, over: list[str]) -> KoalaState:
    _require_drive(state)
    state = spend_card(state)
    if board := state.board:
        if not over:
            raise Illegal(Rule.NAME_SPACE)
        if board.drive.lines:
            raise Illegal(Rule.ORDER)
        ramp = tuple(amount(end.strip()) for end in " ".join(over).split("-", 1))
        if ramp not in route_of(state, board).ramps:
            raise Illegal(Rule.RAMP_ROUTE if len(ramp) == 1 else Rule.BRIDGE)
        state = state.with_board(board._replace(drive=board.drive._replace(ramps=(*board.drive.ramps, ramp))))
    return state.with_now(state.now._replace(moving=True))


def _line(state: KoalaState) -> KoalaState:
    _require_drive(state)
    if board := state.board:
        _require_on_route(state, board, "line")
        state = state.with_board(board._replace(drive=board.drive._replace(lines=board.drive.lines + 1)))
    state = cross_line(state.with_now(state.now._replace(moving=True)), state.turn, -1 if state.now.backwards else 1)
    return state.with_board(state.board.moved(state.turn, 0)) if state.winners and state.board else state


def _land(state: KoalaState, kind: str) -> KoalaState:
    _require_drive(state)
    return _act(_finish_drive(state, f"land {kind}"), kind)


def _hit(state: KoalaState, kind: str) -> KoalaState:
    _require_drive(state)
    if not state.lying(kind):
        raise Illegal(Rule.NO_TRAP, kind=kind)
    # A trap is discarded once it has acted.
    return _act(_finish_drive(state, f"hit {kind}").with_traps(kind, state.lying(kind) - 1), kind)


def _finish_drive(state: KoalaState, stop: str) -> KoalaState:
    if board := state.board:
        entered = _require_on_route(state, board, stop).entered
        board = board.moved(state.turn, entered[-1]).cleared(entered[-1])
        state = state.with_board(board._replace(driven=board.driven + entered, drive=Drive()))
    return state.with_now(state.now._replace(due=state.now.due - 1, go=None, moving=False, drove=True))


def _act(state: KoalaState, kind: str) -> KoalaState:
    """What the symbol or trap under the kart does."""
    if kind == SURPRISE:
        return earn_card(state)
    if kind == TURBO:
        return state.with_now(state.now._replace(due=state.now.due + 1))
    if kind == BACKWARDS:
        return state.with_driver(state.turn, state.driver(state.turn)._replace(backwards_next=True))
    if kind == THORNS:
        return must_skip(state.with_now(state.now._replace(due=0, thorned=True)), state.turn)
    return state


def _next_on(route: Route, board: Board) -> str:
    return "line" if board.drive.lines < route.lines else route.stop


def _require_on_route(state: KoalaState, board: Board, entry: str) -> Route:
    route = route_of(state, board)
    if entry != (due := _next_on(route, board)):
        raise Illegal(Rule.ROUTE, space=route.entered[-1], due=due)
    return route


def _require_roll(state: KoalaState) -> None:
    if not state.now.may_roll:
        raise Illegal(Rule.ONE_ROLL if state.now.due else Rule.ONE_DRIVE)


def _require_drive(state: KoalaState) -> None:
    if not state.now.due:
        raise Illegal(Rule.ONE_DRIVE)
    if state.board and state.now.go is None:
        raise Illegal(Rule.ROLL_FIRST)
