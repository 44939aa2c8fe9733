"""Ways to play a game in a test, without the box round it."""

from dataclasses import replace
from random import Random

import pytest

from companion.games import find_game
from companion.referee.match import READER, Match
from companion.referee.record import parse_record
from companion.referee.refusals import Illegal
from companion.referee.routes import route_to


class Played:
    """A game after some entries, seen through its JSON state."""

    def __init__(self, header, *entries):
        record = parse_record("\n".join([header, *entries]), find_game)
        self.game, self.header = record.game, record.header
        self.state = self.game.start(self.header)
        for step in record.steps():
            self.state = step.after
        self.json = self.game.describe(self.header, self.state)
        self.turn, self.legal, self.winners = self.json["turn"], self.json["legal"], self.json["winners"]

    def player(self, seat):
        return self.json["players"][seat - 1]

    def refusal(self, entry):
        """The rule that forbids `entry` now."""
        with pytest.raises(Illegal) as refused:
            self.game.apply(self.state, entry)
        assert self.game.explain(refused.value).text
        return refused.value.rule


def simulate(header, seed, *, reader=False, three_buttons=False, prefs=None):
    """Let the game's family play it through the dialogs. Yields the match, a view and the presses of each answer."""
    game = find_game(header.game)
    match = Match(game, header)
    family = game.family(header, Random(seed))
    while not match.state.winners:
        view = replace(match.view(), prefs=prefs or {})
        wish = family(view)
        if reader and wish.faces:
            keys = ()
            match.play(game.dialog.read_dice(view, wish.faces), source=READER)
        else:
            keys, answer = route_to(game, view, wish, three_buttons)
            match.play(answer.entries, answer.take_back)
        yield match, view, keys
