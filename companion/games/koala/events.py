"""Koala Kart: what can happen."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.games.koala.rulings import Rule
from companion.games.koala.words import FENCE, ICONS, NAMES, THORNS, landmarks
from companion.kit import Event, Instruction, News, Place
from companion.messages import _, forms, plural
from companion.vocabulary.landmarks import destination
from companion.vocabulary.track import PLAIN

_GO = {
    False: forms(_("GO {steps}"), spoken=_("go {steps}"), pictured="➜{steps}"),
    True: forms(_("BACK {steps}"), spoken=_("back {steps}"), pictured="⬅{steps}"),
}
_STOP_ON = forms(_("{go}, stop on {trap}"), pictured="{go} {trap}")
_ONTO, _PAST = (forms(words, pictured="{go} [[{where}]]") for words in ("{go} {where}", "{go}, {where}"))
_SUMS = {
    False: forms("{first} × {second} = {result}", brief="{result}", spoken=_("{first} times {second}: {result}")),
    True: forms("{first} + {second} = {result}", brief="{result}", spoken=_("{first} plus {second}: {result}")),
}


class Drive(NamedTuple):
    """The facts of one drive, for the order that announces it."""

    steps: int
    backwards: bool
    thrown: Sequence[int] = ()
    adds: bool = False
    kinds: Sequence[str] = ()
    """The kind of each space that is entered. It is empty without a track."""
    by_ramp: bool = False


def show_sum(thrown: Sequence[int], adds: bool, result: object) -> str:
    """Show a throw as in "4 × 3 = 12", or only its result if the dice are not known."""
    return _SUMS[adds].format(first=thrown[0], second=thrown[1], result=result) if thrown else str(result)


def show_drive(drive: Drive) -> str:
    """Say how far the kart goes, and to which landmark. With no landmark there is room to show the sum."""
    # A fence or thorns cut the drive short, so the order counts the steps to the trap and not those on the dice.
    is_stopped = bool(drive.kinds) and drive.kinds[-1] in (FENCE, THORNS)
    go = _GO[drive.backwards].format(steps=len(drive.kinds) if is_stopped else drive.steps)
    go = forms("📐{go}", pictured="📐 {go}", spoken=_("with the ramp, {go}")).format(go=go) if drive.by_ramp else go
    if is_stopped:
        return _STOP_ON.format(go=go, trap=ICONS[drive.kinds[-1]])
    if where := destination(landmarks(drive.kinds)):
        return (_PAST if drive.kinds[-1] == PLAIN else _ONTO).format(go=go, where=where)
    return show_sum(drive.thrown, drive.adds, go) if drive.thrown else go


THROWS = Event(_("{seat} throws {sum}"), Rule.DICE, sum=lambda drive: show_sum(drive.thrown, drive.adds, drive.steps))
LANDS = Event(_("{seat} on {kind}"), kind=NAMES.__getitem__)
HITS = Event(_("{seat} hits {kind}"), kind=NAMES.__getitem__)
BACKS_OVER = Event(_("{seat} backs over the line"), Rule.LINE_MOMENT)

DRIVES = News(_("{seat}: {drive}"), Rule.ROUTE, place=Place.FIRST, drive=show_drive)
STAY = Instruction(_("🛑 stay put"), Rule.STOP, brief="🛑")
AGAIN = Instruction(_("⚡ go again"), Rule.TURBO_CARD, brief=_("⚡again"), pictured="⚡🎲")
BACKWARDS_NEXT = Instruction(_("backwards next turn"), Rule.BACKWARDS, brief=_("⏪next"), pictured="⏪")
SKIP_NEXT = Instruction(_("💤 next"), Rule.THORNS, brief=_("💤next"), pictured="💤", spoken=_("miss your next turn"))
DARTED = Instruction(_("🎯 miss a turn"), Rule.DART, brief="🎯", pictured="🎯💤")
GO_TO = Instruction(_("go to {other}"), Rule.HEARTS, brief=_("to {other}"), pictured="➜{other}")
BACK_TO = Instruction(_("back to {other}"), Rule.ROD, brief=_("to {other}"), pictured="⬅{other}")
JUMP = Instruction(_("📐 jump"), Rule.RAMP, brief="📐")
_about_a_trap = partial(Instruction, kind=ICONS.__getitem__)
PUT_DOWN = _about_a_trap(
    _("put the {kind} down"), Rule.LEAVE, brief="{kind}", pictured="+{kind}", spoken=_("put the {kind} card down")
)
REMOVE = _about_a_trap(_("remove the {kind}"), Rule.TRAP_ACTS_ONCE, brief="-{kind}", spoken=_("remove the {kind} card"))
TAKE_LAP = Instruction(_("take a 🏁"), Rule.LAP, brief="+🏁", spoken=_("take a finish card"))
GIVE_LAP = Instruction(_("give a 🏁 back"), Rule.LAP_LOST, brief="-🏁", spoken=_("give a finish card back"))
LAP_PAID = Instruction(_("lap paid, no 🏁"), Rule.LAP_OWED, brief=_("no🏁"), spoken=_("the lap you owed is paid"))
LAP_OWED = Instruction(_("you owe a lap"), Rule.LAP_OWED, brief=_("➖lap"))
TAKE_CARD = Instruction(plural("take a card", "take {count} cards"), brief=plural("+🃏", "+{count}🃏"))
HAND_FULL = Instruction(
    plural("play or discard one", "play or discard {count}"),
    Rule.HAND_LIMIT,
    brief=_("full🃏"),
    spoken=plural("your hand is full: play or discard one", "your hand is full: play or discard {count}"),
    pictured="🔄🃏",
)
CARD_FOR_LAP = Instruction(_("a lap earns a 🃏 too"), Rule.LAP_CARD, spoken=_("a lap earns a surprise card too"))
# The title shows whose turn it is, so this is left out on a crowded panel.
SKIPPED = News(plural("{seats} skips", "{seats} skip"), Rule.SKIP_FIRST, brief="{seats}💤", place=Place.IF_ROOM)

# These give no order. They are recorded so that "Why?" can cite a ruling where people tend to argue.
SPACE_IDLE = Event(_("The space does nothing"), Rule.STOP_IDLE)
BACKWARDS_USED = Event(_("That was a backwards drive"), Rule.BACKWARDS_USED)
BACKWARDS_AGAIN = Event(_("Backwards again"), Rule.BACKWARDS_AGAIN)
KEEPS_DIRECTION = Event(_("Drive on as before"), Rule.KEEPS_DIRECTION)
DRIVE_ON = Event(_("Drive on"), Rule.FENCE_DRIVES)
DRIVES_LOST = Event(_("No more driving"), Rule.THORNS_DRIVES)
NO_CARD = Event(_("No surprise card this time"), Rule.LAP_CARD_ONCE)
CARDS_KEPT = Event(_("Keep the surprise cards"), Rule.CARDS_KEPT)
DART_WASTED = Event(_("The dart is wasted"), Rule.ONE_SKIP)
SAME_SPACE = Event(_("The same space is in range"), Rule.DART_SAME_SPACE)
EITHER_WAY = Event(_("Hearts pull backwards too"), Rule.HEARTS_EITHER_WAY)
AHEAD = Event(_("Ahead is the race's way"), Rule.ROD_AHEAD)
SWAPPED = Event(_("The new card replaces an old one"), Rule.WAITING)
