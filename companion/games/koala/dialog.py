"""Koala Kart: the question that begins a drive, and what "more" offers.

Without a track, the first page holds what happens most: a plain space, STOP, a card played and a surprise space.
"""

from dataclasses import replace
from itertools import groupby

from companion.games.koala import dice, late, orders, story
from companion.games.koala.card_pages import TRAP_SIDES, cards_page, jumped
from companion.games.koala.late import KoalaView
from companion.games.koala.not_there import NotThere, unknown_trap
from companion.games.koala.options import ASK_DICE
from companion.games.koala.route import race_order, ramp_entry
from companion.games.koala.rulings import BACKWARDS_NOW, ICONS, named
from companion.games.koala.state import BACKWARDS, FENCE, SURPRISE, THORNS, TURBO, KoalaState, Rule
from companion.referee.dialog import Answer, Line, Question
from companion.referee.track import PLAIN
from companion.screens.model import Side
from companion.screens.words import Icon, ordinal, who

_MORE = "more"
_CARDS = "cards"
_DICE = "dice"
_NO_DICE = "no-dice"
_SPACES = "spaces"
_RARE = "rare"
_NOT_THERE = "not-there"


def ask(view: KoalaView) -> Question:
    # A saved draft may have lost its page, as when a preference has changed since.
    question = _page(view) or _home(replace(view, draft=()))
    return question if question.title else replace(question, tag=_tag(view.state))


def wants_dice(view: KoalaView) -> bool:
    return view.state.now.may_roll and bool(view.state.board or view.prefs.get(ASK_DICE.key) == "yes")


def _page(view: KoalaView) -> Question | None:
    if not view.draft:
        return _home(view)
    menus = {_MORE: _more, _DICE: dice.first_die, _NO_DICE: _landing, _SPACES: _other_spaces, _RARE: _rare}
    if view.draft[-1] in menus:
        return menus[view.draft[-1]](view)
    match [word for word in view.draft if word not in menus]:
        case ["cards", *words]:
            return cards_page(view, words)
        case ["not-there", *words]:
            return NotThere(view, view.state.board).page(words) if view.state.board else None
        case words:
            return dice.rest_of_throw(view, words)


def _home(view: KoalaView) -> Question:
    if not wants_dice(view):
        question = _landing(view)
    elif view.by_reader and view.state.board:
        # Those whose dice the reader sees need the buttons only for cards.
        by_hand, more = (
            _turn_to(view, _DICE, f"{Icon.DIE} by hand", Side.DOWN),
            _turn_to(view, _MORE, _MORE, Side.A),
        )
        question = Question((*_ramp_offer(view), *_cards(view), dice.STOP_ANSWER, by_hand, more), "Throw the dice")
    else:
        question = dice.first_die(view)
        label = f"{ICONS['ramp']} ramp? more" if _ramp_offer(view) else f"{Icon.CARD} more"
        question = replace(question, answers=(*question.answers, _turn_to(view, _MORE, label, Side.A)))
    return replace(question, orders=_orders(view))


def _orders(view: KoalaView) -> tuple[Line, ...]:
    state, fresh = view.state, view.fresh
    lines = orders.orders(fresh) if fresh else ()
    if fresh and not lines and fresh[0].entry.startswith(("fix", "trade", "discard", "dart")):
        lines = (story.name(fresh[0]),)
    if state.now.go is None:
        return lines
    thrown = f"{orders.sum_of(fresh[-1])} = " if fresh and fresh[-1].entry.startswith("roll") else ""
    go = Line(thrown + orders.go(state, state.now.go), Rule.ADD if state.adds_dice else Rule.DICE)
    return (go, *lines) if len(lines) < 2 else lines


def _tag(state: KoalaState) -> str:
    drives = f"{state.now.due}{Icon.DIE} " if state.now.due > 1 else ""
    if state.now.backwards:
        return f"{drives}{BACKWARDS_NOW}BACKWARDS"
    place = f"{ordinal(race_order(state, state.board)[state.turn])} " if state.board else ""
    return f"{drives}{place}{Icon.CARD * state.driver(state.turn).cards}".strip()


