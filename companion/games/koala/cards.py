"""Koala Kart: the surprise cards that are played while the kart stands still, trading and discarding."""

from typing import Annotated

from companion.games.koala import events
from companion.games.koala.rules import Driving, Trap
from companion.games.koala.rulings import Rule
from companion.kit import Seat, _, move
from companion.kit.arguments import Argument, meanings
from companion.vocabulary.refusals import amount
from companion.vocabulary.seats import CommonRule

_CROSSINGS = meanings({"": 0, "+line": 1, "-line": -1}, _("a way over the line"))
_BACK_OVER = meanings({"": 0, "-line": -1}, _("a way over the line"))
_FREE_SPACE = Argument(
    read=lambda game, word: amount(word) if game.track else None,
    values=lambda game: game.free_spaces() if game.track else [None],
)


def _may_play(game: Driving) -> bool:
    return game.playable > 0 and not game.moving


class Cards(Driving):
    """The part of the rulebook with every card but the ramp, which is played during a drive."""

    @move(_("{seat} plays ⚡ turbo"), Rule.ANY_TIME)
    def turbo(self) -> None:
        self._play()
        self.require(not self.thorned, Rule.TURBO_THORNS)
        self.drives += 1
        self.tell(events.AGAIN)

    @move(_("{seat}: 🎯 dart at {other}"), Rule.DART, when=_may_play)
    def dart(self, other: Seat) -> None:
        self._play()
        self._require_opponent(other)
        self.require(not self.track or self.gap(other) is not None, Rule.DART, other=other)
        self.tell(events.DART_WASTED if self.skips[other] else events.DARTED, seat=other)
        if self.gap(other) == 0:
            self.tell(events.SAME_SPACE)
        self.skips[other] = True

    @move(_("{seat}: 💕 hearts at {other}"), Rule.HEARTS, when=_may_play)
    def hearts(self, other: Seat, line: Annotated[int, _CROSSINGS] = 0) -> None:
        self._play()
        self._require_opponent(other)
        gap = self.gap(other) or 0
        self.require(gap or not self.track, Rule.HEARTS, other=other)
        self.tell(events.GO_TO, other=other)
        if gap < 0:
            self.tell(events.EITHER_WAY)
        self._pull(self.turn, gap, line)

    @move(_("{seat}: 🎣 rod at {other}"), Rule.ROD, when=_may_play)
    def rod(self, other: Seat, line: Annotated[int, _BACK_OVER] = 0) -> None:
        self._play()
        self._require_opponent(other)
        gap = self.gap(other) or 0
        self.require(gap > 0 or not self.track, Rule.ROD, other=other)
        self.tell(events.BACK_TO, seat=other, other=self.turn)
        if self.backwards:
            self.tell(events.AHEAD)
        self._pull(other, -gap, line)

    @move(_("{seat} leaves {kind}"), Rule.TRAP_OWNER, when=_may_play)
    def leave(self, kind: Trap, space: Annotated[int | None, _FREE_SPACE] = None) -> None:
        self._play()
        self.require(self.drove, Rule.LEAVE)
        if self.track:
            self.require(space is not None, Rule.NAME_SPACE)
            self.require(space in self.driven, Rule.LEAVE, space=space)
        self.lay(kind, space or 0)
        self.tell(events.PUT_DOWN, kind=kind)

    @move(_("{seat} trades with {other}"), Rule.TRADE)
    def trade(self, other: Seat) -> None:
        self.require(not self.moving, Rule.MOVING)
        self._require_opponent(other)
        self.require(not self.traded, Rule.TRADE)
        for seat in (self.turn, other):
            self.require(self.cards[seat], Rule.TRADE_CARDS, seat=seat)
        self.traded = True

    @move(_("{seat} discards"), Rule.DISCARD)
    def discard(self) -> None:
        self.require(not self.moving, Rule.MOVING)
        self.require(self.waiting, Rule.DISCARD)
        if self.waiting:
            self.waiting -= 1
        else:
            self.cards[self.turn] = max(self.cards[self.turn] - 1, 0)
        self.playable = max(self.playable - 1, 0)

    def lay(self, kind: str, space: int) -> None:
        """Put a trap on the track. Without a track, `space` is ignored."""
        if self.track:
            self.require(space not in self.laid, Rule.ONE_TRAP)
            self.laid[space] = kind
        self.traps[kind] += 1

    def _play(self) -> None:
        self.require(not self.moving, Rule.MOVING)
        self.spend_card()

    def _require_opponent(self, other: int) -> None:
        self.require(other != self.turn, Rule.OPPONENT)
        self.require(other not in self.out, CommonRule.SITS_OUT, seat=other)

    def _pull(self, seat: int, spaces: int, line: int) -> None:
        """Move a kart by hearts or a rod. Without a track, only the players know whether it crosses the `line`."""
        if self.track:
            crossed, self.spaces[seat] = divmod(self.spaces[seat] + spaces, len(self.squares))
            self.require(line == crossed, Rule.PULLED_OVER, ending=_CROSSINGS.spell(crossed) or _("the seat"))
        if line:
            self.cross_line(seat, line)
        self.tell(events.SPACE_IDLE, rule=Rule.PULLED_IDLE)
