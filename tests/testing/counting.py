"""The least that a game can be: 1 to 10 seats, and no option, ruling, help or die."""

from companion.kit import Rulebook, Setup, make_game, move, per_seat

TARGET = 5


class Counting(Rulebook):
    score = per_seat(0)

    @move()
    def one(self):
        self.add(1)

    @move()
    def two(self):
        self.add(2)

    def add(self, points):
        self.score[self.turn] += points
        if self.score[self.turn] >= TARGET:
            self.win(self.turn)
        self.pass_turn()


def game_of(rulebook):
    setup = Setup(seats=range(1, 11), characters=tuple("ABCDEFGHIJ"), starter="anyone", layout="Nothing.")
    return make_game(rulebook, name="counting", title="Counting", icon="🎲", setup=setup)


GAME = game_of(Counting)
