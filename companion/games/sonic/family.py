"""Sonic Super Team: simulated players, with real hands of cards and a board of 60 squares that the box can't see."""

from random import Random

from companion.games.sonic import late, rules
from companion.games.sonic.state import (
    AIR,
    BONUS_CARDS,
    BOOSTS,
    FIGURES,
    JUMP,
    LOOP,
    NUMBERS,
    PLAIN,
    RING,
    SPECIAL,
    SPIKES,
    SonicState,
)
from companion.games.sonic.track import TRACKS, landings, next_ahead, ordinary_behind
from companion.referee.dialog import View
from companion.referee.game import Family, Wish
from companion.referee.header import Header

_BONUS_KINDS = (*BOOSTS, AIR, JUMP)
# How often a player makes the better choice, plays a boost that fits before the landing, and thinks of it after.
_CLEVER, _IN_TIME, _LATE = 0.8, 0.5, 0.5


def family(header: Header, random: Random) -> Family[SonicState]:
    return _Table(len(header.players), random).wish


class _Table:
    """It follows the box's card counts, so it plays on after an undo or a correction."""

    def __init__(self, seats: int, random: Random) -> None:
        self._random = random
        self._board = TRACKS.practice.squares
        self._squares = dict.fromkeys(FIGURES, 0)
        self._set_off = self._landed = 0
        """The two ends of the last run, for a late boost."""
        self._pile: list[str] = []
        self._hands: list[list[str]] = [[] for _ in range(seats)]
        self._bonus_pile = list(_BONUS_KINDS) * (BONUS_CARDS // len(_BONUS_KINDS))
        self._bonus: list[list[str]] = [[] for _ in range(seats)]

    def wish(self, view: View[SonicState]) -> Wish:
        state = view.state
        if state.track:
            self._board = state.track
            self._squares = {figure: state.spot(figure).square for figure in FIGURES}
        self._draw_bonus_cards(state)
        if wish := self._jump(state) or self._boost(view):
            return wish
        if not state.move:
            return Wish((f"card {self._card(state)}",))
        return Wish((f"land {self._land(state)}" if state.runner else f"run {self._runner(state)}",))

    def _draw_bonus_cards(self, state: SonicState) -> None:
        for held, count in zip(self._bonus, state.bonus, strict=True):
            self._bonus_pile += held[count:]
            del held[count:]
        for held, count in zip(self._bonus, state.bonus, strict=True):
            while len(held) < count:
                held.append(self._bonus_pile.pop(self._random.randrange(len(self._bonus_pile))))

    def _spend(self, seat: int, card: str) -> None:
        self._bonus[seat - 1].remove(card)
        self._bonus_pile.append(card)

    def _jump(self, state: SonicState) -> Wish | None:
        jumps = [entry.split() for entry in rules.jumps(state) if JUMP in self._bonus[int(entry.split()[1]) - 1]]
        if not jumps:
            return None
        _, seat, figure, *_ = self._random.choice(jumps)
        self._spend(int(seat), JUMP)
        ring = next_ahead(self._board, self._squares[figure], RING)
        self._squares[figure] = ring or self._squares[figure]
        return Wish((f"jump {seat} {figure}{'' if ring else ' none'}",))

    def _boost(self, view: View[SonicState]) -> Wish | None:
        for entry, (state, take_back) in late.boosts(view).items():
            _, card, seat = entry.split()
            keen = 1 if card == AIR else _LATE if take_back else _IN_TIME
            if card in self._bonus[int(seat) - 1] and self._random.random() < keen:
                self._spend(int(seat), card)
                if card == AIR:
                    self._squares[state.looper] = next_ahead(self._board, self._landed, PLAIN) or 0
                elif take_back:
                    self._squares[state.runner] = self._set_off
                return Wish((entry,), late=bool(take_back))
        return None

    def _card(self, state: SonicState) -> str:
        if state.deal == 1 and not state.played:
            self._pile, self._hands = [], [[] for _ in state.seats]
        for hand, count in zip(self._hands, state.hands, strict=True):
            while len(hand) < count:
                hand.append(self._deal_one(state))
        hand = self._hands[state.turn - 1]
        return hand.pop(self._random.randrange(len(hand)))

    def _deal_one(self, state: SonicState) -> str:
        if not self._pile:
            self._pile = [SPECIAL, *[f"{colour} {value}" for colour in state.colours for value in NUMBERS] * 2]
            self._random.shuffle(self._pile)
        return self._pile.pop()

    def _runner(self, state: SonicState) -> str:
        assert state.move
        number, figures = state.move.number, rules.runners(state, state.move.colour)
        self._random.shuffle(figures)
        figures.sort(key=lambda figure: rules.distance(number, state.spot(figure).on))
        return self._pick(state, figures[0], worst=figures[0], best=figures[-1])

    def _land(self, state: SonicState) -> str:
        figure = state.runner
        self._set_off = self._squares[figure]
        self._landed = rules.target(state) if state.track else self._set_off + rules.go(state)
        sides = sorted(landings(self._board, self._landed), key=lambda kind: (kind == RING) - (kind == SPIKES))
        self._squares[figure] = ordinary_behind(self._board, self._landed) if sides == [LOOP] else self._landed
        return self._pick(state, figure, worst=sides[0], best=sides[-1])

    def _pick(self, state: SonicState, figure: str, *, worst: str, best: str) -> str:
        """Players mostly help their own side's figures, and hold the others back."""
        helps = (state.turn in state.side_of(figure)) == (self._random.random() < _CLEVER)
        return best if helps else worst
