"""Whole pages for a game's own dialog: answers in groups, a handful of dice, and a number."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.kit.dialog import lay_out, page_link
from companion.kit.numbers import keypad
from companion.kit.rules.moves import Entry, entry_of
from companion.messages import Form, _, forms, joined, render
from companion.vocabulary.dialog import MORE, Answer, Line, Question, View
from companion.vocabulary.pad import DIRECTIONS, Side

_IN_READING_ORDER = {3: (Side.LEFT, Side.UP, Side.RIGHT), 4: (Side.LEFT, Side.UP, Side.DOWN, Side.RIGHT)}


def in_groups(view: View[Any], groups: Sequence[Sequence[Answer | None]], on_a: Answer) -> tuple[Answer, ...]:
    """Lay up to 16 answers out for two presses: a direction for the group, and one within it.

    None keeps a place empty. A group is labelled with its answers' brief forms, and an answer that is left alone stands
    in for its group.
    """
    first = []
    for side, group in zip(DIRECTIONS, groups, strict=False):
        places = zip(group, _IN_READING_ORDER[max(3, len(group))], strict=False)
        own = tuple(replace(answer, side=place) for answer, place in places if answer)
        if view.draft[-1:] == (side.value,):
            return own
        marks = joined(render(answer.label, Form.BRIEF) for answer in own)
        if len(own) > 1:
            first.append(page_link(view, side.value, marks, side, folded=True))
        elif own:
            first.append(replace(own[0], side=side))
    return (*first, replace(on_a, side=Side.A))


def die_by_die(view: View[Any], throw: Callable[..., None], after: str) -> Question:
    """Ask for the dice of a `handful` one by one. The dice so far follow the word `after` in the draft."""
    game, move = view.state, view.state.moves[throw.__name__]
    dice, draft = move.parameters[0].argument, tuple(word for word in view.draft if word != MORE)
    so_far = [dice.faces[word] for word in draft[draft.index(after) + 1 :]]
    to_come = dice.count(game) - len(so_far)

    def die(face: Any) -> Answer:
        label = dice.show(game, (face,))
        if to_come == 1:
            return entry_of(move, (tuple(sorted([*so_far, face])),)).answer(label)
        return Answer(label, draft=(*draft, dice.spell((face,))), is_detour=any(face < each for each in so_far))

    shown = forms("{dice}" + " _" * to_come, spoken="{dice}").format(dice=dice.show(game, so_far))
    faces = list(dict.fromkeys(dice.faces.values()))
    answers = lay_out(view, [die(face) for face in faces], values=faces)
    return Question(answers, _("The next die?") if so_far else _("The first die?"), (Line(shown),))


def number_page(view: View[Any], entries: Mapping[int, Entry], prompt: str) -> Question:
    """Ask for a number, which chooses one of the `entries`. A alone is 0, if there is an entry for that."""

    def enter(number: int) -> Answer | None:
        return entries[number].answer("") if number in entries else None

    numbers = range(min(filter(None, entries)), max(entries) + 1)
    pad = keypad(view.draft, numbers, enter, 0 if 0 in entries else None)
    return Question(pad.answers, prompt, (Line(pad.shown),))
