"""Sonic Super Team: the corrections that the referee's menu offers."""

from collections.abc import Iterator

from companion.games.sonic.fixes import MOST_HEAD_START, RESTS, SQUARE_WORDS, hand_sizes
from companion.games.sonic.places import show_kind, show_square
from companion.games.sonic.state import BONUS_CARDS, HAND, HOME, LOOP, SonicState, Squares
from companion.games.sonic.track import landings
from companion.referee.corrections import HEAD_START, turn_fix, winner_fix
from companion.referee.dialog import Fix
from companion.screens.words import counted, who


def fixes(state: SonicState) -> list[Fix]:
    seats = len(state.teams)
    # With a track, a figure's place says what it stands on too.
    stands = (
        Fix("Stands on", f"{f.title()} is on", f"fix on {f}", RESTS, state.spot(f).on, show_kind, not state.track)
        for f in state.figures
    )
    head_starts = (
        Fix(HEAD_START, who(seat), f"fix head-start {seat}", range(MOST_HEAD_START + 1), "0", _show_bonus)
        for seat in state.seats
    )
    return [
        turn_fix(state.turn, seats),
        *(_places(state, state.track) if state.track else ()),
        *stands,
        *_counts(state),
        *(_track(state.track) if state.track else ()),
        *head_starts,
        winner_fix(seats),
    ]


def _show_bonus(count: str) -> str:
    return counted(int(count), "bonus card")


def _counts(state: SonicState) -> Iterator[Fix]:
    for seat, held in enumerate(state.bonus, 1):
        possible = range(BONUS_CARDS - sum(state.bonus) + held + 1)
        yield Fix("Bonus cards", f"{who(seat)}'s bonus cards", f"fix bonus {seat}", possible, str(held), str, True)
    began_with = str(state.hands[state.turn - 1] + bool(state.move))
    yield Fix(
        "Move cards",
        f"{who(state.turn)}'s hand, before playing",
        "fix hands",
        range(1, HAND + 1),
        began_with,
        str,
        True,
    )
    yield Fix("Move cards", "Deals since shuffling", "fix deal", range(1, state.deals + 1), str(state.deal), str, True)
    for seat, held in enumerate(state.hands, 1):
        yield Fix("Move cards", f"{who(seat)}'s hand", f"fix hand {seat}", hand_sizes(state, seat), str(held))


def _places(state: SonicState, track: Squares) -> Iterator[Fix]:
    rests = [f"{kind} {square}" for square in range(len(track)) for kind in landings(track, square) if kind != LOOP]

    def show(value: str) -> str:
        if value == HOME:
            return HOME
        kind, square = value.split()
        where = show_square(track, int(square))
        return f"{where}: {kind}" if "/" in track[int(square)] else where

    for figure in state.figures:
        on, square = state.spot(figure)
        now = HOME if on == HOME else f"{on} {square}"
        if now != HOME and now not in rests:
            # A correction has left it standing on something that the track doesn't have there.
            now = min(rests, key=lambda rest: abs(int(rest.split()[1]) - square))
        yield Fix("Places", f"Where is {figure.title()}?", f"fix on {figure}", (*rests, HOME), now, show, True)


def _track(track: Squares) -> Iterator[Fix]:
    def show(square: str) -> str:
        return show_square(track, int(square))

    for square, word in enumerate(track[1:], 1):
        yield Fix("Track squares", show_square(track, square), f"fix square {square}", SQUARE_WORDS, word, show_kind)
    yield Fix("The track", "Add a plain before", "fix add-square", range(1, len(track) + 1), "1", show)
    if len(track) > 1:
        yield Fix("The track", "Remove a square", "fix remove-square", range(1, len(track)), "1", show)
    yield Fix("The track", "Drop the track", "fix track", ("off",), show=lambda _: "play on without it")
