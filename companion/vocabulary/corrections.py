"""The corrections, and the rulings, that games have in common."""

from collections.abc import Collection

from companion.messages import _
from companion.messages.words import Icon, who
from companion.vocabulary.dialog import Fix, Ruling, Source
from companion.vocabulary.scoreboard import Effect
from companion.vocabulary.seats import CommonRule

# The referee's menu gives these topics rows of their own. Any other goes under "Fix it now".
SIT_OUT = _("Sit out")
HEAD_START = _("Head start")
WINNER = _("Declare a winner")

YES_NO = ("no", "yes")
SITS_OUT = Effect(Icon.OUT, _("sits out"))

COMMON_RULINGS: dict[str, Ruling] = {
    CommonRule.OVER: Ruling(_("The game is over. Undo the win to play on."), Source.BOX),
    CommonRule.NOBODY_LEFT: Ruling(_("Somebody has to be left to play."), Source.BOX),
    CommonRule.SITS_OUT: Ruling(_("A player who sits out takes no part until they come back."), Source.BOX),
    CommonRule.TOO_LONG: Ruling(_("A game has a limit of 50,000 entries."), Source.BOX),
    CommonRule.JOIN: Ruling(
        _("A latecomer sits after the last player, and begins at the start."), Source.BOX, _("{name} plays already.")
    ),
    CommonRule.DRAW: Ruling(_("A draw is between all who are still playing, and nobody wins it."), Source.BOX),
    CommonRule.HIGHEST: Ruling(_("When everyone has finished, the highest score wins."), Source.BOX),
    CommonRule.NO_SEAT_LEFT: Ruling(_("Every seat is taken."), Source.BOX, _("This game is for up to {most}.")),
}


def _seats(seats: int, out: Collection[int] = ()) -> tuple[str, ...]:
    return tuple(str(seat) for seat in range(1, seats + 1) if seat not in out)


def show_seat(word: str) -> str:
    return who(int(word))


def show_yes_no(word: str) -> str:
    return _("yes") if word == "yes" else _("no")


def turn_fix(turn: int, seats: int, out: Collection[int] = ()) -> Fix:
    """`fix turn SEAT`"""
    return Fix(
        _("Whose turn"),
        _("Whose turn is it?"),
        "fix turn",
        _seats(seats, out),
        str(turn),
        show_seat,
        catch_up=True,
        restarts=True,
    )


def winner_fix(seats: int) -> Fix:
    """`fix winner SEAT`"""
    return Fix(WINNER, _("Who wins?"), "fix winner", _seats(seats), show=show_seat)


def sit_out_fixes(seats: int, out: Collection[int]) -> list[Fix]:
    """`fix out SEAT yes`, and `no`"""
    words = {"no": _("plays"), "yes": _("sits out")}
    return [
        Fix(SIT_OUT, who(seat), f"fix out {seat}", YES_NO, YES_NO[seat in out], words.__getitem__)
        for seat in range(1, seats + 1)
    ]


def name_common_fix(entry: str) -> str:
    """What a correction that all games share did, for a game that is not on the kit and so records no events."""
    match entry.split()[1:]:
        case ["turn", seat]:
            return _("Fix: {seat}'s turn").format(seat=show_seat(seat))
        case ["winner", seat]:
            return _("{seat} is declared winner").format(seat=show_seat(seat))
        case ["out", seat, leaves]:
            return (_("{seat} sits out") if leaves == "yes" else _("{seat} comes back")).format(seat=show_seat(seat))
        case ["rule", key, value]:
            return _("House rule: {rule} {value}").format(rule=key, value=value)
        case words:
            return _("Fix: {what}").format(what=" ".join(words))
