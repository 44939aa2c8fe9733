"""The box throws for a die that has rolled under the sofa."""

from dataclasses import replace
from functools import partial

from companion.box.desk import Desk
from companion.box.input.dice import Dice
from companion.box.pages.face import is_big
from companion.box.scene import Item, Scene, scene
from companion.messages import _, forms, joined
from companion.messages.words import pips, who
from companion.screens.model import Face, Layout, Screen
from companion.vocabulary.pad import Side
from hw.events import Throw

THROW_A_DIE = _("🎲 Throw a die")
_MOST_DICE = 6
_WITH_ITS_SUM = forms("{pips} {total}", spoken="{total}")


class LostDie:
    """The page on which the box throws dice.

    A throw is no entry until someone uses it, as it may be only one of the turn's dice.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._count = 1
        self._faces: tuple[int, ...] = ()
        self._throws = 0
        """Shown, so that the same number twice still looks like a new throw."""

    def open(self) -> None:
        self._throw()
        self._desk.pages.show(self._page)

    def _page(self) -> Scene:
        desk = self._desk
        items = [Item("throw", _("throw"), self._throw, Side.A)]
        if self._fits_the_game():
            items.append(Item("use-it", _("use it"), self._use, Side.DOWN))
        if self._count > 1:
            items.append(Item("fewer", _("fewer"), partial(self._set_count, self._count - 1), Side.LEFT))
        if self._count < _MOST_DICE:
            items.append(Item("more-dice", _("more dice"), partial(self._set_count, self._count + 1), Side.RIGHT))
        tag = _("throw {number}").format(number=self._throws)
        screen = Screen(Layout.QUESTION, _("Dice"), tag, orders=self._orders(), names=desk.session.names)
        if desk.session.playing:
            face = Face.PICTURED if is_big(desk) else Face.USUAL
            screen = replace(
                screen, title=who(desk.session.view().state.turn), pictures=desk.session.pictures, face=face
            )
        return scene(screen, items)

    def _orders(self) -> tuple[str, ...]:
        """Return the throw, or once that has been used, the game's orders."""
        desk, faces = self._desk, self._faces
        if not faces:
            return tuple(line.text for line in desk.session.at_table().game.ask(desk.session.view()).orders)
        if desk.session.playing:
            labels = tuple(
                desk.session.at_table().game.name_face(desk.session.view().state, word) for word in self._words
            )
            if labels != self._words:
                return (joined(labels, spoken=", "),)
        return (_WITH_ITS_SUM.format(pips=pips(faces), total=sum(faces)),)

    @property
    def _words(self) -> tuple[str, ...]:
        """The faces as a reader would send them."""
        return tuple(map(str, self._faces))

    def _throw(self) -> None:
        self._faces = tuple(self._desk.services.random.randint(1, 6) for _die in range(self._count))
        self._throws += 1

    def _set_count(self, count: int) -> None:
        self._count = count
        self._throw()

    def _dice_due(self) -> int:
        session = self._desk.session
        if not session.playing or session.at_table().match.is_over:
            return 0
        return session.at_table().game.dice_due(session.view())

    def _fits_the_game(self) -> bool:
        return bool(self._faces and self._dice_due() and Dice(self._desk).fits(self._words))

    def _use(self) -> None:
        """Enter the throw. If that was a whole turn, the page stays for the next player."""
        desk = self._desk
        turn_changes = desk.outbox.turn_changes
        desk.go_to_game()
        Dice(desk).take(Throw(self._words, single=False))
        if desk.outbox.turn_changes != turn_changes and self._dice_due():
            self._faces = ()
            desk.pages.show(self._page)
