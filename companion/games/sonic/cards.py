"""Sonic Super Team: counting the cards. Hands are secret, so only their sizes are known."""

from dataclasses import replace
from typing import TypeVar

from companion.games.sonic.state import BONUS_CARDS, HAND, SPECIAL, Draw, Rule, SonicState
from companion.referee.refusals import Illegal
from companion.referee.seats import next_seat, with_seat

T = TypeVar("T")


def copies(card: str) -> int:
    return 1 if card == SPECIAL else 2


def all_played(state: SonicState, card: str) -> bool:
    """Whether every copy of a move card already lies face up."""
    return state.played.count(card) >= copies(card)


def lay(state: SonicState, card: str) -> SonicState:
    """The card leaves the hand, and the time for a Super Jump is over."""
    hands = with_seat(state.hands, state.turn, state.hands[state.turn - 1] - 1)
    played = state.played if all_played(state, card) else (*state.played, card)
    return replace(state, hands=hands, played=played, draws=())


def end_turn(state: SonicState) -> SonicState:
    turn = next_seat(state.turn, len(state.teams))
    # The next hand is empty only when all are, unless a correction has put the counts out of step.
    if state.hands[turn - 1]:
        return replace(state, turn=turn, move=None)
    deal = state.deal % state.deals + 1
    played = () if deal == 1 else state.played
    return replace(state, turn=turn, move=None, hands=(HAND,) * len(state.teams), deal=deal, played=played)


def draw(state: SonicState, drawn: Draw) -> SonicState:
    if sum(state.bonus) >= BONUS_CARDS:
        return state
    bonus = with_seat(state.bonus, drawn.seat, state.bonus[drawn.seat - 1] + 1)
    return replace(state, bonus=bonus, draws=(*state.draws, drawn))


def spend(state: SonicState, seat: int) -> SonicState:
    if not state.bonus[seat - 1]:
        raise Illegal(Rule.SECRET, seat=seat)
    return hold(state, seat, state.bonus[seat - 1] - 1)


def hold(state: SonicState, seat: int, count: int) -> SonicState:
    """`seat` has this many bonus cards. Whoever has none can't show a Super Jump."""
    draws = state.draws if count else tuple(drawn for drawn in state.draws if drawn.seat != seat)
    return replace(state, bonus=with_seat(state.bonus, seat, count), draws=draws)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """`items` with one `item` fewer, if it is among them."""
    index = items.index(item) if item in items else len(items)
    return items[:index] + items[index + 1 :]
