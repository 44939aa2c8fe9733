"""Sonic Super Team: the ways out when a figure is not where the box says.

These pages offer the squares nearby. The referee's menu reaches all the others.
"""

from companion.games.sonic import late, rules
from companion.games.sonic.fixes import SQUARE_WORDS, fix
from companion.games.sonic.late import Moment
from companion.games.sonic.places import show_kind, show_spot, show_square
from companion.games.sonic.state import FINISH, HOME, LOOP, SonicState, Squares
from companion.games.sonic.track import landings, race_order
from companion.referee.dialog import Answer, Draft, Question, View
from companion.referee.refusals import Illegal
from companion.screens.model import Side

PAGE = "not-there"
_MOVE, _OTHER, _CORRECT = "move", "other", "correct"
_NEARBY = 6


def ask(view: View[SonicState], root: Draft, words: Draft) -> Question:
    """`root` is the draft of the first page, and `words` are the choices since."""
    state, landing = view.state, late.landing(view)
    # A landing that is due, or has just been made, is made again after the correction.
    moment = landing or Moment(state, 0)
    here = (*root, *words)
    match words:
        case ("move",) if landing:
            return _ask_landing(landing, here)
        case ("move",) | ("move", "other"):
            answers = (Answer(f.title(), note=show_spot(state, f), draft=(*here, f)) for f in race_order(state))
            return Question(tuple(answers), "Move which figure?")
        case ("move", *_, figure) if figure in state.figures:
            return _ask_place(state, figure)
        case ("correct",):
            return _ask_square(moment.state, _last_moved(view), here)
        case ("correct", square) if square.isdecimal() and (changes := _changes(moment, int(square))):
            return Question(changes, "What is really there?")
    ways_out = (
        Answer("move figure", Side.UP, draft=(*root, _MOVE)),
        Answer("fix track", Side.LEFT, draft=(*root, _CORRECT)),
        Answer("drop track", Side.RIGHT, entries=("fix track off",), take_back=moment.take_back),
    )
    return Question(ways_out, "Not there?")


def _track(state: SonicState) -> Squares:
    assert state.track
    return state.track


def _nearby(track: Squares, square: int) -> list[int]:
    """The squares in the order of a list that wraps round: down leads on along the track, and up leads back."""
    return [*range(square, min(len(track), square + _NEARBY) + 1), *range(max(0, square - _NEARBY), square)]


def _offset(square: int, origin: int) -> str:
    return f"{abs(square - origin)} {'further' if square > origin else 'back'}" if square != origin else "there"


def _ask_landing(landing: Moment, here: Draft) -> Question:
    track = _track(landing.state)
    target = min(rules.target(landing.state), len(track))
    answers = [
        Answer(
            _offset(square, target),
            note=show_kind((*track, FINISH)[square]),
            entries=(f"fix landing {square}",),
            take_back=landing.take_back,
        )
        for square in _nearby(track, target)
        if square != target
    ]
    answers.insert(min(len(track) - target, _NEARBY), Answer("another figure", draft=(*here, _OTHER)))
    return Question(tuple(answers), f"Where did {landing.state.runner.title()} land?")


def _ask_place(state: SonicState, figure: str) -> Question:
    track = _track(state)
    on, origin = state.spot(figure)
    origin = len(track) if on == HOME else origin
    answers = (
        Answer(_offset(square, origin), note=show_kind(kind), entries=(f"fix on {figure} {kind} {square}",))
        for square in _nearby(track, origin)
        for kind in ([HOME] if square == len(track) else landings(track, square))
        if kind != LOOP
    )
    # Corrections can leave a figure in the middle of a long loop, with nowhere near to stand.
    start = Answer("the start", entries=(f"fix on {figure} plain 0",))
    return Question((*answers, start), f"Where is {figure.title()}?")


def _last_moved(view: View[SonicState]) -> str:
    for step in reversed(view.steps):
        for figure in view.state.figures:
            if step.before.spot(figure) != step.after.spot(figure):
                return figure
    return race_order(view.state)[0]


def _ask_square(state: SonicState, last_moved: str, here: Draft) -> Question:
    track = _track(state)
    centre = min(rules.target(state) if state.runner else state.spot(last_moved).square, len(track))
    answers = (
        Answer(show_square(track, square), note=_offset(square, centre), draft=(*here, str(square)))
        for square in _nearby(track, centre)
        if square and (square < len(track) or _changes(Moment(state, 0), square))
    )
    return Question(tuple(answers), "Which square is wrong?")


def _changes(moment: Moment, square: int) -> tuple[Answer, ...]:
    """Every change to this square that leaves a track that can be played."""
    changes = {show_kind(word): f"square {square} {word}" for word in SQUARE_WORDS}
    changes |= {"one more plain before it": f"add-square {square}", "no such square": f"remove-square {square}"}
    return tuple(
        Answer(label, entries=(f"fix {words}",), take_back=moment.take_back)
        for label, words in changes.items()
        if _is_possible(moment.state, words)
    )


def _is_possible(state: SonicState, words: str) -> bool:
    try:
        fix(state, words.split())
    except Illegal:
        return False
    return True