def _more(view: KoalaView) -> Question:
    """Under the dice."""
    state = view.state
    if not state.board:
        return Question(
            (*_cards(view), *_forgotten_line(view), _turn_to(view, _NO_DICE, "no dice", Side.UP)), "What else?"
        )
    level = groupby(race_order(state, state.board).items(), key=lambda item: item[1])
    race = f"{Icon.FLAG} " + " > ".join(" = ".join(who(seat) for seat, _ in karts) for _, karts in level)
    return Question((*_ramp_offer(view), *_cards(view), _turn_to(view, _NOT_THERE, "Not there", Side.DOWN)), race)


def _landing(view: KoalaView) -> Question:
    stop = [dice.STOP_ANSWER] if view.state.now.may_roll else []
    more = _turn_to(view, _SPACES, f"{ICONS[TURBO]}{ICONS[BACKWARDS]}{Icon.FLAG} more", Side.DOWN)
    return Question((_land(PLAIN, Side.A), *stop, *_cards(view), _land(SURPRISE, Side.UP), more), "Landed on?")


def _other_spaces(view: KoalaView) -> Question:
    again = bool(view.steps) and view.steps[-1].entry == "line"
    warning = Line("That lap is counted. Is this another, in the same drive?", Rule.LAP) if again else None
    answers = [Answer(f"{Icon.FLAG} lap", Side.DOWN, entries=("line",), warning=warning), _land(TURBO, Side.RIGHT)]
    # A backwards card is seldom hit, since a kart has to stop on it.
    lying = [kind for kind in (FENCE, THORNS) if view.state.lying(kind)]
    if len(lying) == 1:
        answers.append(Answer(f"hit {named(lying[0])}", Side.UP, entries=(f"hit {lying[0]}",)))
    else:
        answers.append(_turn_to(view, _RARE, f"hit a trap {ICONS[FENCE]}{ICONS[THORNS]}", Side.UP))
    return Question((*answers, _land(BACKWARDS, Side.LEFT), _turn_to(view, _RARE, "more", Side.A)), "What happened?")


def _rare(view: KoalaView) -> Question:
    answers = [_hit(view.state, kind, side) for kind, side in TRAP_SIDES.items()]
    if view.state.now.may_roll:
        answers.append(_turn_to(view, _DICE, f"{Icon.DIE} dice", Side.LEFT))
    return Question((*answers, *_forgotten_line(view)), "Hit a trap, or what else?")


def _land(kind: str, side: Side) -> Answer:
    return Answer(named(kind), side, entries=(f"land {kind}",))


def _hit(state: KoalaState, kind: str, side: Side) -> Answer:
    if state.lying(kind):
        return Answer(named(kind), side, entries=(f"hit {kind}",))
    return Answer(named(kind), side, entries=(f"fix traps {kind} 1", f"hit {kind}"), warning=unknown_trap(kind))


def _forgotten_line(view: KoalaView) -> list[Answer]:
    label = f"{who(view.steps[-1].before.turn)} forgot {Icon.FLAG}" if view.steps else ""
    return [answer] if (answer := late.forgotten(view, "line", label, Side.RIGHT)) else []


def _cards(view: KoalaView) -> list[Answer]:
    return [_turn_to(view, _CARDS, f"play {Icon.CARD}", Side.LEFT)] if cards_page(view, []) else []


def _ramp_offer(view: KoalaView) -> list[Answer]:
    if not (drive := late.last_drive(view)):
        return []
    moment, board = drive
    return [
        moment.answer(
            f"{who(moment.state.turn)}: {named('ramp')} over {jumped(board, ramp)}", Side.UP, ramp_entry(ramp)
        )
        for ramp in late.helpful_ramps(moment.state, board)[:1]
    ]


def _turn_to(view: KoalaView, word: str, label: str, side: Side) -> Answer:
    return Answer(label, side, draft=(*view.draft, word))
