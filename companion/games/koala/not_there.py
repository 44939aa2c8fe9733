"""Koala Kart: the ways out when the kart on the table is not where the track says."""

from collections.abc import Iterator, Sequence

from companion.games.koala import late
from companion.games.koala.fixes import MOST_STEPS, Koala
from companion.games.koala.rulings import Rule
from companion.games.koala.words import BACKWARDS, ICONS, NAMES, TRAPS, landmarks
from companion.kit import Answer, Entry, Line, Question, View, _, moments, page_link
from companion.kit.not_there import NEARBY, NotThere, outwards
from companion.messages.words import who
from companion.vocabulary.landmarks import end_of_route


def unknown_trap(kind: str) -> Line:
    """Return the objection to hitting a trap that nobody entered."""
    return Line(_("Nobody told me of this {trap} card. Count it anyway?").format(trap=NAMES[kind]), Rule.NO_TRAP)


class KartNotThere(NotThere[Koala]):
    """The pages of "Not there", with Koala Kart's own ways out for traps."""

    def __init__(self, view: View[Koala]) -> None:
        # The kart that people are looking at is the last that moved.
        super().__init__(view, late.last_drive(view), str(moments(view)[-1].game.turn))
        self.entered = self.landing.game.route().entered if self.landing else ()

    def pieces(self) -> dict[str, str]:
        return {str(seat): who(seat) for seat in self.game.seats}

    def square_of(self, piece: str) -> int:
        return self.game.spaces[int(piece)]

    def placings(self, piece: str, square: int) -> Iterator[tuple[str, Entry]]:
        yield self.game.name_square(square), self.game.entry(self.game.fix_place, int(piece), square)

    def other_landings(self) -> Iterator[Answer]:
        game, taken = self.moment.game, len(self.entered)
        for by in outwards(min(NEARBY // 2, MOST_STEPS - taken), taken - 1):
            entry = game.entry(game.fix_steps, taken + by)
            kinds = game.after(entry).kinds_on_route()
            # No drive leads past a fence or thorns.
            if len(kinds) == taken + by:
                label = end_of_route(landmarks(kinds)) or _("step {number}").format(number=taken + by)
                yield self.moment.answer(label, None, entry, note=f"{by:+}")

    def more_ways_out(self) -> Iterator[Answer]:
        game = self.moment.game
        if self.entered and (kind := game.laid.get(self.entered[-1])):
            label = _("No {trap} there").format(trap=NAMES[kind])
            yield self.moment.answer(label, None, game.entry(game.fix_lift, kind, self.entered[-1]))
        elif self.entered and not game.lines_crossed:
            yield page_link(self.view, "trap", _("{seat} hit a trap").format(seat=who(game.turn)))

    def question(self, words: Sequence[str]) -> Question | None:
        match words:
            case ["trap"]:
                return Question(tuple(page_link(self.view, kind, NAMES[kind]) for kind in TRAPS), _("Hit which trap?"))
            case ["trap", kind]:
                return Question(tuple(self._traps(kind)), _("Where was the {trap}?").format(trap=ICONS[kind]))
        return super().question(words)

    def _traps(self, kind: str) -> Iterator[Answer]:
        game = self.moment.game
        # A backwards card acts only where the drive ends.
        for step, space in list(enumerate(self.entered, 1))[-1 if kind == BACKWARDS else 0 :]:
            if space not in game.laid:
                label, seen = _("step {number}").format(number=step), ICONS.get(game.kind_at(space), "")
                entry = game.entry(game.fix_lay, kind, space)
                yield self.moment.answer(label, None, entry, note=seen, warning=unknown_trap(kind))
