"""Short ways to set a game of Sonic Super Team up."""

from dataclasses import replace

from companion.games import find_game
from companion.messages.words import Names
from companion.referee.presses import reachable
from companion.referee.record import parse_record
from companion.testing import Played

GAME = find_game("sonic-super-team")
MIA, LEO, ANA, SAM = 1, 2, 3, 4
TWO = "game: sonic-super-team\nplayers: Mia, Leo\nteams: blue+red, black+yellow"
THREE = "game: sonic-super-team\nplayers: Mia, Leo, Ana\nteams: blue, red, black"
FOUR = "game: sonic-super-team\nplayers: Mia, Leo, Ana, Sam\nteams: blue, black, red, yellow"
# Squares:                0     1     2    3      4     5    6    7            8          9           10    11
TRACKED = TWO + "\ntrack: start plain ring spikes bonus loop loop spikes/plain ring/plain ring/spikes bonus plain"


def split(entries):
    return [entry for part in entries for entry in part.split(", ") if entry]


def sonic(*entries, header=TWO):
    """Entries may be given several to a string, between commas."""
    return Played(header, *split(entries))


def figure(game, name):
    return tuple(game.json["figures"][name].values())


def column(game, key):
    return [player[key] for player in game.json["players"]]


def turns(count):
    return ["card blue 1, run sonic, land plain"] * count


class Box:
    """A match as the people at the table see it."""

    def __init__(self, *entries, header=TWO):
        self.match = parse_record(header, find_game).match()
        self.draft = ()
        for entry in split(entries):
            self.match.play([entry])

    @property
    def question(self):
        return GAME.ask(replace(self.match.view(), draft=self.draft))

    @property
    def orders(self):
        return [self.fill(line.text) for line in self.question.orders]

    @property
    def offers(self):
        """Each entry that some answer makes, with the number of entries that it takes back."""
        return {answer.entries[0]: answer.take_back for _, answer in reachable(GAME, self.match.view())}

    def fill(self, text):
        return Names(self.match.header.players).fill(text)

    def press(self, *choices):
        """Choose answers by their side, or in a list by their label."""
        for choice in choices:
            (answer,) = (each for each in self.question.answers if (each.side or each.label) == choice)
            self.draft = answer.draft
            if answer.entries:
                self.match.play(answer.entries, answer.take_back)
        return self
