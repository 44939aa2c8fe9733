"""Turbo Team: what has happened, and how things stand, in words."""

from collections.abc import Iterable, Sequence

from tests.release.turbo import rules
from tests.release.turbo.rulings import DOO_DOO_ICON
from tests.release.turbo.state import COLOURS, DOO_DOO, TROPHY, Phase, Rule, TurboState
from companion.referee.corrections import SITS_OUT, name_common_fix, show_seat
from companion.referee.dialog import Line, Step
from companion.referee.scoreboard import Bar, Effect, Score
from companion.messages.words import Icon, colour_initial, colour_name, who

TurboStep = Step[TurboState]
RISKS = ("1 in 6", "1 in 4", "8 in 27")


def show_faces(faces: Iterable[str]) -> str:
    icons = {TROPHY: Icon.TROPHY.value, DOO_DOO: DOO_DOO_ICON}
    return " ".join(icons.get(face) or colour_name(face) for face in faces)


def narrate(step: TurboStep) -> list[Line]:
    return [_name(step), *_cancelled(step), *_lost_dice(step), *orders([step])]


def orders(steps: Sequence[TurboStep]) -> list[Line]:
    """What the table has to do after these steps of one turn."""
    before, after = steps[0].before, steps[-1].after
    seat = before.turn
    if steps[0].entry.startswith("fix"):
        return [_name(steps[0])]
    lines = []
    if any(step.entry == "trophy clear" for step in steps):
        lines.append(Line(f"{DOO_DOO_ICON} to centre", Rule.CLEAR))
    hops = [(colour, after.lane(seat, colour) - before.lane(seat, colour)) for colour in COLOURS]
    if moves := [f"{colour_name(colour)}+{count}" for colour, count in hops if count]:
        rule = Rule.TROPHY if steps[0].entry.startswith("trophy") else Rule.MOVE
        lines.append(Line(f"{who(seat)}: {' '.join(moves)}", rule))
    if placer := rules.placer(after):
        lines.append(Line(f"{who(placer)} places the {DOO_DOO_ICON}", Rule.PLACER))
    elif steps[-1].entry.startswith("block"):
        lines.append(Line(f"{DOO_DOO_ICON} on {who(seat)}'s {colour_name(steps[-1].entry.split()[1])}", Rule.BLOCKED))
    elif _busts(steps[0]) and after.now.phase is Phase.THROW:
        lines.append(Line(f"{who(seat)} busts: {DOO_DOO_ICON} stays", Rule.STAYS))
    elif not lines and not after.now.throws:
        lines.append(Line(f"{who(seat)}: no hops", Rule.MOVE))
    if after.winners:
        lines.append(Line(f"{who(seat)} wins", Rule.WIN))
    return lines


def scores(state: TurboState) -> tuple[Score, ...]:
    return tuple(_score(state, seat) for seat in range(1, state.seats + 1))


def standing(state: TurboState) -> list[str]:
    lines = [
        f"{who(seat)}'s {colour_name(colour)}: {show_lane(squares, state.hops)}"
        for seat, lanes in enumerate(state.lanes, 1)
        for colour, squares in zip(COLOURS, lanes, strict=True)
    ]
    block = " ".join(map(str, state.doo_doo)) if state.doo_doo else "centre"
    return [*lines, f"{DOO_DOO_ICON}: {show_block(block)}"]


def show_lane(squares: int, hops: int) -> str:
    return "home" if squares == hops else f"hop {squares}" if squares else "start"


def show_block(words: str) -> str:
    seat, _, colour = words.partition(" ")
    return f"{show_seat(seat)}'s {colour_name(colour)}" if colour else "centre"


def _score(state: TurboState, seat: int) -> Score:
    effects = [SITS_OUT] if seat in state.out else []
    if colour := state.blocked(seat):
        effects.append(Effect(DOO_DOO_ICON + colour_initial(colour), f"{colour_name(colour)} is blocked"))
    bars = tuple(Bar(colour, state.lane(seat, colour), state.hops) for colour in COLOURS)
    return Score(seat, str(state.score(seat)), tuple(effects), bars)


def _busts(step: TurboStep) -> bool:
    return step.entry.startswith("throw") and rules.is_bust(step.entry.split())


def _name(step: TurboStep) -> Line:
    player = who(step.before.turn)
    match step.entry.split():
        case ["throw", *faces]:
            return Line(f"{player} throws {show_faces(faces)}", Rule.DICE)
        case ["stop"]:
            return Line(f"{player} stops", Rule.STOP)
        case ["trophy", "clear"]:
            return Line(f"{player}: {Icon.TROPHY} clears {DOO_DOO_ICON}", Rule.CLEAR)
        case ["trophy", colour]:
            return Line(f"{player}: {Icon.TROPHY} for {colour_name(colour)}", Rule.TROPHY_WHOLE)
        case ["block", colour]:
            return Line(f"{who(rules.placer(step.before) or 1)} blocks {colour_name(colour)}", Rule.PLACE)
        case ["fix", "lane", seat, colour, squares]:
            return Line(f"Fix: {show_seat(seat)}'s {colour_name(colour)} {show_lane(int(squares), step.after.hops)}")
        case ["fix", "doo-doo", *place]:
            return Line(f"Fix: {DOO_DOO_ICON} {show_block(' '.join(place))}")
        case ["fix", "head-start", seat, squares]:
            return Line(f"{show_seat(seat)} starts on hop {squares}")
    return Line(name_common_fix(step.entry))


def _cancelled(step: TurboStep) -> list[Line]:
    words = step.entry.split()
    lines = []
    if words[0] == "throw" and TROPHY in words and DOO_DOO in words:
        lines.append(Line(f"{Icon.TROPHY} cancels {DOO_DOO_ICON}", Rule.CANCEL))
        if sorted(words[1:]) == [DOO_DOO, TROPHY]:
            lines.append(Line("Nothing gained, nothing lost", Rule.ALL_CANCEL))
    if _busts(step):
        lines.append(Line("Bust", Rule.GENTLE if step.before.gentle else Rule.BUST))
        lines.append(Line(f"The risk was {RISKS[step.before.now.throws]}", Rule.FACES))
        if step.before.now.throws:
            lines.append(Line(f"Any bust brings the {DOO_DOO_ICON}", Rule.LATER_BUST))
        if TROPHY in step.before.now.kept:
            lines.append(Line(f"The old {Icon.TROPHY} is no help", Rule.OLD_TROPHY))
    return lines


def _lost_dice(step: TurboStep) -> list[Line]:
    """Why a colour that was kept did not move as far as its dice said."""
    before, words = step.before, step.entry.split()
    if _busts(step):
        # A gentle bust scores the earlier throws, and nothing of its own.
        scored, thrown = before.gentle, []
    else:
        scored, thrown = words[0] == "stop" or (words[0] == "throw" and before.now.throws == 2), words
    if not scored:
        return []
    lines = []
    for colour in COLOURS:
        dice = before.now.kept.count(colour) + thrown.count(colour)
        if dice and colour == before.blocked(before.turn):
            lines.append(Line(f"{colour_name(colour)} is blocked", Rule.WAITING))
        elif dice > before.hops - before.lane(before.turn, colour):
            lines.append(Line(f"{colour_name(colour)} has no further to go", Rule.PAST_TARGET))
    return lines
