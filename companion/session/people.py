"""The people who play: who is offered, and mending their names."""

from companion.errors import CompanionError
from companion.messages import _
from companion.store import Person, Store
from companion.system.config import Settings


class People:
    """A name is matched whatever its case. `Session.catch_up` brings a change to the game on the table."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._people = store.roster
        self._settings = settings

    def listed(self) -> list[Person]:
        """Everyone who has been added or has played, by name, and the hidden ones last."""
        self._meet_those_in_the_settings()
        return sorted(self._people.all(), key=lambda person: (person.hidden, person.name.casefold()))

    def find(self, name: str) -> Person | None:
        self._meet_those_in_the_settings()
        return self._people.find(name)

    def add(self, name: str) -> Person:
        """They are offered for the next game. Someone who is known already stays one person."""
        return self._people.add(name)

    def withdraw(self, name: str) -> None:
        """Stop offering someone for new games. Someone who has no games is removed altogether."""
        self._check_not_in_the_settings(name)
        self._people.withdraw(name)

    def remove(self, name: str) -> None:
        """Forget someone who has no games. This can't be undone."""
        self._check_not_in_the_settings(name)
        self._people.remove(name)

    def removable(self) -> set[str]:
        """Return the ids of those whom `remove` would take."""
        try:
            staying = self._people.with_games() | {person.id for person in self._meet_those_in_the_settings()}
        except CompanionError:
            # Until the old games have been gone through, it isn't known who is in them.
            return set()
        return {person.id for person in self._people.all()} - staying

    def merges_with(self, old: str, new: str) -> Person | None:
        """Whom this rename would make them one person with. That can't be undone, so it is worth a question.

        A merge that would be refused is refused here already.
        """
        person, other = self.find(old), self.find(new)
        if not person or not other or person == other:
            return None
        self._people.check_merge(person, other)
        return other

    def rename(self, old: str, new: str) -> Person:
        """In every game. Onto someone else's name it merges the two, unless they shared a game."""
        self._meet_those_in_the_settings()
        person = self._people.rename(old, new)
        # A game's character who gets a name of their own is a real person from now on.
        return person if person.hidden else self._people.add(person.name)

    def hide(self, name: str, hidden: bool = True) -> Person:
        """They are no longer offered. Their games stay."""
        self._meet_those_in_the_settings()
        return self._people.hide(name, hidden)

    def set_picture(self, name: str, picture: str) -> Person:
        """One of `companion.messages.pictures.ALL_PICTURES`."""
        self._meet_those_in_the_settings()
        return self._people.set_picture(name, picture)

    def _meet_those_in_the_settings(self) -> list[Person]:
        return [self._people.seat(self._people.now_called(name)) for name in self._settings.players]

    def _check_not_in_the_settings(self, name: str) -> None:
        if (person := self.find(name)) and person in self._meet_those_in_the_settings():
            refusal = _("{name} is in the settings file, and would come back. Hide them, or take them out there.")
            raise CompanionError(refusal.format(name=person.name))
