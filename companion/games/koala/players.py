"""Koala Kart: simulated players. They hold real cards, and without a track they drive on a board of their own.

The eight kinds of card are equally common, and one face of a die in six is STOP. A card that would do some good is
played at every other chance, before the throw or after the drive. One line in five is forgotten, and added late.
"""

from collections import deque
from random import Random

from companion.games.koala import late
from companion.games.koala.dialog import wants_dice
from companion.games.koala.fixes import Koala
from companion.games.koala.state import PRACTICE
from companion.games.koala.words import DART, HEARTS, RAMP, ROD, TRAPS, TURBO
from companion.kit import Entry, SimulatedMove, SimulatedPlayers, View
from companion.vocabulary.header import Header

_KINDS = (TURBO, DART, HEARTS, ROD, RAMP, *TRAPS)
# The chances of a STOP, of playing a useful card, of a trade, and of forgetting the line.
_STOPS, _PLAYS, _TRADES, _FORGETS = 1 / 6, 0.5, 0.02, 0.2
_MOST_THROWS = 2000
"""The number of throws after which every backwards drive is a STOP.

Otherwise nobody would ever win on a track full of backwards spaces.
"""


class Drivers(SimulatedPlayers[Koala]):
    """Simulated players, who hold real cards and drive on a real track even when the box knows neither."""

    def __init__(self, header: Header, random: Random) -> None:
        super().__init__(header, random)
        self._board = Koala(header)
        """The players' own board, for a race without a track. Only its karts and traps are used."""
        self._hands: dict[int, list[str]] = {}
        """Each seat's cards, the oldest first."""
        self._to_enter: deque[SimulatedMove] = deque()
        self._after_the_throw: SimulatedMove | None = None
        """The move that was chosen along with a throw. It is still to be entered if a reader took the throw."""
        self._turn_is_open = False
        self._throws = 0

    def choose(self, view: View[Koala]) -> SimulatedMove:
        pending, self._after_the_throw = self._after_the_throw, None
        if pending and view.state.go is not None and not view.state.moving:
            return pending
        if self._to_enter:
            return self._to_enter.popleft()
        if (drive := late.last_drive(view)) and (ramp := self._ramp(drive.game)):
            return SimulatedMove((ramp,), late=True)
        if card := self._after_the_drive(view):
            return card
        self._turn_is_open = True
        return self._card(view.state, is_late=False) or self._drive(view)

    def _with_board(self, game: Koala) -> Koala:
        """Return the game as the players see it: on their own board, if the box has no track."""
        if game.track:
            return game
        seen, board = game.copy(), self._board
        seen.track, seen.laid, seen.driven = PRACTICE, board.laid, board.driven
        seen.spaces = {seat: board.spaces.get(seat, 0) for seat in game.seats}
        return seen

    def _playable(self, game: Koala) -> list[str]:
        hand = self._hands.setdefault(game.turn, [])
        hand += self.random.choices(_KINDS, k=max(0, game.cards[game.turn] - len(hand)))
        return hand[: game.playable]

    def _ramp(self, game: Koala) -> Entry | None:
        if RAMP not in self._playable(game) or not (ramps := late.helpful_ramps(game)):
            return None
        self._hands[game.turn].remove(RAMP)
        return game.entry(game.ramp, ramps[0])

    def _after_the_drive(self, view: View[Koala]) -> SimulatedMove | None:
        _own, last_turn = late.turns(view)
        if not last_turn or not self._turn_is_open:
            return None
        game = last_turn[0].game
        if card := self._card(game, is_late=True):
            return card
        # The oldest cards make room for those that wait.
        del self._hands[game.turn][: game.waiting]
        self._board.driven, self._turn_is_open = (), False
        return None

    def _card(self, game: Koala, *, is_late: bool) -> SimulatedMove | None:
        seen = self._with_board(game)
        for kind in self._playable(game):
            if (uses := _good_uses(seen, kind)) and self.random.random() < _PLAYS:
                self._hands[game.turn].remove(kind)
                entry = self.random.choice(uses)
                self._board = seen.after(entry)
                return SimulatedMove((entry if game.track else _without_space(game, entry),), is_late)
        if not is_late and (trades := game.options(game.trade)) and self.random.random() < _TRADES:
            return SimulatedMove((self.random.choice(trades),))
        return None

    def _drive(self, view: View[Koala]) -> SimulatedMove:
        game = view.state
        self._throws += 1
        if self.random.random() < _STOPS or (game.backwards and self._throws > _MOST_THROWS):
            return SimulatedMove((game.entry(game.roll_stop),), faces=("stop",))
        roll = self.random.choice(game.options(game.roll))
        first, second = roll.arguments
        faces = (str(first), str(second) if game.adds_dice else f"x{second}")
        if not game.track:
            self._to_enter += self._on_own_board(self._with_board(game).after(roll))
        if wants_dice(view):
            return SimulatedMove((roll,), faces=faces)
        self._after_the_throw = self._to_enter.popleft()
        return self._after_the_throw._replace(faces=faces)

    def _on_own_board(self, game: Koala) -> list[SimulatedMove]:
        """Finish a drive on the players' own board, and return the moves that tell the box of it."""
        told = []
        while game.go is not None and not game.winners and (entry := self._ramp(game) or game.closing()):
            game = game.after(entry)
            told.append(_without_space(game, entry))
        self._board = game
        if len(told) == 2 and told[0].calls(Koala.line) and not game.winners and self.random.random() < _FORGETS:
            return [SimulatedMove((told[1],)), SimulatedMove(tuple(told), late=True)]
        return [SimulatedMove((entry,)) for entry in told]


def _good_uses(game: Koala, kind: str) -> list[Entry]:
    if kind in TRAPS:
        return [entry for entry in game.options(game.leave) if entry.arguments[0] == kind]
    if kind == DART:
        return [entry for entry in game.options(game.dart) if not game.skips[entry.arguments[0]]]
    if kind == HEARTS:
        return [entry for entry in game.options(game.hearts) if (game.gap(entry.arguments[0]) or 0) > 0]
    return game.options(game.moves[kind]) if kind == ROD or (kind == TURBO and not game.backwards) else []


def _without_space(game: Koala, entry: Entry) -> Entry:
    if entry.calls(Koala.leave):
        return game.entry(game.leave, entry.arguments[0])
    return game.entry(game.ramp) if entry.calls(Koala.ramp) else entry
