"""Koala Kart: what drives, cards and corrections all do to a driver's laps, hand and turn."""

from dataclasses import replace

from companion.games.koala.state import HAND_LIMIT, Drive, KoalaState, Rule, Turn
from companion.referee.refusals import Illegal
from companion.referee.seats import next_seat


def cross_line(state: KoalaState, seat: int, laps: int) -> KoalaState:
    """Add a lap, or with -1 take one off. Only the driver whose turn it is ever gains one."""
    driver = state.driver(seat)
    count = driver.laps + laps
    state = state.with_driver(seat, driver._replace(laps=count, best=max(driver.best, count)))
    # Only a lap that the driver has never reached before earns a surprise card.
    if count > driver.best:
        state = earn_card(state)
    return replace(state, winners=(seat,)) if count >= state.laps_to_win else state


def earn_card(state: KoalaState) -> KoalaState:
    driver = state.driver(state.turn)
    if driver.cards == HAND_LIMIT:
        return state.with_now(state.now._replace(waiting=state.now.waiting + 1))
    return state.with_driver(state.turn, driver._replace(cards=driver.cards + 1))


def spend_card(state: KoalaState) -> KoalaState:
    driver, now = state.driver(state.turn), state.now
    if not now.playable:
        raise Illegal(Rule.OLD_CARDS, seat=state.turn)
    # A card that waits takes the room at once.
    if now.waiting:
        return state.with_now(now._replace(playable=now.playable - 1, waiting=now.waiting - 1))
    state = state.with_driver(state.turn, driver._replace(cards=driver.cards - 1))
    return state.with_now(now._replace(playable=now.playable - 1))


def must_skip(state: KoalaState, seat: int, skip: bool = True) -> KoalaState:
    return state.with_driver(seat, state.driver(seat)._replace(skip=skip))


def pass_turn(state: KoalaState) -> KoalaState:
    seat = next_seat(state.turn, state.seats, state.out)
    while state.driver(seat).skip:
        state = must_skip(state, seat, False)
        seat = next_seat(seat, state.seats, state.out)
    return begin_turn(state, seat)


def begin_turn(state: KoalaState, seat: int) -> KoalaState:
    driver = state.driver(seat)
    if driver.backwards_next:
        state = state.with_driver(seat, driver._replace(backwards_next=False))
    board = state.board._replace(driven=(), drive=Drive()) if state.board else None
    return replace(state, turn=seat, now=Turn(driver.cards, driver.backwards_next), board=board)
