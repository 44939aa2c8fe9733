"""The ways out when a piece on the table is not where the track says.

These pages offer the squares nearby. The referee's menu reaches all the others.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from companion.kit.dialog import page_link
from companion.kit.late import Moment
from companion.kit.rules.moves import Entry
from companion.kit.tracks import TrackRulebook, show_kind
from companion.messages import _, forms
from companion.vocabulary.dialog import Answer, Dial, Line, Question, View
from companion.vocabulary.pad import Side

T = TypeVar("T", bound=TrackRulebook)
NOT_THERE = "not-there"
NOT_THERE_LABEL = _("Not there")
NEARBY = 20
_DROP = Line(_("Without the track, I ask where each move ends. Scores and effects stay."))


def outwards(ahead: int, behind: int) -> list[int]:
    """List offsets for a list that wraps round: its first row is one square on, and its last one square back."""
    return [*range(1, ahead + 1), *range(-behind, 0)]


class NotThere(Generic[T]):
    """The pages for a piece that is not where the track says. A game subclasses it to say what its pieces are."""

    def __init__(self, view: View[T], landing: Moment[T] | None, moved: str) -> None:
        """Set the pages up for the piece that was last `moved`.

        A `landing` that is due, or has just been made, is made again after a correction.
        """
        self.view, self.game = view, view.state
        self.landing, self.moved = landing, moved
        self.moment = landing or Moment(view.state)

    def pieces(self) -> Mapping[str, str]:
        """Return each piece's name, by its word in a draft."""
        raise NotImplementedError

    def square_of(self, piece: str) -> int:
        raise NotImplementedError

    def placings(self, piece: str, square: int) -> Iterable[tuple[str, Entry]]:
        """Return the entries that put a piece on a square, each with its label."""
        raise NotImplementedError

    def other_landings(self) -> Iterable[Answer]:
        raise NotImplementedError

    def more_ways_out(self) -> Iterable[Answer]:
        return ()

    def end_of_move(self) -> int:
        return self.square_of(self.moved)

    def around(self, square: int, offsets: Iterable[int]) -> list[int]:
        """List the squares at these offsets from one. On a track that is no ring, the square after the last is home."""
        length = len(self.game.squares)
        if self.game.tracks.is_ring:
            return [(square + by) % length for by in offsets]
        return [square + by for by in offsets if 0 <= square + by <= length]

    def page(self, words: Sequence[str]) -> Question | None:
        """Return the page that the `words` lead to, which are the choices made since the first page."""
        question = self.question(words)
        return replace(question, title=NOT_THERE_LABEL) if question and question.answers else None

    def question(self, words: Sequence[str]) -> Question | None:
        pieces = self.pieces()
        match words:
            case []:
                return Question(self._ways_out(), _("What is wrong?"))
            case ["steps"] if self.landing:
                answers = tuple(self.other_landings()) or self._places(self.moved)
                return Question(answers, _("Where did {piece} stop?").format(piece=pieces[self.moved]))
            case ["move"]:
                order = sorted(pieces, key=lambda piece: piece != self.moved)
                return Question(tuple(page_link(self.view, each, pieces[each]) for each in order), _("Move whom?"))
            case ["move", piece] if piece in pieces:
                return Question(self._places(piece), _("Where is {piece}?").format(piece=pieces[piece]))
            case ["track", *stepped_to] if len(stepped_to) < 2:
                return self._along_the_track(int(stepped_to[0]) if stepped_to else self.end_of_move())
            case ["track", _stepped_to, square]:
                prompt = _("{square} is").format(square=self.game.name_square(int(square)))
                return Question(self._mendings(int(square)) or self._ways_out()[-1:], prompt)
        return None

    def _ways_out(self) -> tuple[Answer, ...]:
        view, game = self.view, self.game
        elsewhere = _("{piece} stopped elsewhere").format(piece=self.pieces()[self.moved])
        return (
            *([page_link(view, "steps", elsewhere)] if self.landing else ()),
            page_link(view, "move", _("Move someone")),
            page_link(view, "track", _("Correct the track")),
            *self.more_ways_out(),
            self.moment.answer(_("Drop the track"), None, game.entry(game.fix_track, "off"), warning=_DROP),
        )

    def _along_the_track(self, square: int) -> Question:
        game, squares = self.game, self.game.squares
        square, draft = min(square, len(squares) - 1), self.view.draft[: self.view.draft.index("track") + 1]
        dial = Dial(range(len(squares)), square, lambda to: (*draft, str(to)), of_squares=True)
        answers = [Answer(_("this one"), Side.A, draft=(*draft, str(square), str(square)), dial=dial)]
        for by, label, side in ((-1, _("step back"), Side.LEFT), (1, _("step on"), Side.RIGHT)):
            beside = (to for to in self.around(square, [by]) if to in dial.numbers)
            answers += (Answer(label, side, draft=dial.draft_at(to), dial=dial, repeats=True) for to in beside)
        picture = forms("{row}", spoken="{name}").format(
            row=game.tracks.picture(squares, square), name=game.name_square(square)
        )
        return Question(tuple(answers), _("Which square is wrong?"), (Line(picture),))

    def _places(self, piece: str) -> tuple[Answer, ...]:
        """List the squares near a piece as answers. Down the list is forwards, and up is back."""
        origin, length = self.square_of(piece), len(self.game.squares)
        reach = min(NEARBY, (length - 1) // 2) if self.game.tracks.is_ring else NEARBY
        answers = tuple(
            entry.answer(label, note=f"{by:+}" if by else "")
            for by in (*range(1, reach + 1), 0, *range(-reach, 0))
            for square in self.around(origin, [by])
            for label, entry in self.placings(piece, square)
        )
        # Corrections can leave a piece with nowhere near to stand.
        return answers or tuple(entry.answer(label) for label, entry in self.placings(piece, 0))

    def _mendings(self, square: int) -> tuple[Answer, ...]:
        """List every change to this square that leaves a track that can be played."""
        game = self.moment.game
        mendings = game.mendings(square)
        kinds = (kind for kind in game.tracks.kinds if kind.word != game.squares[square])
        changes = [(_("really {kind}").format(kind=show_kind(kind)), mendings.repaint(kind.word)) for kind in kinds]
        changes += [(_("followed by one more"), mendings.add_after), (_("not on the board"), mendings.remove)]
        return tuple(self.moment.answer(label, None, entry) for label, entry in changes if game.allows(entry))
