"""The box picks who starts."""

from collections.abc import Callable

from companion.box.desk import Desk
from companion.box.scene import Item
from companion.messages import _
from companion.messages.words import who


def pick_starter_item(desk: Desk, players: int, begin_with: Callable[[int], None]) -> Item:
    """Return the row that draws who starts.

    `begin_with` is given the seat that was drawn, and has to make that player the first.
    """

    def pick() -> None:
        begin_with(desk.services.random.randint(1, players))
        desk.outbox.notice, desk.outbox.sound = _("🎲 The box picks {name}").format(name=who(1)), "turn"

    return Item("pick-starter", _("🎲 Pick who starts"), pick)
