"""Mean taps a turn on the phone page, beside the presses of the same games: `python -m tools.taps`."""

import heapq
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from companion.games import find_game
from companion.kit.game import AnyGame
from companion.referee.presses import answer_after
from companion.referee.unfolding import dialled, unfold
from companion.testing import simulate
from companion.vocabulary.dialog import Answer, View
from tools.presses import ROWS, TURBO, Row, mean_presses, turns_in

GAMES = 20


def taps_for(game: AnyGame, view: View[Any], answer: Answer) -> int:
    """Count the fewest taps on the page that do the same. A number takes one for each character, and OK.

    Where there are several to choose from there is no keypad, and it takes one more on its field.
    """
    ask, order = game.ask, count()
    frontier, seen = [(0, True, next(order), Answer(""))], set()
    while frontier:
        taps, _, _, found = heapq.heappop(frontier)
        if (found.entries, found.take_back) == (answer.entries, answer.take_back):
            return taps
        if found.entries or found.draft in seen:
            continue
        seen.add(found.draft)
        answers = unfold(ask, replace(view, draft=found.draft)).answers
        around = 1 if sum(bool(each.dial) for each in answers) == 1 else 2
        for each in answers:
            ways: list[tuple[int, Answer | None]] = [(1, each)]
            if dial := each.dial:
                typed = {int(word) for word in " ".join(answer.entries).split() if word.lstrip("+-").isdigit()}
                typed.add(dial.at)
                ways = [(1 if to == dial.at else around + len(str(to)), dialled(ask, view, dial, to)) for to in typed]
            for cost, onward in ways:
                if onward:
                    # Entries come before links that are as near, which saves unfolding those.
                    total = taps + cost + bool(onward.warning)
                    heapq.heappush(frontier, (total, not onward.entries, next(order), onward))
    raise LookupError(f"no tap makes {answer.entries}")


def mean_taps(row: Row, games: int) -> float:
    """Return the mean taps a turn, for the same answers in the same games as `mean_presses`."""
    game, taps, turns = find_game(row.header.game), 0, 0
    for seed in range(games):
        answers = list(simulate(row.header, seed, reader=row.reader, game=row.game))
        for _, view, keys in answers:
            if keys:
                taps += taps_for(game, view, answer_after(game, view, keys))
        turns += turns_in(answers[-1][0])
    return taps / turns


def taps_are_fewer(row: Row, taps: float, presses: float) -> bool:
    """Whether taps are fewer than presses, or as many where a reader leaves Turbo Team one press an answer."""
    return taps == presses if row.reader and row.header == TURBO else 0 < taps < presses


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        tapped = workers.map(partial(mean_taps, games=GAMES), ROWS)
        pressed = workers.map(partial(mean_presses, games=GAMES, on_the_pins=0), ROWS)
    missed = False
    for row, taps, presses in zip(ROWS, tapped, pressed, strict=True):
        holds = taps_are_fewer(row, taps, presses)
        missed |= not holds
        print(f"{row.label:<40} {taps:.2f} taps against {presses:.2f} presses: {'holds' if holds else 'MISSES'}")
    sys.exit(missed)
