"""Koala Kart: simulated players. They hold real cards, and without a track they drive on a board of their own.

The eight kinds of card are equally common, and one face of a die in six is STOP. A card that would do some good is
played at every other chance, before the throw or after the drive. One line in five is forgotten, and added late.
"""

from collections import deque
from random import Random

from companion.games.koala import cards, late, rules
from companion.games.koala.dialog import wants_dice
from companion.games.koala.late import KoalaView
from companion.games.koala.route import gap, ramp_entry
from companion.games.koala.state import TRAPS, TURBO, Board, KoalaState
from companion.games.koala.track import PRACTICE
from companion.referee.game import Family, Wish
from companion.referee.header import Header

_KINDS = (TURBO, "dart", "hearts", "rod", "ramp", *TRAPS)
_STOPS = 1 / 6
_PLAYS = 0.5
_TRADES = 0.02
_FORGETS = 0.2
_PATIENCE = 2000
"""After so many throws, every backwards drive is a STOP: on a track full of backwards spaces nobody would ever win."""


def family(header: Header, random: Random) -> Family[KoalaState]:
    return _Table(len(header.players), random).wish


class _Table:
    def __init__(self, seats: int, random: Random) -> None:
        self._random = random
        self._hidden = Board(PRACTICE, (0,) * seats)
        self._hands: list[list[str]] = [[] for _ in range(seats)]
        """The oldest card first."""
        self._untold: deque[Wish] = deque()
        self._unless_read: Wish | None = None
        """What was wished along with a throw, and is still to be said if a reader took the throw."""
        self._turn_is_open = False
        self._throws = 0

    def wish(self, view: KoalaView) -> Wish:
        pending, self._unless_read = self._unless_read, None
        if pending and view.state.now.go is not None and not view.state.now.moving:
            return pending
        if self._untold:
            return self._untold.popleft()
        if wish := self._late_ramp(view) or self._after_the_drive(view):
            return wish
        self._turn_is_open = True
        return self._card(view.state, late=False) or self._drive(view)

    def _seen(self, state: KoalaState) -> KoalaState:
        return state if state.board else state.with_board(self._hidden)

    def _playable(self, state: KoalaState) -> list[str]:
        hand, held = self._hands[state.turn - 1], state.driver(state.turn).cards
        hand += self._random.choices(_KINDS, k=max(0, held - len(hand)))
        return hand[: state.now.playable]

    def _late_ramp(self, view: KoalaView) -> Wish | None:
        drive = late.last_drive(view)
        entry = self._ramp(drive[0].state) if drive else None
        return Wish((entry,), late=True) if entry else None

    def _ramp(self, state: KoalaState) -> str | None:
        ramps = late.helpful_ramps(state, state.board) if state.board and "ramp" in self._playable(state) else []
        if not ramps:
            return None
        self._hands[state.turn - 1].remove("ramp")
        return ramp_entry(ramps[0])

    def _after_the_drive(self, view: KoalaView) -> Wish | None:
        _, last_turn = late.moments(view)
        if not last_turn or not self._turn_is_open:
            return None
        state = last_turn[0].state
        if wish := self._card(state, late=True):
            return wish
        # The oldest cards make room for those that wait.
        del self._hands[state.turn - 1][: state.now.waiting]
        self._hidden, self._turn_is_open = self._hidden._replace(driven=()), False
        return None

    def _card(self, state: KoalaState, *, late: bool) -> Wish | None:
        seen = self._seen(state)
        legal = cards.legal(seen)
        for kind in self._playable(state):
            uses = [entry for entry in legal if _does_good(seen, kind, entry)]
            if uses and self._random.random() < _PLAYS:
                self._hands[state.turn - 1].remove(kind)
                entry = self._random.choice(uses)
                self._hidden = rules.play(seen, entry.split()).board or self._hidden
                return Wish((entry if state.board else _without_space(entry),), late)
        trades = [entry for entry in legal if entry.startswith("trade")]
        if trades and not late and self._random.random() < _TRADES:
            return Wish((self._random.choice(trades),))
        return None

    def _drive(self, view: KoalaView) -> Wish:
        state = view.state
        self._throws += 1
        if self._random.random() < _STOPS or (state.now.backwards and self._throws > _PATIENCE):
            return Wish((rules.STOP,), faces=("stop",))
        first = self._random.choice(rules.DIE)
        second = self._random.choice(rules.DIE if state.adds_dice else rules.MULTIPLIERS)
        roll, faces = f"roll {first} {second}", (str(first), f"{'' if state.adds_dice else 'x'}{second}")
        if not state.board:
            self._untold += self._on_hidden_board(rules.play(self._seen(state), roll.split()))
        if wants_dice(view):
            return Wish((roll,), faces=faces)
        self._unless_read = self._untold.popleft()
        return self._unless_read._replace(faces=faces)

    def _on_hidden_board(self, state: KoalaState) -> list[Wish]:
        told = []
        while state.now.go is not None and not state.winners:
            entry = self._ramp(state) or rules.closing(state) or ""
            state = rules.play(state, entry.split())
            told.append(_without_space(entry))
        self._hidden = state.board or self._hidden
        if len(told) == 2 and told[0] == "line" and not state.winners and self._random.random() < _FORGETS:
            return [Wish((told[1],)), Wish(tuple(told), late=True)]
        return [Wish((entry,)) for entry in told]


def _does_good(state: KoalaState, kind: str, entry: str) -> bool:
    verb, *words = entry.split()
    if kind != (words[0] if verb == "leave" else verb):
        return False
    if verb == "dart":
        return not state.driver(int(words[0])).skip
    if verb == "hearts" and state.board:
        return (gap(state.board, state.turn, int(words[0])) or 0) > 0
    return verb != TURBO or not state.now.backwards


def _without_space(entry: str) -> str:
    return entry.rsplit(maxsplit=1)[0] if entry.startswith(("ramp", "leave")) else entry
