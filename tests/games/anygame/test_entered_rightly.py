"""After a correction, a game is the one that would have come of entering the right number in the first place.

That game is played anew here, entry by entry and with no correction, as people at the table would enter it.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from companion.games.anygame import GAME
from companion.games.anygame.rules.state import Stage
from companion.games.anygame.sheet import ENDINGS, Sheet
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import BadHeader

ROUNDS = 5
SCORINGS = [
    {"points": "0..9", "target": "15"},
    {"points": "1..9", "target": "20"},
    {"points": "-9..9", "target": "12", "floor": "0"},
    {"points": "-9..0", "start": "15", "target": "0", "wins": "lowest"},
    {"points": "0..9", "target": "15", "wins": "lowest"},
    {"points": "-9..9", "floor": "-3"},
]
CHOICES = {
    "scoring": ["turns", "turns", "hands"],
    "ending": ["out", "out", *ENDINGS],
    "over": ["none", "bust", "bust", "4"],
    "rounds": ["none", "none", "3"],
    "boxes": ["none", "bonus"],
    "titles": ["none", "crown 3"],
    "tie": ["shared", "play on", "cut"],
}
SEATINGS = [(1, "none"), (2, "none"), (3, "none"), (4, "1+3, 2+4"), (3, "1+2, 3"), (2, "1+2")]


@dataclass(frozen=True)
class Turn:
    """What one seat does in one round."""

    points: tuple[int, ...] = ()
    takes_title: bool = False
    calls_last: bool = False
    is_finished: bool = True


@dataclass
class Table:
    """Plays a script, and notes the part of it that was entered."""

    header: Header
    turns: dict = field(default_factory=dict)
    boxes: dict = field(default_factory=dict)

    def play(self, turns, boxes):
        self.game = GAME.start(self.header)
        for (round, seat), turn in turns.items():
            if not self.game.in_play:
                break
            if self.game.has_hands:
                self.score_hand(round, seat, turn)
            elif (self.game.round, self.game.turn) == (round, seat):
                self.take_turn(round, seat, turn)
            else:
                self.turns[round, seat] = Turn()
        for seat, points in boxes.items():
            if seat in self.game.playing and (self.game.side_of(seat), "bonus") in self.game.open_boxes():
                self.enter(f"box {seat} {points} bonus")
                self.boxes[seat] = points
            if self.game.is_over:
                break
        return self

    def enter(self, entry):
        self.game = GAME.apply(self.game, entry)

    def score_hand(self, round, seat, turn):
        self.turns[round, seat] = turn = turn if seat in self.game.playing else Turn()
        if turn.takes_title:
            self.enter(f"title {seat} crown")
        for points in turn.points:
            self.enter(f"points {seat} {points}")
        if seat == self.game.seats[-1]:
            self.enter("deal")

    def take_turn(self, round, seat, turn):
        entries = [f"title {seat} crown"] * turn.takes_title + ["last"] * turn.calls_last
        made = 0
        for entry in [*entries, *(f"points {seat} {points}" for points in turn.points), *["next"] * turn.is_finished]:
            self.enter(entry)
            made += 1
            if self.game.turn_began or not self.game.in_play:
                break
        points = turn.points[: max(0, made - len(entries))]
        is_finished = self.game.turn_began or self.game.is_held_up or entry == "next"
        is_finished |= bool(points) and self.game.sheet.has_one_score_a_turn
        self.turns[round, seat] = Turn(points, turn.takes_title, "last" in entries[:made], is_finished)


@st.composite
def scripts(draw):
    players, sides = draw(st.sampled_from(SEATINGS))
    lines = draw(st.sampled_from(SCORINGS)) | {"sides": sides}
    for key, values in CHOICES.items():
        with suppress(BadHeader):
            Sheet.read(wider := lines | {key: draw(st.sampled_from(values))})
            lines = wider
    sheet, seats = Sheet.read(lines), range(1, players + 1)
    points, seldom = st.sampled_from(sheet.amounts[::-1]), st.sampled_from([False] * 14 + [True])
    turn = st.builds(
        Turn,
        st.lists(points, max_size=2).map(tuple),
        seldom if sheet.titles else st.just(False),
        seldom if sheet.ending in ("round", "others", "all") else st.just(False),
    )
    turns = {(round, seat): draw(turn) for round in range(1, ROUNDS + 1) for seat in seats}
    boxes = {seat: draw(st.integers(-9, 9)) for seat in seats}
    return Header("any-game", tuple("ABCD"[:players]), lines), turns, boxes, points


def result(game):
    rounds = [game.columns[seat].up_to(game.round) for seat in game.seats]
    return game.score, game.winners, game.is_over, game.stage, game.out, game.round, game.in_play and game.turn, rounds


@settings(max_examples=400, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(scripts(), st.data())
def test_a_corrected_game_is_the_game_that_was_entered_rightly(script, data):
    header, turns, boxes, points = script
    wrong = Table(header).play(turns, boxes)
    game, turns, boxes = wrong.game, dict(wrong.turns), dict(wrong.boxes)
    # A tie that is played off after the boxes goes on past the end of the script.
    assume(not (boxes and game.stage is Stage.PLAY and not game.is_over))
    if boxes and data.draw(st.booleans()):
        seat = data.draw(st.sampled_from(sorted(boxes)))
        boxes[seat] = data.draw(st.integers(-9, 9))
        correction = f"fix filled {seat} bonus {boxes[seat]}"
    else:
        round, seat = data.draw(st.sampled_from(list(turns)))
        cell = [(round, each) for each in game.side_of(seat) if (round, each) in turns]
        slot = [each for each in cell if turns[each].points][-1:] or cell[-1:]
        turn = turns[slot[0]]
        turns[slot[0]] = replace(turn, points=(*turn.points[:-1], data.draw(points)))
        correction = f"fix scored {slot[0][1]} {round} {sum(sum(turns[each].points) for each in cell)}"
        # Whoever was out by then has nothing to correct, and a title that ended play left no time to score.
        assume(turn.points or (game.side_of(seat)[0] in game.playing and not turn.takes_title))
        assume(round <= game.round)

    corrected = GAME.apply(game, correction)

    assert result(corrected) == result(Table(header).play(turns, boxes).game)
