"""Sonic Super Team: corrections from the referee's menu.

No square or track correction changes what a figure stands on, so a record means the same without its track.
"""

from dataclasses import replace

from companion.games.sonic import cards, rules
from companion.games.sonic.options import BOOSTS_RULE, SPECIAL_RULE
from companion.games.sonic.state import (
    BONUS,
    BONUS_CARDS,
    HAND,
    HOME,
    PLAIN,
    RING,
    SPIKES,
    Draw,
    Rule,
    SonicState,
    Spot,
    Squares,
)
from companion.games.sonic.track import KINDS, fault, landings
from companion.referee.refusals import Illegal, amount, one_of, unknown_entry
from companion.referee.seats import parse_seat, with_seat
from companion.referee.track import MOST_SQUARES, Track

RESTS = (PLAIN, BONUS, RING, SPIKES, HOME)
"""What a figure can stand on between moves."""
SQUARE_WORDS = tuple(kind.word for kind in KINDS)
MOST_HEAD_START = 5

_FORMS = (
    "fix on FIGURE KIND",
    "fix on FIGURE KIND SQUARE",
    "fix bonus SEAT N",
    "fix hand SEAT N",
    "fix hands N",
    "fix deal N",
    "fix head-start SEAT N",
    "fix turn SEAT",
    "fix winner SEAT",
    "fix rule KEY VALUE",
    "fix landing SQUARE",
    "fix square SQUARE KIND",
    "fix add-square SQUARE",
    "fix remove-square SQUARE",
    "fix track off",
)


def fix(state: SonicState, words: list[str]) -> SonicState:
    seats = len(state.teams)
    match words:
        case ["on", figure, kind, *square] if len(square) < 2:
            on = one_of(kind, RESTS, "something to stand on")
            return _stand(state, rules.parse_figure(state, figure), on, amount(square[0]) if square else None)
        case ["bonus", seat, count]:
            return _bonus(state, parse_seat(seat, seats), amount(count))
        case ["hand", seat, count]:
            return _hand(state, parse_seat(seat, seats), amount(count))
        case ["hands", count]:
            return _hands(state, amount(count))
        case ["deal", deal]:
            return _deal(state, amount(deal))
        case ["head-start", seat, count]:
            return _head_start(state, parse_seat(seat, seats), amount(count))
        case ["turn", seat]:
            return _turn(state, parse_seat(seat, seats))
        case ["winner", seat]:
            return replace(_call_off_move(state), winners=state.side(parse_seat(seat, seats)))
        case ["rule", "special", value]:
            return replace(state, special_replaced=SPECIAL_RULE.parse(value) == "replaced")
        case ["rule", "boosts", value]:
            return replace(state, one_boost=BOOSTS_RULE.parse(value) == "one")
    return _fix_track(state, words)


def _fix_track(state: SonicState, words: list[str]) -> SonicState:
    match words:
        case ["landing", square]:
            return _landing(state, amount(square))
        case ["square", square, kind]:
            return _splice(state, amount(square), 1, (one_of(kind, SQUARE_WORDS, "a kind of square"),))
        case ["add-square", square]:
            return _splice(state, amount(square), 0, (PLAIN,))
        case ["remove-square", square]:
            return _splice(state, amount(square), 1, ())
        case ["track", "off"]:
            move = state.move._replace(slip=0) if state.move else None
            return replace(state, track=None, move=move, spots=tuple(Spot(spot.on) for spot in state.spots))
    raise unknown_entry(_FORMS)


def _stand(state: SonicState, figure: str, on: str, square: int | None) -> SonicState:
    if on == HOME:
        after = rules.bring_home(state, figure)
    elif not state.track or square is None:
        after = state.with_spot(figure, on, state.spot(figure).square)
    elif square >= 0 and on in landings(state.track, square):
        after = state.with_spot(figure, on, square)
    else:
        raise Illegal(Rule.PLACE, square=square, kind=on)
    # A figure that was running sets off from its new place. One taken home, or out of a loop, has ended its move.
    moved = figure == state.looper or (figure == state.runner and on == HOME)
    return cards.end_turn(after) if moved and not after.winners else after


