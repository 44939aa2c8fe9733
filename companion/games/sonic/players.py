"""Sonic Super Team: simulated players, with real hands of cards and a board of 60 squares that the box can't see."""

from random import Random

from companion.games.sonic.dialog import open_boosts
from companion.games.sonic.fixes import Sonic
from companion.games.sonic.rules import distance
from companion.games.sonic.state import BONUS_CARDS
from companion.games.sonic.track import LOOP, RING, SPIKES, TRACKS, landings, next_ahead, ordinary_behind
from companion.games.sonic.words import AIR, BOOSTS, COLOUR_OF, JUMP
from companion.kit import Entry, SimulatedMove, SimulatedPlayers, View
from companion.vocabulary.header import Header
from companion.vocabulary.track import PLAIN

_BONUS_KINDS = (*BOOSTS, JUMP)
# How often a player makes the better choice, plays a boost that fits before the landing, and thinks of it after.
_CLEVER, _IN_TIME, _LATE = 0.8, 0.5, 0.5
# How good each side of a double is for the figure on it. A plain side is 0.
_WORTH = {SPIKES: -1, RING: 1}


class Players(SimulatedPlayers[Sonic]):
    """Simulated players. They follow the box's counts of cards, so they can play on after an undo or a correction."""

    def __init__(self, header: Header, random: Random) -> None:
        seats = range(1, len(header.players) + 1)
        super().__init__(header, random)
        self._board = TRACKS.practice.squares
        self._squares = dict.fromkeys(COLOUR_OF, 0)
        self._set_off = self._landed = 0
        """The squares on which the last run began and ended, which a late boost needs."""
        self._pile: list[Entry] = []
        self._hands: dict[int, list[Entry]] = {seat: [] for seat in seats}
        self._bonus_pile = list(_BONUS_KINDS) * (BONUS_CARDS // len(_BONUS_KINDS))
        self._bonus: dict[int, list[str]] = {seat: [] for seat in seats}

    def choose(self, view: View[Sonic]) -> Entry | SimulatedMove:
        game = view.state
        if game.track:
            self._board, self._squares = game.squares, {figure: spot.square for figure, spot in game.spots.items()}
        self._draw_bonus_cards(game)
        if bonus := self._jump(game) or self._boost(view):
            return bonus
        if not game.colour:
            return self._card(game)
        return self._land(game) if game.runner else self._run(game)

    def _draw_bonus_cards(self, game: Sonic) -> None:
        for seat, held in self._bonus.items():
            while len(held) > game.bonus[seat]:
                self._spend(seat, held[-1])
        for seat, held in self._bonus.items():
            while len(held) < game.bonus[seat]:
                held.append(self._bonus_pile.pop(self.random.randrange(len(self._bonus_pile))))

    def _spend(self, seat: int, card: str) -> None:
        self._bonus[seat].remove(card)
        self._bonus_pile.append(card)

    def _jump(self, game: Sonic) -> Entry | None:
        jumps = [entry.arguments for entry in game.options(game.jump) if JUMP in self._bonus[entry.arguments[0]]]
        if not jumps:
            return None
        seat, figure, _to_ring = self.random.choice(jumps)
        self._spend(seat, JUMP)
        ring = next_ahead(self._board, self._squares[figure], RING)
        self._squares[figure] = ring or self._squares[figure]
        return game.entry(game.jump, seat, figure, bool(ring))

    def _boost(self, view: View[Sonic]) -> SimulatedMove | None:
        for entry, moment in open_boosts(view, Sonic.options).items():
            card, seat = entry.arguments
            chance = _LATE if moment.take_back else _IN_TIME
            if card == AIR:
                chance = 1
            if card in self._bonus[seat] and self.random.random() < chance:
                self._spend(seat, card)
                if card == AIR:
                    self._squares[moment.game.figure] = next_ahead(self._board, self._landed, PLAIN) or 0
                elif moment.take_back:
                    self._squares[moment.game.figure] = self._set_off
                return SimulatedMove((entry,), late=bool(moment.take_back))
        return None

    def _card(self, game: Sonic) -> Entry:
        if game.deal == 1 and not game.face_up:
            self._pile, self._hands = [], {seat: [] for seat in game.seats}
        for seat, hand in self._hands.items():
            while len(hand) < game.hand[seat]:
                if not self._pile:
                    self._pile = [game.entry(game.card_special), *game.options(game.card) * 2]
                    self.random.shuffle(self._pile)
                hand.append(self._pile.pop())
        hand = self._hands[game.turn]
        return hand.pop(self.random.randrange(len(hand)))

    def _run(self, game: Sonic) -> Entry:
        figures = game.runners()
        self.random.shuffle(figures)
        figures.sort(key=lambda figure: distance(game.number, game.spots[figure].on))
        return game.entry(game.run, self._pick(game, figures[0], figures))

    def _land(self, game: Sonic) -> Entry:
        self._set_off = self._squares[game.runner]
        self._landed = game.target() if game.track else self._set_off + game.go()
        sides = sorted(landings(self._board, self._landed), key=lambda kind: _WORTH.get(kind, 0))
        self._squares[game.runner] = ordinary_behind(self._board, self._landed) if sides == [LOOP] else self._landed
        return game.entry(game.land, self._pick(game, game.runner, sides))

    def _pick(self, game: Sonic, figure: str, worst_first: list[str]) -> str:
        """Choose the best or the worst option.

        Players mostly help their own side's figures, and hold the others back.
        """
        helps = (game.turn in game.side_of(figure)) == (self.random.random() < _CLEVER)
        return worst_first[-1] if helps else worst_first[0]
