"""The rulebook of a game that may know its board. It names the squares, and mends the track in mid-game."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple

from companion.kit.arguments import Argument, amount, choice
from companion.kit.rules.fields import field
from companion.kit.rules.moves import Entry, Method, Values, correction
from companion.kit.rules.rulebook import Rulebook
from companion.messages import _, forms
from companion.messages.words import with_icon
from companion.vocabulary.header import Header
from companion.vocabulary.landmarks import place
from companion.vocabulary.refusals import BadHeader, Illegal, one_of
from companion.vocabulary.track import PLAIN, Piece, SquareKind, Track, TrackRules

_CORRECTED = _("Fix: track corrected")


def track_rules(kinds: Sequence[SquareKind], practice: Track, **more: Any) -> TrackRules[Any]:
    """Make a game's `TrackRules`. Unless `more` says otherwise, a track is a line of any length with no bridges."""
    shape = {"shortest": 1, "is_ring": False, "has_bridges": False, **more}
    return TrackRules(
        tuple(kinds), practice=practice, current=lambda game: game.track, pieces=lambda game: game.pieces(), **shape
    )


def track_correction(label: str, values: Values | None = None, says: str = _CORRECTED) -> Callable[[Method], Method]:
    return correction(_("The track"), label, values=values, says=says, seldom=True)


def show_kind(kind: SquareKind) -> str:
    return kind.label if kind.word == PLAIN else with_icon(kind.icon, kind.label)


def _squares(first: int = 0, beyond: int = 0) -> Argument:
    """Make an argument for a square from the `first` on, named by its landmarks. Without a track there are none."""
    return amount(
        lambda game: range(first, len(game.squares) + beyond if game.track else 0),
        lambda game, square: game.name_square(square),
    )


Square = Annotated[int, _squares()]
PastTheStart = Annotated[int, _squares(1)]
Kind = Annotated[
    str,
    Argument(
        read=lambda game, word: one_of(word, [kind.word for kind in game.tracks.kinds], _("a kind of square")),
        values=lambda game: [kind.word for kind in game.tracks.kinds],
        show=lambda game, word: show_kind(game.tracks.kind(word)),
    ),
]
Off = Annotated[str, choice({"off": _("play on without it")}, _("something to do with a track"))]


class Mendings(NamedTuple):
    """The entries that mend one square."""

    repaint: Callable[[str], Entry]
    add_after: Entry
    remove: Entry


class TrackRulebook(Rulebook):
    """A rulebook that may have a track, which only narrows what is legal.

    Without a track, every correction to it is accepted and ignored.
    """

    tracks: ClassVar[TrackRules[Any]]
    unplayable: ClassVar[str]
    """The rule that refuses a correction after which the track could not be played. Its fact is `fault`."""

    track: Track | None = field(None)

    def set_up(self, header: Header) -> None:
        self.track = self.tracks.read(header)

    def pieces(self) -> Sequence[Piece]:
        """List the pieces in the order of the race."""
        raise NotImplementedError

    def renumber(self, new: Callable[[int], int]) -> None:
        """Give everything that stands on the track its square's new number."""
        raise NotImplementedError

    @classmethod
    def landmarks(cls, words: Sequence[str]) -> Sequence[str]:
        """Return what people would call each square, or PLAIN where they would just count on."""
        kinds = map(cls.tracks.kind, words)
        return [PLAIN if kind.word == PLAIN else forms(kind.icon, spoken=kind.label) for kind in kinds]

    @property
    def squares(self) -> tuple[str, ...]:
        return self.track.squares if self.track else ()

    @property
    def seen(self) -> Sequence[str]:
        return _remembered(self.landmarks, self.squares)

    def name_square(self, square: int) -> str:
        """Name a square as it is counted from the start: "2 past 3rd ring"."""
        if not self.track or square < 0:
            return str(square)
        return place(self.seen, square) if square < len(self.squares) else _("home")

    def mendings(self, square: int) -> Mendings:
        return Mendings(
            lambda kind: self.entry(self.fix_square, square, kind),
            self.entry(self.fix_add_square, square + 1),
            self.entry(self.fix_remove_square, square),
        )

    @correction(_("Track squares"), "{square}", "squares", catch_up=False, seldom=True, says=_CORRECTED)
    def fix_square(self, square: PastTheStart, kind: Kind) -> None:
        self._splice(square, 1, (kind,))

    @track_correction(_("Add a plain before"))
    def fix_add_square(self, square: Annotated[int, _squares(1, beyond=1)]) -> None:
        self._splice(square, 0, (PLAIN,))

    @track_correction(_("Remove a square"))
    def fix_remove_square(self, square: PastTheStart) -> None:
        """Take a square out of the track. What stood on it now stands on the square before."""
        self._splice(square, 1, ())

    @track_correction(_("Drop the track"), lambda game: ["off"] if game.track else [], says=_("The track is dropped"))
    def fix_track(self, off: Off) -> None:
        self.renumber(lambda square: 0)
        self.track = None

    def use_track(self, track: Track) -> None:
        try:
            self.track = self.tracks.checked(track)
        except BadHeader as error:
            raise Illegal(self.unplayable, fault=error.args[0]) from error

    def _splice(self, at: int, removed: int, added: tuple[str, ...]) -> None:
        """Put `added` in place of `removed` squares. The pieces beyond keep their places on the real board."""
        if not self.track:
            return
        if not 1 <= at <= len(self.squares) - removed:
            raise Illegal(self.unplayable, fault=_("square {square} can't be changed").format(square=at))

        def new(square: int) -> int:
            return square + len(added) - removed if square >= at else square

        bridges = {(new(low), new(high)) for low, high in self.track.bridges if new(low) < new(high)}
        self.use_track(Track((*self.squares[:at], *added, *self.squares[at + removed :]), tuple(sorted(bridges))))
        self.renumber(new)


@lru_cache(maxsize=4)
def _remembered(landmarks: Callable[[Sequence[str]], Sequence[str]], words: tuple[str, ...]) -> Sequence[str]:
    return landmarks(words)
