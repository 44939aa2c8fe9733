"""What the table is told about damage."""

from typing import NamedTuple

from companion.messages import _, joined, plural


class Damage(NamedTuple):
    """What neither the database nor the copies still hold. Usually that is nothing."""

    games: int = 0
    moves: int = 0

    def plus(self, other: "Damage | None") -> "Damage":
        return Damage(self.games + other.games, self.moves + other.moves) if other else self

    @property
    def message(self) -> str:
        told = [_("The file of saved games was damaged. It is set aside, and all that could be read is here.")]
        if self.games:
            told.append(plural("{count} game is gone.", "{count} games are gone.").format(count=self.games))
        if self.moves:
            told.append(plural("{count} move is gone.", "{count} moves are gone.").format(count=self.moves))
        return joined(told)
