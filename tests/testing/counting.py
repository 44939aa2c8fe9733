"""The least that a game can be: 1 to 10 seats, and no option, ruling, correction, help or die."""

from typing import NamedTuple

from companion.kit.game import Dialog, Game, Rules
from companion.kit.players import SimulatedMove
from companion.kit.setup import Setup
from companion.messages import _, forms
from companion.vocabulary.dialog import Answer, Line, Question
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import Malformed
from companion.vocabulary.scoreboard import Score

ENTRIES = ("one", "two")
TARGET = 5
ADDED = forms("+{count}", spoken=_("{count} more"))


class Count(NamedTuple):
    scores: tuple[int, ...]
    turn: int = 1
    winners: tuple[int, ...] = ()


def play(state, words):
    if len(words) != 1 or words[0] not in ENTRIES:
        raise Malformed("expected one or two")
    scores = list(state.scores)
    scores[state.turn - 1] += ENTRIES.index(words[0]) + 1
    return Count(tuple(scores), state.turn % len(scores) + 1, (state.turn,) * (max(scores) >= TARGET))


def fix(state, words):
    raise Malformed("nothing can be corrected")


GAME = Game(
    name="counting",
    title="Counting",
    short_title="Count",
    icon="🎲",
    setup=Setup(seats=range(1, 11), characters=tuple("ABCDEFGHIJ"), starter="anyone", layout="Nothing."),
    rules=Rules(
        start=lambda header: Count((0,) * len(header.players)),
        play=play,
        fix=fix,
        legal=lambda state: ENTRIES,
        describe=lambda state: {"players": [{"score": score, "effects": []} for score in state.scores]},
    ),
    dialog=Dialog(
        ask=lambda view: Question(tuple(Answer(entry, entries=(entry,)) for entry in ENTRIES)),
        scores=lambda state: tuple(Score(seat, str(score)) for seat, score in enumerate(state.scores, 1)),
        narrate=lambda step: [Line(ADDED.format(count=sum(step.after.scores) - sum(step.before.scores)))],
        standing=lambda state: [],
        fixes=lambda state: [],
        rulings={},
        help=(),
    ),
    family=lambda header, random: lambda view: SimulatedMove((random.choice(ENTRIES),)),
    demo=Header("counting", ("Mia",)),
)