def _bonus(state: SonicState, seat: int, count: int) -> SonicState:
    if count < 0 or sum(with_seat(state.bonus, seat, count)) > BONUS_CARDS:
        raise Illegal(Rule.DECK)
    return cards.hold(state, seat, count)


def hand_sizes(state: SonicState, seat: int) -> range:
    if seat != state.turn:
        return range(HAND + 1)
    return range(HAND) if state.move else range(1, HAND + 1)


def _hand(state: SonicState, seat: int, count: int) -> SonicState:
    if count not in hand_sizes(state, seat):
        raise Illegal(Rule.HAND)
    return replace(state, hands=with_seat(state.hands, seat, count))


def _hands(state: SonicState, count: int) -> SonicState:
    """Every hand at once, from the size that the player's had when this turn began."""
    if not 1 <= count <= HAND:
        raise Illegal(Rule.HAND)
    have_played = state.turn if state.move else state.turn - 1
    # A shuffle may have gone by unseen, so the cards that lay face up are forgotten.
    return replace(state, hands=tuple(count - (seat <= have_played) for seat in state.seats), played=())


def _deal(state: SonicState, deal: int) -> SonicState:
    if not 1 <= deal <= state.deals:
        raise Illegal(Rule.SHUFFLE)
    return replace(state, deal=deal, played=())


def _head_start(state: SonicState, seat: int, count: int) -> SonicState:
    """The player draws until they hold this many bonus cards."""
    if not 0 <= count <= MOST_HEAD_START:
        raise Illegal(Rule.HEAD_START)
    due = max(0, count - state.bonus[seat - 1])
    state = _bonus(state, seat, state.bonus[seat - 1] + due)
    return state if state.move else replace(state, draws=(*state.draws, *[Draw(seat)] * due))


def _turn(state: SonicState, seat: int) -> SonicState:
    hand, played = state.hands[seat - 1], state.played
    # A player whose own turn begins again takes the card back.
    if state.move and seat == state.turn:
        hand, played = hand + 1, cards.without(played, f"{state.move.colour} {state.move.number}")
    return replace(_call_off_move(state), turn=seat, hands=with_seat(state.hands, seat, max(1, hand)), played=played)


def _call_off_move(state: SonicState) -> SonicState:
    spots = rules.go_back(state).spots if state.looper else state.spots
    return replace(state, move=None, spots=spots)


def _landing(state: SonicState, square: int) -> SonicState:
    """The running figure reaches this square, whatever the box had counted."""
    if not state.track:
        return state
    if not (state.move and state.runner):
        raise Illegal(Rule.TRUE_LANDING)
    if not 0 <= square <= len(state.track):
        raise Illegal(Rule.PLACE)
    counted = state.spot(state.runner).square + rules.go(state)
    return replace(state, move=state.move._replace(slip=square - counted))


def _splice(state: SonicState, square: int, removed: int, added: Squares) -> SonicState:
    """Put `added` in place of `removed` squares. The figures beyond keep their places on the real board."""
    if not state.track:
        return state
    if not 1 <= square <= len(state.track) - removed:
        raise Illegal(Rule.TRACK, fault=f"square {square} can't be changed")
    track = (*state.track[:square], *added, *state.track[square + removed :])
    too_long = f"the limit is {MOST_SQUARES} squares" if len(track) > MOST_SQUARES else None
    if reason := too_long or fault(Track(track)):
        raise Illegal(Rule.TRACK, fault=reason)
    shift = len(added) - removed
    spots = tuple(Spot(on, at + shift if at >= square else at) for on, at in state.spots)
    return replace(state, track=track, spots=spots)
