"""Koala Kart: the ways out when the kart on the table is not where the track says."""

from dataclasses import replace

from companion.games.koala import late
from companion.games.koala.late import KoalaView, Moment
from companion.games.koala.places import name_end, name_space, seen_on
from companion.games.koala.route import route_of
from companion.games.koala.rulings import ICONS, named
from companion.games.koala.state import BACKWARDS, SHORTEST_TRACK, SPACES, TRAPS, Board, Rule
from companion.games.koala.track_fixes import MOST_STEPS
from companion.referee.dialog import Answer, Line, Question
from companion.referee.track import MOST_SQUARES
from companion.screens.words import who

_NEARBY = 20
"""Spaces further off than this are reached from the referee's menu."""
_DROP = Line("Without the track, I ask what each kart stops on. Scores and effects stay.")


def unknown_trap(kind: str) -> Line:
    return Line(f"Nobody told me of this {named(kind)} card. Count it anyway?", Rule.NO_TRAP)


class NotThere:
    """Where the box has just finished a drive, a correction takes that back, so that it is made again."""

    def __init__(self, view: KoalaView, board: Board) -> None:
        self._view = view
        self._board = board
        drive = late.last_drive(view)
        self._moment, self._before = drive or (Moment(view.state, 0), board)
        self._route = route_of(self._moment.state, self._before) if drive else None
        # The kart that people are looking at is the last that moved.
        self._seat = (late.moments(view)[1] or [self._moment])[0].state.turn

    def page(self, words: list[str]) -> Question | None:
        match words:
            case []:
                question = Question(self._ways_out(), "What is wrong?")
            case ["move"]:
                seats = sorted(range(1, self._view.state.seats + 1), key=lambda seat: seat != self._seat)
                question = Question(tuple(self._turn_to(str(seat), who(seat)) for seat in seats), "Move which kart?")
            case ["move", seat]:
                question = Question(self._places(int(seat)), f"Where is {who(int(seat))}?")
            case ["steps"]:
                question = Question(self._other_ends(), f"Where did {who(self._seat)} stop?")
            case ["trap"]:
                question = Question(tuple(self._turn_to(kind, named(kind)) for kind in TRAPS), "Hit which trap?")
            case ["trap", kind]:
                question = Question(self._unknown_traps(kind), f"Where was the {ICONS[kind]}?")
            case ["track"]:
                question = Question(self._spaces(), "Which space is wrong?")
            case ["track", space]:
                question = Question(self._corrections(int(space)), f"{name_space(self._board, int(space))} is")
            case _:
                return None
        return replace(question, title="Not there") if question.answers else None

    def _turn_to(self, word: str, label: str, note: str = "") -> Answer:
        return Answer(label, note=note, draft=(*self._view.draft, word))

    def _ways_out(self) -> tuple[Answer, ...]:
        answers = [self._turn_to("move", "Move a kart"), self._turn_to("track", "Correct the track")]
        if self._route:
            answers.insert(0, self._turn_to("steps", f"{who(self._seat)} stopped elsewhere"))
            end = self._route.entered[-1]
            if kind := self._before.trap_on(end):
                answers.append(self._moment.answer(f"No {named(kind)} there", None, f"fix lift {kind} {end}"))
            elif not self._before.drive.lines:
                answers.append(self._turn_to("trap", f"{who(self._seat)} hit a trap"))
        return (*answers, self._moment.answer("Drop the track", None, "fix track off", warning=_DROP))

    def _places(self, seat: int) -> tuple[Answer, ...]:
        """Down the list is forwards, and up is back. Laps stay as they are."""
        board, reach = self._board, min(_NEARBY, (self._board.length - 1) // 2)
        spaces = ((by, (board.place(seat) + by) % board.length) for by in _outwards(reach, reach))
        return tuple(
            Answer(name_space(board, space), note=f"{by:+}", entries=(f"fix place {seat} {space}",))
            for by, space in spaces
        )

    def _other_ends(self) -> tuple[Answer, ...]:
        if not self._route:
            return ()
        taken, answers = len(self._route.entered), []
        for by in _outwards(min(_NEARBY // 2, MOST_STEPS - taken), taken - 1):
            board = self._before._replace(drive=self._before.drive._replace(steps=taken + by))
            route = route_of(self._moment.state, board)
            # No drive leads past a fence or thorns.
            if len(route.entered) == taken + by:
                label = name_end(board, route) or f"step {taken + by}"
                answers.append(replace(self._moment.answer(label, None, f"fix steps {taken + by}"), note=f"{by:+}"))
        return tuple(answers) or self._places(self._seat)

    def _unknown_traps(self, kind: str) -> tuple[Answer, ...]:
        entered = self._route.entered if self._route else ()
        # A backwards card acts only where the drive ends.
        steps = list(enumerate(entered, 1))[-1 if kind == BACKWARDS else 0 :]
        return tuple(
            replace(
                self._moment.answer(f"step {step}", None, f"fix lay {kind} {space}", warning=unknown_trap(kind)),
                note=seen_on(self._before, space),
            )
            for step, space in steps
            if not self._before.trap_on(space)
        )

    def _spaces(self) -> tuple[Answer, ...]:
        """From where the kart stands, back along the way it came."""
        board, way = self._board, -1 if self._moment.state.now.backwards else 1
        near = [(board.place(self._seat) - way * back) % board.length for back in (*range(_NEARBY), -3, -2, -1)]
        came = reversed(self._route.entered) if self._route else ()
        spaces = [space for space in dict.fromkeys([*came, *near]) if space or board.length < MOST_SQUARES]
        return tuple(self._turn_to(str(space), name_space(board, space)) for space in spaces)

    def _corrections(self, space: int) -> tuple[Answer, ...]:
        board = self._board
        kinds = [kind for kind in SPACES if space and kind != board.track.squares[space]]
        fixes = {f"really {named(kind)}": f"fix space {kind} {space}" for kind in kinds}
        if board.length < MOST_SQUARES:
            fixes["followed by one more"] = f"fix insert {space}"
        if space and board.length > SHORTEST_TRACK:
            fixes["not on the board"] = f"fix remove {space}"
        return tuple(self._moment.answer(label, None, entry) for label, entry in fixes.items())


def _outwards(ahead: int, behind: int) -> list[int]:
    """For a list that wraps round: its first row is one space on, and its last one space back."""
    return [*range(1, ahead + 1), *range(-behind, 0)]
