"""Sonic Super Team: the ways out when a figure is not where the box says."""

from collections.abc import Iterator

from companion.games.sonic.fixes import Sonic, rests_on, show_rest
from companion.games.sonic.track import HOME
from companion.kit import Answer, Entry, View, moments
from companion.kit.not_there import NEARBY, NotThere, outwards


class FigureNotThere(NotThere[Sonic]):
    """The pages of "Not there", for the figure that moved last."""

    def __init__(self, view: View[Sonic]) -> None:
        landing = next((moment for moment in moments(view) if moment.game.runner), None)
        moved = (step.before.figure for step in reversed(view.steps) if step.before.figure)
        super().__init__(view, landing, landing.game.runner if landing else next(moved, view.state.race_order()[0]))

    def pieces(self) -> dict[str, str]:
        return {figure: figure.title() for figure in self.game.race_order()}

    def square_of(self, piece: str) -> int:
        on, square = self.game.spots[piece]
        return len(self.game.squares) if on == HOME else square

    def placings(self, piece: str, square: int) -> Iterator[tuple[str, Entry]]:
        game = self.game
        return ((show_rest(game, rest), game.entry(game.fix_on, piece, rest)) for rest in rests_on(game, square))

    def end_of_move(self) -> int:
        game = self.moment.game
        return min(game.target(), len(game.squares)) if self.landing else super().end_of_move()

    def other_landings(self) -> Iterator[Answer]:
        game, end = self.moment.game, self.end_of_move()
        for square in self.around(end, outwards(NEARBY, NEARBY)):
            entry = game.entry(game.fix_landing, square)
            yield self.moment.answer(game.name_square(square), None, entry, note=f"{square - end:+}")
