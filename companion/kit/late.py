"""Late entries: the box takes back what it closed a move with, so that a card played after it still comes in time."""

from typing import Any, Generic, NamedTuple, TypeVar

from companion.kit.rules.moves import Entry
from companion.kit.rules.rulebook import Rulebook
from companion.kit.story import entry_in
from companion.vocabulary.dialog import Answer, View
from companion.vocabulary.pad import Side

R = TypeVar("R", bound=Rulebook)


class Moment(NamedTuple, Generic[R]):
    """The game as it stood so many entries ago."""

    game: R
    take_back: int = 0
    followed_by: Entry | None = None

    def answer(self, label: str, side: Side | None, entry: Entry, **more: Any) -> Answer:
        """Return the answer that makes an entry at this moment. `more` is passed on to the `Answer`."""
        return entry.answer(label, side, take_back=self.take_back, **more)


def moments(view: View[R]) -> list[Moment[R]]:
    """List the present moment, and each earlier one that nothing but closing and reopening moves have followed."""
    found = [Moment(view.state)]
    for step in reversed(view.steps):
        entry = entry_in(step)
        if not (entry.move.reopens or entry == step.before.closing()):
            break
        found.append(Moment(step.before, len(found), entry))
    return found
