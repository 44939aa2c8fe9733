"""Any game: what has happened, and how things stand, in words."""

from companion.games.anygame.rulings import AGAIN_ICON, EFFECT_ICONS
from companion.games.anygame.state import OVER, UNTIL_REMOVED, Rule, Spell, TrackerState
from companion.referee.commentary import outcome
from companion.referee.corrections import SITS_OUT, name_common_fix, show_seat
from companion.referee.dialog import Line, Step
from companion.screens.model import Effect, Score
from companion.screens.words import Icon, counted, who

# With more players than this, a scoreboard has room for only one mark for a player's named effects.
_ROOMY = 4


def narrate(step: Step[TrackerState]) -> list[Line]:
    lines = [_name(step), *(passing(step) if step.entry == "next" else ())]
    if step.after.winners and not step.entry.startswith("fix winner"):
        lines.append(Line(outcome(0, step.after.winners), Rule.FINISH if step.entry == "finish" else Rule.TARGET))
    return lines


def passing(step: Step[TrackerState]) -> list[Line]:
    """What else happened as the turn passed."""
    before, after = step.before, step.after
    seats = range(1, before.seats + 1)
    lines = [Line(f"{who(before.turn)} again", Rule.AGAIN)] * before.again
    if skipped := [seat for seat in seats if before.player(seat).skips and not after.player(seat).skips]:
        text = f"{who(skipped[0])} skips" if len(skipped) == 1 else f"{len(skipped)} players skip"
        lines.append(Line(text, Rule.SKIP))
    if ended := [seat for seat in seats if len(after.player(seat).spells) < len(before.player(seat).spells)]:
        text = f"{who(ended[0])}'s effect ends" if len(ended) == 1 else "Effects end"
        lines.append(Line(text, Rule.EFFECT))
    if after.round != before.round and not lines:
        lines.append(Line(f"Round {after.round}", Rule.ROUND))
    return lines


def scores(state: TrackerState) -> tuple[Score, ...]:
    return tuple(Score(seat, str(player.score), _effects(state, seat)) for seat, player in enumerate(state.players, 1))


def standing(state: TrackerState) -> list[str]:
    lines = [f"Round {state.round}", "Play is reversed" if state.reversed else "Play goes clockwise"]
    return lines + [f"{who(seat)}: {counted(player.score, 'point')}" for seat, player in enumerate(state.players, 1)]


def show_effect(name: str) -> str:
    return f"{EFFECT_ICONS.get(name, '')} {name}".strip()


def show_lasting(word: str) -> str:
    return {UNTIL_REMOVED: "until removed", OVER: "over"}.get(word) or counted(int(word), "turn")


def _effects(state: TrackerState, seat: int) -> tuple[Effect, ...]:
    player = state.player(seat)
    named = [_spell(spell) for spell in player.spells]
    if len(named) > 1 and state.seats > _ROOMY:
        named = [Effect(Icon.STAR, ", ".join(effect.words for effect in named))]
    flags = [SITS_OUT] * (seat in state.out) + [Effect(Icon.SKIP, "skips a turn")] * player.skips
    return (*flags, *[Effect(AGAIN_ICON, "extra turn")] * (state.again and seat == state.turn), *named)


def _spell(spell: Spell) -> Effect:
    lasting = show_lasting(str(spell.turns or UNTIL_REMOVED))
    return Effect(EFFECT_ICONS.get(spell.name, spell.name[0].upper()), f"{spell.name} ({lasting})")


def _name(step: Step[TrackerState]) -> Line:
    player = who(step.before.turn)
    match step.entry.split():
        case ["next"]:
            return Line(f"{player} is done", Rule.TURN)
        case ["points", seat, points]:
            return Line(f"{show_seat(seat)} {int(points):+}", Rule.POINTS)
        case ["skip", seat]:
            return Line(f"{show_seat(seat)} will skip", Rule.SKIP)
        case ["again"]:
            return Line(f"{player}: extra turn", Rule.AGAIN)
        case ["reverse"]:
            return Line(f"{Icon.REVERSE} Other way round", Rule.REVERSE)
        case ["effect", seat, _, *name]:
            return Line(f"{show_seat(seat)}: {show_effect(' '.join(name))}", Rule.EFFECT)
        case ["clear", seat, *name]:
            return Line(f"{show_seat(seat)}: no more {' '.join(name)}", Rule.NO_EFFECT)
        case ["finish"]:
            return Line("The game ends", Rule.FINISH)
        case ["fix", "score", seat, score]:
            return Line(f"Fix: {show_seat(seat)} has {score}")
        case ["fix", "head-start", seat, points]:
            return Line(f"{show_seat(seat)}: head start of {points}")
        case ["fix", "skip", seat, skips]:
            return Line(f"Fix: {show_seat(seat)} {'skips' if skips == 'yes' else 'plays'}")
        case ["fix", "effect", seat, *_]:
            return Line(f"Fix: {show_seat(seat)}'s effect")
        case ["fix", "again", again]:
            return Line(f"Fix: {'an' if again == 'yes' else 'no'} extra turn")
    return Line(name_common_fix(step.entry))
