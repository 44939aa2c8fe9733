"""Any game: the corrections that change what was entered, after which everything is judged again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from companion.games.anygame.events import names_of
from companion.games.anygame.rules.judging import Judging
from companion.games.anygame.rules.ledger import Entered
from companion.games.anygame.rules.moves import BoxName
from companion.games.anygame.rules.state import Seats, Stage
from companion.games.anygame.rulings import Rule
from companion.games.anygame.sheet import SCORES, Sheet
from companion.kit import Amount, _, correction
from companion.kit.arguments import SEAT, amount

_ROUNDS_IN_THE_MENU = 30
_SIDE = replace(
    SEAT, values=lambda game: [side[0] for side in game.sides], show=lambda game, seat: names_of(game.side_of(seat))
)
Side = Annotated[int, _SIDE]
"""Any seat of a side stands for it, and the menu has one row for them all."""
Round = Annotated[int, amount(lambda game: range(game.round, 0, -1)[:_ROUNDS_IN_THE_MENU])]


class Amending(Judging):
    def entered_in(self, seat: int, round: int) -> int:
        """Return the points that were entered for a side in a round, before any floor, fall or bust."""
        return self.entered[self.side_of(seat)[0]].at(round)

    def may_enter_in(self, seat: int, round: int) -> Sequence[int]:
        """Return the totals that the side's entries of that round can add up to."""
        amounts, count = self.sheet.amounts, max(1, self.entry_counts[self.side_of(seat)[0]].at(round))
        count = min(count, SCORES[-1] // max(-amounts[0], amounts[-1]))
        least, most = min(0, amounts[0] * count), max(0, amounts[-1] * count)
        return range(least, most + 1, amounts.step) if self.has_points else ()

    @correction(
        _("Points in a round"), _("{seat}, round {round}"), entered_in, may_enter_in, catch_up=False, amends=True
    )
    def fix_scored(self, seat: Side, round: Round, points: Amount) -> None:
        self.require(self.has_points, Rule.NO_POINTS)
        self.require(1 <= round <= self.round, Rule.FIX_POINTS, round=round)
        side = self.side_of(seat)
        start, lines = self.going_back(lambda game: game.highest_round < round)
        own = []
        for at, line in enumerate(lines):
            if line.move.name == "fix_points" and line.arguments[0] in side and line.arguments[1] == round:
                lines[at] = self._without_effect(line)
            elif line.move.name == "points" and line.arguments[0] in side and line.round == round:
                if line.counts:
                    own.append(at)
                else:
                    # This entry is void now. If the correction undid the bust or the end that made it so,
                    # it would count again, on top of the new number.
                    lines[at] = self._without_effect(line)
        own = own or [self._make_room(lines, seat, round)]
        shares = _shared_out(self.sheet, [lines[at].arguments[1] for at in own], points)
        for at, share in zip(own, shares, strict=True):
            self.check_points(share)
            lines[at] = lines[at]._replace(arguments=(lines[at].arguments[0], share))
        self.judge_again(start, lines, corrected=own[0])

    def _make_room(self, lines: list[Entered], seat: int, round: int) -> int:
        """Add an entry of 0 for a side that has none in a round, in its own turn if it had one. Returns its place."""
        side, points = self.side_of(seat), self.moves["points"]
        places = [
            at for at, line in enumerate(lines) if line.counts and (line.round, line.stage) == (round, Stage.PLAY)
        ]
        seat = self.seat_for(side) if seat in self.sitting_out else seat
        in_turn = [at for at in places if lines[at].turn in side and not self.has_hands]
        if self.in_play and round == self.round and (self.turn in side or not in_turn):
            lines.append(Entered(points, (seat, 0), round, self.turn, opens_turn=self._turn_is_over))
            return len(lines) - 1
        self.require(places, Rule.IMPOSSIBLE)
        at = (in_turn or places)[-1]
        later, scorer = lines[at], lines[at].turn if in_turn else seat
        earlier = Entered(points, (scorer, 0), round, later.turn, opens_turn=later.opens_turn)
        lines[at : at + 1] = [earlier, later._replace(opens_turn=False)]
        return at

    def _may_fill(self, seat: int, name: str) -> Sequence[int]:
        return self.sheet.points_for(name) if name in self.boxes[seat] else ()

    @correction(_("Boxes"), _("{seat}: {name}"), "boxes", _may_fill, catch_up=False, amends=True)
    def fix_filled(self, seat: Side, name: BoxName, points: Amount) -> None:
        self.require(name in self.boxes[seat], Rule.BOXES)
        self.check_box(name, points)
        side = self.side_of(seat)
        start, lines = self.going_back(lambda game: name not in game.boxes.get(side[0], ()))
        for at, line in enumerate(lines):
            if _is_about(line, "fix_box", side, name):
                lines[at] = self._without_effect(line)
            elif _is_about(line, "box", side, name) and line.counts:
                lines[at], corrected = line._replace(arguments=(line.arguments[0], points, name)), at
        self.judge_again(start, lines, corrected)

    def _without_effect(self, line: Entered) -> Entered:
        """Turn a line into a head start of 0, which changes no score but still opens or closes its turn."""
        return line._replace(move=self.moves["fix_head_start"], arguments=(line.arguments[0], 0))


def _is_about(line: Entered, move: str, side: Seats, box: str) -> bool:
    return line.move.name == move and line.arguments[0] in side and box in line.arguments


def _shared_out(sheet: Sheet, entries: list[int], total: int) -> list[int]:
    """Change a round's entries to add up to `total`. The last takes the difference, as far as the limits allow."""
    shares, least, most = list(entries), sheet.amounts[0], sheet.amounts[-1]
    for at in reversed(range(len(shares))):
        wanted = shares[at] + total - sum(shares)
        if sheet.allows(wanted) or at == 0:
            shares[at] = wanted
            break
        shares[at] = 0 if wanted * (least + most) < 0 and least * most >= 0 else min(max(wanted, least), most)
    return shares if sheet.allows(shares[0]) or not sheet.allows(total) else [*[0] * (len(shares) - 1), total]
