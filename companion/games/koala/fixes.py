"""Koala Kart: corrections from the referee's menu. One that changes the track or a kart's place changes no score."""

from typing import Annotated

from companion.games.koala import events
from companion.games.koala.cards import Cards
from companion.games.koala.rules import Symbol, Trap
from companion.games.koala.rulings import Rule
from companion.games.koala.state import HAND_LIMIT
from companion.games.koala.words import LABELS
from companion.kit import Amount, Seat, correction, head_start
from companion.kit.arguments import amount, choice, meanings
from companion.kit.tracks import Mendings, PastTheStart, Square, track_correction
from companion.messages import _, forms, pgettext, plural

MOST = 99
"""The limit on traps, drives due and laps owed, which no real game reaches."""
MOST_STEPS = 36
_A_FEW = 4
_NEXT_TURNS = {
    "none": _("none"),
    "skip": _("💤 skips"),
    "backwards": _("⏪ backwards"),
    "both": forms(_("💤 then ⏪"), spoken=_("skips, then backwards")),
}
_WAYS = {False: _("forwards"), True: pgettext("direction", "backwards")}
_LAPS = forms("{count} 🏁", spoken=plural("one finish card", "{count} finish cards"))


def show_laps(laps: int) -> str:
    return (plural("owes a lap", "owes {count} laps") if laps < 0 else _LAPS).format(count=abs(laps))


def _next_turn(game: "Koala", seat: int) -> str:
    if game.skips[seat]:
        return "both" if game.backwards_next[seat] else "skip"
    return "backwards" if game.backwards_next[seat] else "none"


def _lap_counts(game: "Koala", seat: int) -> range:
    return range(min(game.laps[seat], 0) - 1, game.laps_to_win + 1)


def _trap_counts(game: "Koala", kind: str) -> range:
    return range(0 if game.track else game.traps[kind] + _A_FEW)


def _lying_on(game: "Koala", kind: str) -> list[int]:
    return sorted(space for space, laid in game.laid.items() if laid == kind)


def _other_ends(game: "Koala", one: int) -> list[int]:
    """List the ends for a new bridge. A dial sets one number, so its first end is where the driver stands."""
    return [space for space in range(len(game.squares)) if space != one] if one == game.spaces[game.turn] else []


def _far_ends(game: "Koala", one: int) -> list[int]:
    return [high for low, high in (game.track.bridges if game.track else ()) if low == one]


Way = Annotated[bool, meanings({"forwards": False, "backwards": True}, _("a direction"), lambda game, way: _WAYS[way])]
Laps = Annotated[int, amount(lambda game: range(game.laps_to_win), lambda game, laps: show_laps(laps))]


