"""Any game: the questions that the box asks, and the corrections that it offers."""

from collections.abc import Iterable, Iterator

from companion.games.anygame import story
from companion.games.anygame.fixes import ROUNDS
from companion.games.anygame.options import DICE, MOST_DICE
from companion.games.anygame.rules import LASTING, may_get, may_score, points_entry
from companion.games.anygame.rulings import AGAIN_ICON
from companion.games.anygame.state import OVER, POINTS, SCORES, UNTIL_REMOVED, Rule, Spell, TrackerState
from companion.referee.corrections import HEAD_START, YES_NO, sit_out_fixes, turn_fix, winner_fix
from companion.referee.dialog import Answer, Draft, Fix, Line, Question, View
from companion.screens.model import Side
from companion.screens.words import Icon, who

_MORE = "more"
_THROWN = "thrown "
_DIAL_START = 5
_NEXT = Answer("next", Side.A, entries=("next",))


def ask(view: View[TrackerState]) -> Question:
    state = view.state
    answers, prompt, orders = _page(view)
    tag = f"{Icon.REVERSE} " * state.reversed + f"round {state.round}"
    return Question(tuple(answers), prompt, tuple(orders), tag=tag)


def dice_due(view: View[TrackerState]) -> int:
    is_busy = view.draft and not view.draft[0].startswith(_THROWN)
    return 0 if is_busy else int(view.prefs.get(DICE.key, DICE.default))


def show_dice(view: View[TrackerState], faces: tuple[str, ...]) -> Draft:
    """One word, so that B takes the whole throw away."""
    numbers = all(face.isascii() and face.isdigit() and len(face) <= 2 for face in faces)
    fits = numbers and 0 < len(faces) <= MOST_DICE and sum(map(int, faces)) in POINTS
    return (_THROWN + "+".join(faces),) if fits else ()


def fixes(state: TrackerState) -> list[Fix]:
    players = list(enumerate(state.players, 1))
    return [
        turn_fix(state.turn, state.seats, state.out),
        *(
            Fix("Scores", who(seat), f"fix score {seat}", SCORES, str(each.score), catch_up=True)
            for seat, each in players
        ),
        Fix("Round", "Round", "fix round", ROUNDS, str(state.round), catch_up=True),
        *(
            Fix("Skips", f"{who(seat)} skips?", f"fix skip {seat}", YES_NO, YES_NO[each.skips], catch_up=True)
            for seat, each in players
        ),
        *(_spell_fix(seat, spell) for seat, each in players for spell in each.spells),
        Fix("Direction", "Is play reversed?", "fix reversed", YES_NO, YES_NO[state.reversed], catch_up=True),
        Fix("Extra turn", "Extra turn?", "fix again", YES_NO, YES_NO[state.again]),
        *(Fix(HEAD_START, who(seat), f"fix head-start {seat}", range(100), "0") for seat, _ in players),
        *sit_out_fixes(state.seats, state.out),
        winner_fix(state.seats),
    ]


def _spell_fix(seat: int, spell: Spell) -> Fix:
    label, prefix = f"{who(seat)}: {spell.name}", f"fix effect {seat} {spell.name}"
    return Fix("Effects", label, prefix, (OVER, *LASTING), str(spell.turns or UNTIL_REMOVED), story.show_lasting, True)


