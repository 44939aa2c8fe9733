"""Any game: replaying the ledger after a correction.

The entries that follow a corrected one were made for the game as it seemed then. A bust that has come or gone moves the
end of a turn, and an elimination takes turns away, so each entry is judged in the turn in which it was made.
"""

from collections.abc import Callable, Sequence
from typing import Self

from companion.games.anygame import events
from companion.games.anygame.rules.ledger import Entered, Ledger
from companion.games.anygame.rules.moves import Moves
from companion.games.anygame.rules.state import Seats, Stage
from companion.games.anygame.rulings import Rule
from companion.kit import Entry, field
from companion.kit.rules.moves import entry_of
from companion.vocabulary.refusals import Illegal, Malformed

MOST_JUDGED_AGAIN = 100_000
"""How many entries the corrections of one game may go back over, in all. It bounds the time that a record takes."""
_OF_THE_TURN = ("next", "bust", "again")


class Judging(Moves):
    ledger = field(Ledger(), compared=False)
    opened_at = field(0, compared=False)
    """What `passes` was when the last turn with an entry began."""
    judged_again = field(0, compared=False)

    def after(self, entry: Entry) -> Self:
        after = super().after(entry)
        if not entry.move.amends:
            opens, closes = self._turn_is_over, self._closes_turn(entry, after)
            line = Entered(entry.move, entry.arguments, self.round, self.turn, self.stage, self._tied, opens, closes)
            after.ledger, after.opened_at = self.ledger.adding(line, self), self.passes
        return after

    def going_back(self, is_early_enough: Callable[[Self], bool]) -> tuple[Self, list[Entered]]:
        """Return the game at the last page that is early enough, or else at its start, and the entries since then."""
        start = self
        pages: list[tuple[Entered, ...]] = []
        while start.ledger.lines and not (pages and is_early_enough(start)):
            pages.append(start.ledger.lines)
            start = start.ledger.start
        return start.copy(), [line for page in reversed(pages) for line in page]

    def judge_again(self, start: Self, lines: Sequence[Entered], corrected: int) -> None:
        """Become the game that the `lines` make of `start`. The line at `corrected` must count."""
        judged_again = self.judged_again + len(lines)
        self.require(judged_again <= MOST_JUDGED_AGAIN, Rule.MANY_CORRECTIONS)
        game, lost = start, 0
        for at, line in enumerate(lines):
            game = game._judged(line)
            counts = game.ledger.lines[-1].counts
            self.require(counts or at != corrected, Rule.IMPOSSIBLE)
            if line.counts and not counts and line.move.name != "next":
                lost += 1
        if lost:
            self.objection = events.NO_LONGER_COUNT.line(count=lost)
        elif self.in_play and not (game.in_play or game.is_over):
            self.objection = events.PLAY_ENDS.line()
        vars(self).update({name: getattr(game, name) for name in self.fields})
        self.judged_again, self.won_by = judged_again, game.won_by

    @property
    def _turn_is_over(self) -> bool:
        return self.passes != self.opened_at

    @property
    def _tied(self) -> Seats:
        return self.may_win() if self.stage is Stage.TIE else ()

    def _closes_turn(self, entry: Entry, after: Self) -> bool:
        """Tell whether an entry passed the turn, or would have if play had not ended."""
        if after.in_play or not self.in_play:
            return after.passes != self.passes
        return after.is_held_up or (entry.calls(Moves.points) and self.sheet.has_one_score_a_turn)

    def _judged(self, line: Entered) -> Self:
        """Return the game after one more line of the ledger, whether that counts or not."""
        game = self._in_turn_of(line.turn) if line.opens_turn and line.stage is Stage.PLAY else self
        if after := game._tried(line):
            line = line._replace(round=game.round, counts=True)
        else:
            line, after = line._replace(counts=False), game.copy()
            after.won_by = game.won_by
            if line.move.name == "fix_join":
                # The record still names the latecomer, who sits out a game that ended before they came.
                after.seat_latecomer(*line.arguments)
                after.out |= {after.seats[-1]}
        after = after._turn_finished() if line.closes_turn else after
        after.ledger = self.ledger.adding(line, self)
        return after

    def _tried(self, line: Entered) -> Self | None:
        """Return the game after a line, or None if the line doesn't count."""
        if line.move.is_fix:
            is_due = self.in_play or line.stage is not Stage.PLAY
        else:
            is_due = (line.stage, line.tied) == (self.stage, self._tied) and not self._misses_its_turn(line)
        if self.is_over or not is_due:
            return None
        try:
            # Reading the arguments again refuses a seat that is out by now.
            for each, value in zip(line.move.parameters, line.arguments, strict=True):
                each.argument.read(self, each.argument.spell(value))
            return super().after(entry_of(line.move, line.arguments))
        except (Illegal, Malformed):
            return None

    def _misses_its_turn(self, line: Entered) -> bool:
        """Tell whether a line belongs to a turn that is now over by then, or that never begins."""
        name = line.move.name
        if self.has_hands:
            return name in _OF_THE_TURN and line.turn != self.turn
        if name == "points":
            return self._turn_is_over and line.arguments[0] in self.side_of(line.turn)
        is_turns_timeout = name == "timeout" and not (self.sheet.timer and self.sheet.timer.is_clock)
        return self._turn_is_over and (name in _OF_THE_TURN or is_turns_timeout)

    def _turn_finished(self) -> Self:
        game = self
        while game.in_play and not game.has_hands and not game._turn_is_over:
            game = game._passed()
        return game

    def _in_turn_of(self, seat: int) -> Self:
        """Return the game as that seat's next turn begins. Whoever had no turn before it, as they were out, passes."""
        game = self._turn_finished()
        for _each in self.seats:
            if game.in_play and not game.has_hands and game.turn != seat and seat in game.playing:
                game = game._passed()
        if game.in_play and game.turn == seat:
            game = game.copy()
            game.opened_at = game.passes
        return game

    def _passed(self) -> Self:
        return super().after(self.entry(self.next))
