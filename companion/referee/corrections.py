"""The corrections, and the rulings, that games have in common."""

from collections.abc import Collection

from companion.referee.dialog import Fix, Ruling, Source
from companion.referee.seats import CommonRule
from companion.screens.model import Effect
from companion.screens.words import Icon, who

# The referee's menu gives these topics rows of their own. Any other goes under "Fix it now".
SIT_OUT = "Sit out"
HEAD_START = "Head start"
WINNER = "Declare a winner"

YES_NO = ("no", "yes")
SITS_OUT = Effect(Icon.OUT, "sits out")

COMMON_RULINGS: dict[str, Ruling] = {
    CommonRule.OVER: Ruling("The game is over. Undo the win to play on.", Source.BOX),
    CommonRule.NOBODY_LEFT: Ruling("Somebody has to be left to play.", Source.BOX),
    CommonRule.SITS_OUT: Ruling("A player who sits out takes no part until they come back.", Source.BOX),
    CommonRule.TOO_LONG: Ruling("A game has a limit of 50,000 entries.", Source.BOX),
}


def _seats(seats: int, out: Collection[int] = ()) -> tuple[str, ...]:
    return tuple(str(seat) for seat in range(1, seats + 1) if seat not in out)


def show_seat(word: str) -> str:
    return who(int(word))


def turn_fix(turn: int, seats: int, out: Collection[int] = ()) -> Fix:
    """`fix turn SEAT`"""
    return Fix(
        "Whose turn",
        "Whose turn is it?",
        "fix turn",
        _seats(seats, out),
        str(turn),
        show_seat,
        catch_up=True,
        restarts=True,
    )


def winner_fix(seats: int) -> Fix:
    """`fix winner SEAT`"""
    return Fix(WINNER, "Who wins?", "fix winner", _seats(seats), show=show_seat)


def sit_out_fixes(seats: int, out: Collection[int]) -> list[Fix]:
    """`fix out SEAT yes`, and `no`"""
    words = {"no": "plays", "yes": "sits out"}
    return [
        Fix(SIT_OUT, who(seat), f"fix out {seat}", YES_NO, YES_NO[seat in out], words.__getitem__)
        for seat in range(1, seats + 1)
    ]


def name_common_fix(entry: str) -> str:
    """What a correction that all games share did, in words."""
    match entry.split()[1:]:
        case ["turn", seat]:
            return f"Fix: {show_seat(seat)}'s turn"
        case ["winner", seat]:
            return f"{show_seat(seat)} is declared winner"
        case ["out", seat, leaves]:
            return f"{show_seat(seat)} {'sits out' if leaves == 'yes' else 'comes back'}"
        case ["rule", key, value]:
            return f"House rule: {key} {value}"
        case words:
            return f"Fix: {' '.join(words)}"