def _page(view: View[TrackerState]) -> tuple[Iterable[Answer], str, Iterable[Line]]:
    state, draft = view.state, view.draft

    def seats(among: Iterable[int]) -> list[Answer]:
        return [Answer(who(seat), draft=(*draft, str(seat))) for seat in among]

    match draft:
        case [word] if word.startswith(_THROWN):
            return _thrown(state, word.removeprefix(_THROWN))
        case ["more"]:
            return _more(state), "", ()
        case ["more", "points"]:
            return [Answer(who(seat), draft=(*draft, f"{seat} 1")) for seat in state.playing], "Points for…", ()
        case ["more", "points", dial] | [dial]:
            return _dial(state, draft[:-1], *map(int, dial.split()))
        case ["more", "skip"]:
            skips = (seat for seat in state.playing if not state.player(seat).skips)
            return [Answer(who(seat), entries=(f"skip {seat}",)) for seat in skips], "Who skips?", ()
        case ["more", "effect"]:
            return seats(state.playing), "An effect on…", ()
        case ["more", "effect", seat]:
            return [Answer(story.show_effect(name), draft=(*draft, name)) for name in may_get(state, int(seat))], "", ()
        case ["more", "effect", seat, name]:
            lasting = [
                Answer(story.show_lasting(turns), entries=(f"effect {seat} {turns} {name}",)) for turns in LASTING
            ]
            return lasting, "For how long?", ()
        case ["more", "clear"]:
            return _removals(state), "Remove…", ()
    return _turn(view)


def _turn(view: View[TrackerState]) -> tuple[Iterable[Answer], str, Iterable[Line]]:
    state = view.state
    answers = [_NEXT, *_up_and_down(state, 1), Answer("points", Side.RIGHT, draft=(f"{state.turn} {_DIAL_START}",))]
    orders = []
    for step in view.fresh[-1:]:
        orders = story.passing(step) if step.entry == "next" else story.narrate(step)
    goal = f"{'Stay under' if state.lowest_wins else 'First to'} {state.target}" if state.target else "Any points?"
    return [*answers, Answer(_MORE, Side.LEFT, draft=(_MORE,))], "" if orders else goal, orders


def _thrown(state: TrackerState, faces: str) -> tuple[Iterable[Answer], str, Iterable[Line]]:
    total = sum(map(int, faces.split("+")))
    order = Line(f"{Icon.DIE} {faces} = {total}" if "+" in faces else f"{Icon.DIE} {total}")
    return [_NEXT, *_up_and_down(state, total), Answer(_MORE, Side.LEFT, draft=(_MORE,))], "", [order]


def _up_and_down(state: TrackerState, points: int) -> Iterator[Answer]:
    for by, side in ((points, Side.UP), (-points, Side.DOWN)):
        if may_score(state, state.turn, by):
            yield Answer(f"{by:+}", side, entries=(points_entry(state.turn, by),))


def _dial(state: TrackerState, path: Draft, seat: int, points: int) -> tuple[Iterable[Answer], str, Iterable[Line]]:
    answers = [Answer("OK", Side.A, entries=(points_entry(seat, points),))] * may_score(state, seat, points)
    for by, side in ((1, Side.RIGHT), (-1, Side.LEFT), (10, Side.UP), (-10, Side.DOWN)):
        if points + by in POINTS:
            answers.append(Answer(f"{by:+}", side, draft=(*path, f"{seat} {points + by}")))
    return answers, "", [Line(f"{who(seat)} {points:+}", Rule.POINTS)]


def _more(state: TrackerState) -> Iterator[Answer]:
    yield Answer("Points for someone", draft=(_MORE, "points"))
    if any(not state.player(seat).skips for seat in state.playing):
        yield Answer(f"{Icon.SKIP} Someone skips", draft=(_MORE, "skip"))
    if not state.again:
        yield Answer(f"{AGAIN_ICON} Extra turn", entries=("again",))
    yield Answer(f"{Icon.REVERSE} Reverse the order", entries=("reverse",))
    yield Answer(f"{Icon.STAR} Give an effect", draft=(_MORE, "effect"))
    if _removals(state):
        yield Answer("Remove an effect", draft=(_MORE, "clear"))
    yield Answer(f"{Icon.FLAG} Finish the game", entries=("finish",))


def _removals(state: TrackerState) -> list[Answer]:
    return [
        Answer(f"{who(seat)}: {story.show_effect(spell.name)}", entries=(f"clear {seat} {spell.name}",))
        for seat in state.playing
        for spell in state.player(seat).spells
    ]