class Koala(Cards):
    """The whole rulebook: the race, its drives and its cards, with the corrections."""

    # Koala Kart's records call these corrections `fix space`, `fix insert` and `fix remove`.
    without = ("fix_square", "fix_add_square", "fix_remove_square")

    @correction(_("Finish cards"), _("{seat}'s laps"), "laps", _lap_counts)
    def fix_laps(self, seat: Seat, laps: Laps) -> None:
        self.require(min(-MOST, self.laps[seat]) <= laps <= self.laps_to_win, Rule.LAP_COUNT, laps=self.laps_to_win)
        if self.best_laps[seat] < laps < self.laps_to_win:
            self.tell(events.CARD_FOR_LAP, seat=seat)
        self._set_laps(seat, laps)

    def _set_laps(self, seat: int, laps: int) -> None:
        # If the best lap was a mistake it is forgotten, so that it earns its surprise card when it is really driven.
        self.best_laps[seat] = max(laps, 0 if self.best_laps[seat] == self.laps[seat] else self.best_laps[seat])
        self.laps[seat] = laps
        if laps == self.laps_to_win:
            self.win(seat)

    @head_start(_("{seat} starts with {laps}"), now=Cards.score_of)
    def fix_head_start(self, seat: Seat, laps: Laps) -> None:
        self.require(0 <= laps < self.laps_to_win, Rule.LAP_COUNT, laps=self.laps_to_win)
        if laps > self.score_of(seat):
            self._set_laps(seat, laps)

    def fix_laps_to_win(self, laps: int) -> None:
        self.require(max(self.laps.values()) <= laps, Rule.LAP_COUNT, laps=laps)
        self.laps_to_win = laps
        self.win(*(seat for seat in self.seats if self.laps[seat] == laps))

    @correction(_("Effects"), _("{seat}'s next turn"), _next_turn)
    def fix_effects(self, seat: Seat, which: Annotated[str, choice(_NEXT_TURNS, _("a choice of effects"))]) -> None:
        self.skips[seat] = which in ("skip", "both")
        self.backwards_next[seat] = which in ("backwards", "both")

    @correction(_("This turn"), _("{seat} drives"), "backwards", says=_("Fix: drive {way}"))
    def fix_direction(self, way: Way) -> None:
        self.backwards = way

    @correction(_("This turn"), _("Drives left"), "drives", lambda game: range(game.drives + _A_FEW), catch_up=False)
    def fix_drives(self, count: Amount) -> None:
        self.require(0 <= count <= MOST, Rule.COUNT)
        self.drives = count
        if not count:
            self.forget_drive()

    @correction(_("Surprise cards"), _("{seat}'s cards"), "cards", range(HAND_LIMIT + 1))
    def fix_cards(self, seat: Seat, count: Amount) -> None:
        self.require(0 <= count <= HAND_LIMIT, Rule.HAND_LIMIT)
        if seat == self.turn:
            # The cards that are added or removed count as held since before this turn, so they can be played.
            self.playable = max(self.playable + count - self.cards[seat], 0)
            self.waiting = self.waiting if count == HAND_LIMIT else 0
        self.cards[seat] = count

    def abandon_turn(self) -> None:
        """Keep a backwards turn for next time, if it has not been driven yet."""
        if self.backwards and self.drives and not self.drove:
            self.backwards_next[self.turn] = True

    @correction(_("Places"), _("Where is {seat}?"), "spaces", says=_("Fix: {seat} at {space}"))
    def fix_place(self, seat: Seat, space: Square) -> None:
        self._require_spaces(space)
        self.spaces[seat] = space if self.track else 0

    @correction(says=_("Fix: the drive is {count} long"))
    def fix_steps(self, count: Amount) -> None:
        """Set the length of the drive in progress, whatever the dice said."""
        self.require(not self.track or 1 <= count <= MOST_STEPS, Rule.COUNT)
        if self.track and self.steps:
            self.steps, self.thrown = count, ()

    @correction(_("Traps"), _("{kind} laid"), "traps", _trap_counts)
    def fix_traps(self, kind: Trap, count: Amount) -> None:
        """Set how many traps of a kind are laid.

        On a track the oldest go first. One that is added has no space, so no route meets it.
        """
        self.require(0 <= count <= MOST, Rule.COUNT)
        self.traps[kind] = count
        for space in [space for space in reversed(self.laid) if self.laid[space] == kind][count:]:
            del self.laid[space]

    @correction(_("Traps"), _("Add {kind}"), says=_("Fix: {kind} added"))
    def fix_lay(self, kind: Trap, space: Square) -> None:
        self._require_spaces(space)
        self.lay(kind, space)

    @correction(_("Traps"), _("Remove {kind}"), values=_lying_on, says=_("Fix: {kind} gone"))
    def fix_lift(self, kind: Trap, space: Square) -> None:
        is_there = not self.track or self.laid.get(space) == kind
        self.require(self.traps[kind] and is_there, Rule.NO_TRAP, kind=LABELS[kind])
        self.laid.pop(space, None)
        self.traps[kind] -= 1

    @track_correction(_("Make it {kind}"))
    def fix_space(self, kind: Symbol, space: PastTheStart) -> None:
        self._require_spaces(space)
        self.fix_square(space, kind)

    @track_correction(_("Add a space after"))
    def fix_insert(self, after: Square) -> None:
        self._require_spaces(after)
        self.fix_add_square(after + 1)

    @track_correction(_("Remove a space"))
    def fix_remove(self, space: PastTheStart) -> None:
        """Remove a space. Its trap moves to the space before, unless that has one."""
        self._require_spaces(space)
        if space - 1 in self.laid:
            self.laid.pop(space, None)
        self.fix_remove_square(space)

    @track_correction(_("Bridge from {seat} to"), _other_ends)
    def fix_bridge(self, one: Square, other: Square) -> None:
        self._bridge(*sorted((one, other)), exists=True)

    @track_correction(_("No bridge at {one}"), _far_ends)
    def fix_no_bridge(self, one: Square, other: Square) -> None:
        self._bridge(*sorted((one, other)), exists=False)

    def fix_track(self, off: str) -> None:
        super().fix_track(off)
        self.laid, self.driven, self.ramps, self.steps = {}, (), (), self.go or 0

    def mendings(self, square: int) -> Mendings:
        return Mendings(
            lambda kind: self.entry(self.fix_space, kind, square),
            self.entry(self.fix_insert, square),
            self.entry(self.fix_remove, square),
        )

    def _bridge(self, low: int, high: int, *, exists: bool) -> None:
        if self.track:
            self._require_spaces(low, high)
            self.require(low != high, Rule.TRACK_SHAPE)
            bridges = set(self.track.bridges) - {(low, high)} | ({(low, high)} if exists else set())
            self.use_track(self.track._replace(bridges=tuple(sorted(bridges))))

    def _require_spaces(self, *spaces: int) -> None:
        length = len(self.squares)
        self.require(not self.track or all(0 <= space < length for space in spaces), Rule.OFF_TRACK, last=length - 1)
