"""Turbo Team: the questions that the box asks, and the corrections that it offers."""

from collections.abc import Callable

from tests.release.turbo import rules, story
from tests.release.turbo.rulings import DOO_DOO_ICON
from tests.release.turbo.state import COLOURS, DOO_DOO, FACES, TROPHY, Phase, Rule, TurboState
from companion.referee.corrections import HEAD_START, sit_out_fixes, turn_fix, winner_fix
from companion.referee.dialog import Answer, Fix, Line, Question, View
from companion.referee.pad import STICKERS, Side
from companion.messages.words import Icon, colour_name, who

_MORE = "more"
_BY_HAND = "by-hand"
_PROMPTS = ("Throw the white die", "2 brown dice, or stop", "3 grey dice, or stop")
_STOP = Answer("stop", Side.A, entries=("stop",))
_DIGITS = {str(digit): face for digit, face in enumerate(FACES, 1)} | {"doodoo": DOO_DOO}


def ask(view: View[TurboState]) -> Question:
    orders = tuple(story.orders(view.fresh)) if view.fresh else ()
    match view.state.now.phase:
        case Phase.THROW:
            return _ask_die(view, orders)
        case Phase.SPEND:
            return _ask_trophy(view.state, orders)
        case Phase.PLACE:
            return _ask_block(view.state, orders)


def dice_due(view: View[TurboState]) -> int:
    return view.state.now.throws + 1 if view.state.now.phase is Phase.THROW else 0


def read_dice(view: View[TurboState], faces: tuple[str, ...]) -> tuple[str, ...]:
    words = [_DIGITS.get(face, face) for face in faces]
    fits = len(words) == dice_due(view) and all(word in FACES for word in words)
    return (throw_entry(words),) if fits else ()


def throw_entry(faces: list[str]) -> str:
    return f"throw {' '.join(sorted(faces))}"


def fixes(state: TurboState) -> list[Fix]:
    seats = range(1, state.seats + 1)
    places = ("centre", *(f"{seat} {colour}" for seat in seats for colour in state.unfinished(seat)))
    lies = " ".join(map(str, state.doo_doo or ("centre",)))
    return [
        turn_fix(state.turn, state.seats, state.out),
        Fix("The doo-doo", f"Where is the {DOO_DOO_ICON}?", "fix doo-doo", places, lies, story.show_block, True),
        *(_lane_fix(state, seat, colour) for seat in seats for colour in COLOURS),
        *(
            Fix(HEAD_START, who(seat), f"fix head-start {seat}", range(state.hops), str(min(lanes)), _show_hop(state))
            for seat, lanes in enumerate(state.lanes, 1)
        ),
        *sit_out_fixes(state.seats, state.out),
        winner_fix(state.seats),
    ]


def _lane_fix(state: TurboState, seat: int, colour: str) -> Fix:
    label, prefix = f"{who(seat)}'s {colour_name(colour)}", f"fix lane {seat} {colour}"
    return Fix("Lanes", label, prefix, range(state.hops + 1), str(state.lane(seat, colour)), _show_hop(state), True)


def _show_hop(state: TurboState) -> Callable[[str], str]:
    return lambda word: story.show_lane(int(word), state.hops)


def _ask_die(view: View[TurboState], orders: tuple[Line, ...]) -> Question:
    now = view.state.now
    faces = [word for word in view.draft if word in FACES]
    # Short enough for the title bar, so that the last player's order gets the whole space.
    prompt = "Throw!" if orders and not now.throws else _PROMPTS[now.throws]
    if faces:
        orders = (Line(story.show_faces(faces) + f" + {Icon.DIE}" * (now.throws + 1 - len(faces)), Rule.DICE),)
        prompt = "The next die?"
    elif now.throws and rules.stopping_wins(view.state):
        orders, prompt = (Line("Stop and you win!", Rule.WIN),), ""
    elif now.throws:
        orders = (Line(f"Got {story.show_faces(now.kept) or 'nothing yet'}", Rule.STOP),)
    title = f"{who(view.state.turn)} {Icon.DIE * (now.throws + 1)}"
    return Question(_die_answers(view, faces), prompt, orders, title, f"{DOO_DOO_ICON} {story.RISKS[now.throws]}")


def _die_answers(view: View[TurboState], faces: list[str]) -> tuple[Answer, ...]:
    throws = view.state.now.throws
    may_stop = throws > 0 and not faces

    def die(face: str, label: str, side: Side, colour: str = "") -> Answer:
        if len(faces) == throws:
            return Answer(label, side, colour=colour, entries=(throw_entry([*faces, face]),))
        return Answer(label, side, colour=colour, draft=(*(word for word in view.draft if word != _MORE), face))

    # Someone whose dice the reader sees needs the buttons only to stop.
    if may_stop and view.by_reader and not view.draft:
        return (_STOP, Answer("dice by hand", Side.UP, draft=(_BY_HAND,)))
    if view.draft[-1:] == (_MORE,):
        symbols = (die(TROPHY, f"{Icon.TROPHY} trophy", Side.UP), die(DOO_DOO, f"{DOO_DOO_ICON} doo-doo", Side.DOWN))
        return (_STOP, *symbols) if may_stop else symbols
    more = Answer(f"{Icon.TROPHY}/{DOO_DOO_ICON}{'/stop' if may_stop else ''}", Side.A, draft=(*view.draft, _MORE))
    return (*(die(colour, colour_name(colour), STICKERS[colour], colour) for colour in COLOURS), more)


def _ask_trophy(state: TurboState, orders: tuple[Line, ...]) -> Question:
    blocked = state.blocked(state.turn)
    answers = tuple(
        Answer(f"clear {DOO_DOO_ICON}", STICKERS[colour], entries=("trophy clear",))
        if colour == blocked
        else Answer(f"{colour_name(colour)}+2", STICKERS[colour], colour=colour, entries=(f"trophy {colour}",))
        for colour in state.unfinished(state.turn)
    )
    trophies = Icon.TROPHY * state.now.kept.count(TROPHY)
    return Question(answers, f"{Icon.TROPHY} Which colour hops 2?", orders, tag=f"{'bust ' * state.now.bust}{trophies}")


def _ask_block(state: TurboState, orders: tuple[Line, ...]) -> Question:
    answers = tuple(
        Answer(colour_name(colour), STICKERS[colour], colour=colour, entries=(f"block {colour}",))
        for colour in state.unfinished(state.turn)
    )
    order = Line(f"{who(rules.placer(state) or state.turn)} places the {DOO_DOO_ICON}", Rule.PLACER)
    orders = orders if order in orders else (order,)
    return Question(answers, "Block which colour?", orders, f"{who(state.turn)} is BUST", DOO_DOO_ICON)
