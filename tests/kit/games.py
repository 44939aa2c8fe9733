"""Small games that nobody would play, each made to use one part of the kit. None has a dialog of its own."""

from typing import Annotated

from companion.kit import ANIMALS, Die, PlayingSeat, Rulebook, Setup, field, house_rule, make_game, move, per_seat
from companion.kit.arguments import amount, choice, die, number
from companion.kit.rules.events import Instruction, News
from companion.kit.rules.rulings import Rulings, our_rule
from companion.messages import _, plural
from companion.testing import Played
from companion.vocabulary.scoreboard import Effect


class Rule(Rulings):
    NOT_NOW = our_rule(_("That is not due now."))
    HIGHER = our_rule(_("A bid must beat the last."), _("The last was {last}."))
    WIN = our_rule(_("The first to the goal wins."))


class Race(Rulebook):
    goal = house_rule(20, _("Goal"), _("The score that wins."), range(5, 50))
    score = per_seat(0, _("Score"), range(100))

    def after_entry(self):
        self.win(*(seat for seat in self.seats if self.score[seat] >= self.goal), rule=Rule.WIN)


class Pairs(Race):
    """Moves of two arguments: two dice for a reader, and a gift."""

    @move(_("{seat} throws {first} and {second}"))
    def roll(self, first: Die, second: Die):
        self.score[self.turn] += first + second
        self.pass_turn()

    @move(_("{other} gets {gift}"), label=_("give"))
    def give(self, other: PlayingSeat, gift: Annotated[str, choice({"a": _("an apple"), "b": _("a bun")}, "a gift")]):
        self.require(other != self.turn, Rule.NOT_NOW)
        self.score[other] += 1 if gift == "a" else 2
        self.pass_turn()


class Auction(Race):
    """A wide number, in steps of five, with an argument after it."""

    last_bid = field(0, _("Last bid"), range(200))

    @move(_("{seat} bids {coins} for {other}"), label=_("bid"))
    def bid(self, coins: Annotated[int, amount(lambda game: range(0, 200, 5))], other: PlayingSeat):
        self.require(coins > self.last_bid and coins in range(0, 200, 5), Rule.HIGHER, last=self.last_bid)
        self.last_bid = coins
        self.score[other] += 1
        self.pass_turn()

    @move(_("{seat} passes"), verb="pass", label=_("pass"))
    def pass_(self):
        self.last_bid = 0
        self.score[self.turn] += 2
        self.pass_turn()


STEPS = Instruction(plural("take a step", "take {count} steps"))
SOAKED = News(_("{seat} is wet"))


class Weather(Race):
    """A die with words, and a move that the box closes, after which a card may still be played."""

    cards = per_seat(2, _("Cards"), range(4))
    wet = per_seat(False, _("Wet"), in_json=False)
    thrown = field(False, each_turn=True)

    @move(_("{seat} throws {face}"))
    def throw(self, face: Annotated[str, die({"sun": _("sun"), "wind": _("wind"), "rain": _("rain")})]):
        self.require(not self.thrown, Rule.NOT_NOW)
        self.thrown, self.wet[self.turn] = True, face == "rain"
        if face == "rain":
            self.tell(SOAKED)
        for _step in range(["rain", "wind", "sun"].index(face)):
            self.score[self.turn] += 1
            self.tell(STEPS)

    def possible_cards(self):
        return [(1,), (2,), *((1, seat) for seat in self.playing), *((2, seat) for seat in self.playing)]

    @move(
        _("{seat} plays a card"),
        label=_("card"),
        when=lambda game: game.thrown and game.cards[game.turn],
        legal=possible_cards,
    )
    def play_card(self, steps: Annotated[int, number(range(1, 3), "a card")], friend: PlayingSeat = None):
        self.require(self.thrown and self.cards[self.turn], Rule.NOT_NOW)
        self.cards[self.turn] -= 1
        self.score[friend or self.turn] += steps

    @move(_("{seat} is done"))
    def end(self):
        self.require(self.thrown, Rule.NOT_NOW)
        self.pass_turn()

    def closing(self):
        return self.entry(self.end) if self.thrown else None

    def effects_on(self, seat):
        return ["wet"] * self.wet[seat]


def game_of(rulebook, **more):
    setup = Setup(seats=range(2, 5), characters=ANIMALS, starter=_("anyone"), layout=_("Sit down."))
    return make_game(rulebook, name="made-up", title=rulebook.__name__, icon="🎲", setup=setup, rulings=Rule, **more)


PAIRS, AUCTION = game_of(Pairs), game_of(Auction)
WEATHER = game_of(Weather, effects={"wet": Effect("~", _("wet"))})
HEADER = "game: made-up\nplayers: Mia, Leo, Ana\n"


def played(game, *entries):
    return Played(HEADER, *entries, game=game)
