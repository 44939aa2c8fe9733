"""Finding the presses that lead through a dialog to an answer, as a player who knows the box would."""

import heapq
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any

from companion.kit.game import AnyGame
from companion.kit.players import SimulatedMove
from companion.vocabulary.dialog import Answer, Draft, Question, View

Keys = tuple[str, ...]


def keys_for(question: Question, index: int, three_buttons: bool = False) -> Keys:
    """Return the presses that choose one answer of a question that has just appeared."""
    side = question.answers[index].side
    if side and question.on_pad and not three_buttons:
        return (side.value,)
    # A list wraps round, so with a stick its end is near too.
    back = len(question.answers) - index
    return ("up",) * back + ("a",) if back < index and not three_buttons else ("down",) * index + ("a",)


def beginnings(entries: Iterable[str]) -> set[str]:
    """Return every run of digits that is typed on the way to the numbers in these entries."""
    numbers = set(re.findall(r"\d+", " ".join(entries)))
    return {"", *(number[:length] for number in numbers for length in range(1, len(number) + 1))}


def is_on_the_way(answer: Answer, typed: Collection[str]) -> bool:
    """Tell whether a search should follow an answer. It types only the numbers in `typed`, as there are too many."""
    return answer.dial.typed.removeprefix("-") in typed if answer.dial else not answer.is_detour


def reachable(
    game: AnyGame, view: View[Any], three_buttons: bool = False, towards: Iterable[str] = ()
) -> Iterator[tuple[Keys, Answer]]:
    """Yield every answer that makes entries, with its presses, the nearest first.

    The only numbers that are typed are those in the entries `towards`, or else in the legal ones.
    """
    order, typed = count(), cache(lambda: beginnings(towards or game.legal(view.state)))
    # A page counts one press more, as its nearest answer would, and loses a tie. So it is built only when needed.
    frontier: list[tuple[int, bool, int, Keys, Answer]] = [(0, True, next(order), (), Answer("", draft=view.draft))]
    seen: set[Draft] = set()
    while frontier:
        *_, keys, answer = heapq.heappop(frontier)
        if answer.entries:
            yield keys, answer
        elif answer.draft not in seen:
            seen.add(answer.draft)
            question = game.ask(replace(view, draft=answer.draft))
            for index, onward in enumerate(question.answers):
                if onward.is_detour or (onward.dial and not is_on_the_way(onward, typed())):
                    continue
                # A goes ahead after a warning.
                route = keys + keys_for(question, index, three_buttons) + (("a",) if onward.warning else ())
                is_page = not onward.entries
                heapq.heappush(
                    frontier, (len(route) + 1 if is_page else len(route), is_page, next(order), route, onward)
                )


def route_to(game: AnyGame, view: View[Any], move: SimulatedMove, three_buttons: bool = False) -> tuple[Keys, Answer]:
    for keys, answer in reachable(game, view, three_buttons, move.entries):
        if answer.entries == move.entries and bool(answer.take_back) == move.late:
            return keys, answer
    raise LookupError(f"no answer makes {move}")


def answer_after(game: AnyGame, view: View[Any], keys: Keys) -> Answer:
    """Return the answer whose entries these presses of the stick make."""
    question = game.ask(view)
    routes = ((keys_for(question, index), each) for index, each in enumerate(question.answers))
    route, answer = next((route, each) for route, each in routes if keys[: len(route)] == route)
    if answer.entries:
        return answer
    # A warning takes one more press, to go ahead.
    used = len(route) + 1 if answer.warning else len(route)
    return answer_after(game, replace(view, draft=answer.draft), keys[used:])
