"""The questions that follow from a game's moves, and the pieces that tuned ones are made of.

Each value and each move has its own place on the pad, legal or not, so an answer keeps its side from turn to turn.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.kit.late import moments
from companion.kit.numbers import keypad
from companion.kit.rules.moves import Entry, Move
from companion.kit.rules.rulebook import Rulebook
from companion.kit.story import entry_in, last_entry, orders
from companion.messages import _, joined
from companion.messages.words import who
from companion.vocabulary.dialog import MORE, Answer, Line, Question, View, untyped
from companion.vocabulary.pad import DIRECTIONS, STICKERS, Side

MORE_LABEL = _("more")
SECOND_PAGE = (Side.LEFT, Side.UP, Side.RIGHT, Side.DOWN)
"""The order of its sides, so that a five and a six are in the same place in every game."""
_LATE = "late"
# A word of a draft is a move's name and the arguments chosen so far, each ended by this.
_END = "|"
_PAD = len(Side)
_LONGEST_LIST = 20
Slots = list[Answer | None]


def page_link(view: View[Any], word: str, label: str, side: Side | None = None, **more: Any) -> Answer:
    """Return an answer that turns to the page whose draft has one more word."""
    return Answer(label, side, draft=(*view.draft, word), **more)


def default_ask(view: View[Any]) -> Question:
    """Ask for the next move, and then for each of its arguments."""
    here = next((word for word in reversed(untyped(view.draft)) if word != MORE), "")
    if not here:
        return _first_page(view)
    if here == _LATE:
        last = view.steps[-1]
        return Question(_late_answers(view), _("What comes late?"), title=who(entry_in(last).seat_in(last.before)))
    name, *chosen = here.split(_END)[:-1]
    game, move, at = view.state, view.state.moves[name], len(chosen)
    entries = [entry for entry in game.offers(move) if list(map(str, entry.arguments[:at])) == chosen]
    argument, so_far = move.parameters[at].argument, entries[0].arguments[:at]
    prompt = argument.question or _label(move)
    values, lines = argument.values(game), (Line(_show(game, move, so_far)),) if so_far else ()
    if not isinstance(values, range) or not _is_wide(values):
        return Question(lay_out(view, _values(view, move, entries, at), values=values), prompt, lines)
    numbers = [entry.arguments[at] for entry in entries]

    def enter(number: int) -> Answer | None:
        return _answer(view, [entry for entry in entries if entry.arguments[at] == number], at + 1, "")

    pad = keypad(view.draft, range(min(numbers), max(numbers) + 1, values.step), enter, min(numbers, key=abs))
    return Question(pad.answers, prompt, (*lines, Line(pad.shown)))


def _first_page(view: View[Any]) -> Question:
    """Ask for the next move. The first move is the commonest, so its values are answers of their own."""
    game = view.state
    first, *others = game.plays
    argument = first.parameters[0].argument if first.parameters else None
    values: Sequence[Any] = ()
    if argument and not _is_wide(argument.values(game)):
        slots, values = _values(view, first, game.offers(first), 0), argument.values(game)
        prompt = argument.question if any(slots) else ""
    else:
        slots, prompt, others = [], "", [first, *others]
    slots += (_answer(view, game.offers(move), 0, _label(move)) for move in others)
    if type(game).closing is not Rulebook.closing or any(move.reopens for move in game.plays):
        slots.append(page_link(view, _LATE, _("late")) if _late_answers(view) else None)
    news = orders(view.fresh) or last_entry(view.fresh)
    answers = lay_out(view, slots, last_on_a=bool(others), values=values)
    return Question(answers, prompt or _("What happens?"), news)


def _values(view: View[Any], move: Move, entries: list[Entry], at: int) -> Slots:
    """Return a slot for each value of one argument."""
    by_value: dict[Any, list[Entry]] = {value: [] for value in move.parameters[at].argument.values(view.state)}
    for entry in entries:
        by_value.setdefault(entry.arguments[at], []).append(entry)
    return [_answer(view, own, at + 1, move.parameters[at].show(view.state, value)) for value, own in by_value.items()]


def _answer(view: View[Any], entries: list[Entry], settled: int, label: str) -> Answer | None:
    """Return the answer that makes the one entry, or a link that asks on if there are several.

    The entries share their first `settled` arguments.
    """
    if len(entries) > 1:
        move, chosen = entries[0].move, entries[0].arguments[:settled]
        to_dial = not chosen and _is_wide(move.parameters[0].argument.values(view.state))
        return page_link(view, _END.join([move.name, *map(str, chosen), ""]), label, folded=to_dial)
    return entries[0].answer(label) if entries else None


def _late_answers(view: View[Any]) -> tuple[Answer, ...]:
    return tuple(
        moment.answer(joined([_label(entry.move), _show(moment.game, entry.move, entry.arguments)]), None, entry)
        for moment in moments(view)[1:]
        for move in moment.game.plays
        for entry in moment.game.offers(move)
        if entry != moment.followed_by
    )


def _show(game: Rulebook, move: Move, values: Sequence[Any]) -> str:
    return joined((each.show(game, value) for each, value in zip(move.parameters, values, strict=False)), ", ")


def lay_out(
    view: View[Any], slots: Sequence[Answer | None], *, last_on_a: bool = False, values: Sequence[Any] = ()
) -> tuple[Answer, ...]:
    """Put answers on the pad, on two pages of it, or in a list. None keeps a place empty.

    `values` are what the first slots stand for. Red, yellow, green and blue among them go to their stickers.
    """
    if len(slots) >= 2 * _PAD:
        return tuple(filter(None, slots))
    slots, directions = _colours_first(slots, values)
    if len(slots) > _PAD:
        first, rest = slots[: len(DIRECTIONS)], slots[len(DIRECTIONS) :]
        if view.draft[-1:] == (MORE,) or not any(first):
            slots, directions = rest, SECOND_PAGE
        else:
            slots, last_on_a = [*first, _link_to(view, list(filter(None, rest)))], True
    on_the_stick = len(slots) - 1 if last_on_a else len(slots)
    sides: Sequence[Side] = (*directions[:on_the_stick], Side.A)
    return tuple(replace(answer, side=side) for answer, side in zip(slots, sides, strict=False) if answer)


def _colours_first(slots: Sequence[Answer | None], values: Sequence[Any]) -> tuple[Slots, tuple[Side, ...]]:
    """Return the slots with those of the stickers' colours first, and the directions in the same order."""
    colours = {at: value for at, value in enumerate(values) if isinstance(value, str) and value in STICKERS}
    coloured = [replace(answer, colour=colour) if (answer := slots[at]) else None for at, colour in colours.items()]
    others = [answer for at, answer in enumerate(slots) if at not in colours]
    directions = dict.fromkeys([*map(STICKERS.__getitem__, colours.values()), *DIRECTIONS])
    return [*coloured, *others], tuple(directions)


def _link_to(view: View[Any], rest: list[Answer]) -> Answer | None:
    """Return the link to the pad's second page. If that page would hold only another link, return that one."""
    if len(rest) <= 1 and not any(answer.entries for answer in rest):
        return next(iter(rest), None)
    labels = joined((answer.label for answer in rest), ", ")
    return page_link(view, MORE, labels if len(rest) < len(DIRECTIONS) else MORE_LABEL)


def _label(move: Move) -> str:
    return move.label or move.verb


def _is_wide(values: Sequence[Any]) -> bool:
    return isinstance(values, range) and len(values) > _LONGEST_LIST
