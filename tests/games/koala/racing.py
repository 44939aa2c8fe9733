"""Short races for the tests."""

from dataclasses import replace

from companion.games import find_game
from companion.games.koala import GAME
from companion.messages.words import Names
from companion.referee.presses import reachable
from companion.referee.record import parse_record
from companion.testing import Played

MIA, LEO, ANA = 1, 2, 3
HEADER = "game: koala-kart\nplayers: Mia, Leo, Ana\n"
# Twenty spaces: a surprise on 3, a turbo on 6, backwards on 10, and a bridge from 4 to 14.
TRACK = "track: start plain*2 surprise plain*2 turbo plain*3 backwards plain*9\nbridges: 4-14\n"
PASS = ("roll stop", "end")
NAMES = Names(("Mia", "Leo", "Ana"))


def race(*entries, rules=""):
    return Played(HEADER + rules, *entries)


def on_track(*entries, rules=""):
    return race(*entries, rules=TRACK + rules)


def standing_at(*spaces):
    return [f"fix place {seat} {space}" for seat, space in enumerate(spaces, 1)]


class Table:
    """A race as the box plays it: each entry is an action, and moves close by themselves."""

    def __init__(self, *entries, rules="", **seen):
        self.match = parse_record(HEADER + rules, find_game).match()
        self._seen = seen
        for entry in entries:
            self.match.play([entry])

    @property
    def view(self):
        return replace(self.match.view(), **self._seen)

    @property
    def orders(self):
        return [NAMES.fill(line.text) for line in self.page().orders]

    def page(self, *draft):
        return GAME.ask(replace(self.view, draft=draft))

    def answers(self):
        return [answer for _, answer in reachable(GAME, self.view)]

    def answer(self, *entries, late=False):
        return next(each for each in self.answers() if (each.entries, bool(each.take_back)) == (entries, late))

    def choose(self, *labels):
        """Follow the answers whose labels hold these words. Returns the last."""
        draft = ()
        for label in labels:
            answer = next(each for each in self.page(*draft).answers if label in NAMES.fill(each.label))
            draft = answer.draft
        if answer.entries:
            self.match.play(answer.entries, answer.take_back)
        return answer

    def player(self, seat):
        return self.match.describe()["players"][seat - 1]
