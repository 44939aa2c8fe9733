"""Any game: simulated players, who can play any sheet to its end."""

from companion.games.anygame.dialog import scoring
from companion.games.anygame.dialog.more import declared
from companion.games.anygame.rules import Tracker
from companion.games.anygame.rules.state import Stage
from companion.games.anygame.rules.turns import PLAYED_OUT
from companion.games.anygame.sheet import Sheet
from companion.kit import Entry, SimulatedMove, SimulatedPlayers, View, entry_in

_USUAL_ROUNDS, _MOST_ROUNDS = 12, 40
_SURPRISES = 0.15


class Players(SimulatedPlayers[Tracker]):
    """Simulated players who make for the target. On the plain pad, something else happens now and then."""

    def choose(self, view: View[Tracker]) -> Entry | SimulatedMove:
        game = view.state
        if game.stage is Stage.BOXES:
            side, name = game.open_boxes()[0]
            points = self.box(game, name)
            return game.entry(game.box, game.seat_for(side), -abs(points) if name in game.sheet.minus else points, name)
        if seat := scoring.newcomer(view):
            return game.entry(game.fix_score, seat, game.score[1])
        if game.stage is Stage.TIE or game.round > _MOST_ROUNDS:
            return self._declare(game)
        if ending := self._ending(game):
            return ending
        if game.has_hands:
            waiting = scoring.unscored(game)
            seat = game.seat_for(waiting[0]) if waiting else 0
            return game.entry(game.points, seat, self._possible(game, seat)) if seat else game.entry(game.deal)
        if scoring.has_one_score_a_turn(view):
            return SimulatedMove(scoring.whole_turn(game, self._possible(game, game.turn)))
        is_new_turn = not view.fresh or entry_in(view.fresh[0]).calls(Tracker.next)
        if is_new_turn and game.has_points and (points := self._possible(game, game.turn)):
            return game.entry(game.points, game.turn, points)
        return self._surprise(game) if self.random.random() < _SURPRISES else game.entry(game.next)

    def points(self, game: Tracker, seat: int) -> int:
        """Pick a seat's points for one turn or hand."""
        sheet, to_go = game.sheet, game.sheet.to_go(game.score[seat])
        sign = -1 if sheet.only_takes_away or (sheet.target is not None and sheet.target < sheet.start) else 1
        if sheet.over is not None and to_go and sheet.allows(sign * to_go) and self.random.random() < 0.5:
            return sign * to_go
        usual = abs(sheet.target - sheet.start) // 4 if sheet.target is not None else 0
        return _nearest(sheet, sign * self.random.randint(1, max(usual, 6 * sheet.step)), self.random.random())

    def box(self, game: Tracker, name: str) -> int:
        return self.random.randint(0, 12)

    def _possible(self, game: Tracker, seat: int) -> int:
        return points if game.may_score(seat, points := self.points(game, seat)) else 0

    def _ending(self, game: Tracker) -> Entry | SimulatedMove | None:
        """Pick a way to end a game whose end only the table can see."""
        sheet = game.sheet
        if game.round <= _USUAL_ROUNDS or sheet.target is not None or sheet.rounds:
            return None
        if game.end_has_begun or game.last_was_called:
            return None
        if game.has_hands or (sheet.ending in PLAYED_OUT and game.has_points):
            return game.entry(game.last)
        is_clear = sheet.boxes or len(game.leaders()) < len(game.sides_of(game.playing))
        return game.entry(game.finish) if is_clear else self._declare(game)

    def _declare(self, game: Tracker) -> SimulatedMove:
        if game.is_together and self.random.random() < 0.5:
            return SimulatedMove((game.entry(game.lose),))
        return SimulatedMove(declared(game, [self.random.choice(game.sides_of(game.may_win()))]).entries)

    def _surprise(self, game: Tracker) -> Entry:
        seat = self.random.choice(game.playing)
        effect = game.entry(game.effect, seat, 2, self.random.choice(game.may_get(seat)))
        surprises = [game.entry(game.reverse), effect, game.entry(game.again), game.entry(game.skip, seat)]
        titles = [
            game.entry(game.title, seat, title.name)
            for title in game.sheet.titles
            if game.holders.get(title.name) != seat
        ]
        return self.random.choice(titles or list(filter(game.allows, surprises)))


def _nearest(sheet: Sheet, points: int, luck: float) -> int:
    """Round points to whole steps, or pick any that the sheet allows if it doesn't allow those."""
    points -= points % sheet.step
    return points if sheet.allows(points) else sheet.amounts[int(luck * min(len(sheet.amounts), 30))]
