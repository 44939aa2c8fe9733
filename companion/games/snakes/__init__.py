"""Snakes and Ladders, for 1 to 6 players."""

from companion.games.snakes.words import ABOUT_JUMPS, AGAIN, CLIMBS, FINISHES, GOES, HELP, LAYOUT, SLIDES, STAYS, Rule
from companion.kit import ANIMALS, Die, Rulebook, Setup, _, house_rule, make_game, move, pairs_rule, per_seat
from companion.kit.arguments import amount

JUMPS = "1-38 4-14 9-31 21-42 28-84 36-44 51-67 71-91 80-100 16-6 47-26 49-11 56-53 62-19 64-60 87-24 93-73 95-75 98-78"


class Snakes(Rulebook):
    """The rulebook. A player's score is the square that their piece is on."""

    squares = house_rule(100, _("Squares"), _("The number on the last square of your board."), range(2, 1000))
    jumps = pairs_rule(JUMPS, _("Jumps"), ABOUT_JUMPS, range(1, 1000))
    finish = house_rule("exact", _("Too high"), _("What a throw past the last square does."), FINISHES)
    six = house_rule("once", _("Six"), _("Whether a 6 throws again."), {"once": _("once"), "again": _("again")})
    score = per_seat(0, _("Square"), amount(lambda game: range(game.squares + 1)))

    @move(_("{seat} throws a {die}"), Rule.MOVE)
    def roll(self, die: Die) -> None:
        square = self.score[self.turn] + die
        if square > self.squares and self.finish == "exact":
            self.tell(STAYS, needs=self.squares - self.score[self.turn])
        else:
            if square > self.squares:
                square = max(0, 2 * self.squares - square) if self.finish == "bounce" else self.squares
            end = self.score[self.turn] = self.jumps.get(square, square)
            if end == square:
                self.tell(GOES, square=square, end=end)
            else:
                self.tell(CLIMBS if end > square else SLIDES, square=square, end=end)
        if self.score[self.turn] == self.squares:
            return
        if die == 6 and self.six == "again":
            self.tell(AGAIN)
            self.begin_turn(self.turn)
        else:
            self.pass_turn()

    def check(self) -> None:
        for start, end in self.jumps.items():
            facts = {"header": "jumps", "start": start, "end": end}
            self.require(start < self.squares and end <= self.squares, Rule.ON_THE_BOARD, **facts)
            self.require(end not in self.jumps, Rule.ONE_JUMP, **facts)
        self.require(all(0 <= square <= self.squares for square in self.score.values()), Rule.SQUARE)

    def after_entry(self) -> None:
        self.win(*(seat for seat in self.seats if self.score[seat] == self.squares), rule=Rule.WIN)


SETUP = Setup(seats=range(1, 7), characters=ANIMALS, starter=_("the youngest"), layout=LAYOUT)
GAME = make_game(
    Snakes, name="snakes-and-ladders", title=_("Snakes and Ladders"), icon="🐍", setup=SETUP, rulings=Rule, help=HELP
)
