"""The draw, for a game that can end in one."""

from companion.kit.rules.moves import move
from companion.kit.rules.rulebook import Rulebook
from companion.messages import _
from companion.vocabulary.seats import CommonRule


class MayDraw(Rulebook):
    """A rulebook that has the entry `draw`, which ends the game with no winner."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # The kit's dialog takes a game's first move for its commonest.
        cls.plays = tuple(sorted(cls.plays, key=lambda each: each.name == "draw"))

    def may_draw(self) -> bool:
        """Tell whether the table can call a draw now."""
        return True

    @move(
        _("The result is declared"),
        CommonRule.DRAW,
        label=_("A draw"),
        legal=lambda game: [()] if game.may_draw() else [],
    )
    def draw(self) -> None:
        self.require(self.may_draw(), CommonRule.DRAW)
        self.is_draw = True
        self.end_with_no_winner(CommonRule.DRAW)
