"""The people who play. A game holds their ids, so a rename changes one value and reaches every game."""

import os
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any

from companion.errors import CompanionError
from companion.messages import _
from companion.messages.pictures import ALL_PICTURES
from companion.store.durable import index, tags
from companion.store.durable.disk import Disk
from companion.store.durable.values import PERSON
from companion.store.person import Facts, Person, name_mark, new_person
from companion.textfile import folded
from companion.vocabulary.names import LONGEST_NAME, clean_name


def new_id() -> str:
    """Return a random id, for a person, a game or a championship."""
    return os.urandom(8).hex()


class _Index:
    """Everyone's facts, and look-ups whose time does not grow with the number of people."""

    def __init__(self, people: Mapping[str, Facts]) -> None:
        self.facts: dict[str, Facts] = {}
        self.next_place = 0
        # Ids are only ever added to these two, so a look-up by name checks that it is still the person's.
        self._by_name: dict[str, set[str]] = {}
        self._by_former_name: dict[str, set[str]] = {}
        for key in sorted(people, key=lambda key: people[key]["place"]):
            self.put(key, people[key])

    def put(self, key: str, facts: Facts) -> None:
        self.facts[key] = facts
        self.next_place = max(self.next_place, facts["place"] + 1)
        self._by_name.setdefault(folded(facts["name"]), set()).add(key)
        for mark in facts["former"]:
            self._by_former_name.setdefault(mark, set()).add(key)

    def called(self, name: str) -> list[str]:
        """Return the ids of those who have a name. Two programs that add it at once can make more than one."""
        wanted = folded(name)
        people = ((key, self.facts[key]) for key in self._by_name.get(wanted, ()))
        return [key for key, facts in people if not facts["merged"] and folded(facts["name"]) == wanted]

    def once_called(self, name: str) -> list[str]:
        """Return the ids of those who had a name before a rename or a merge."""
        return list(self._by_former_name.get(name_mark(name), ()))

    def newest(self, keys: Sequence[str]) -> str:
        return max(keys, key=lambda key: (self.facts[key]["place"], key))


class Roster:
    """Everyone who plays. Names that differ only in case are one person, and changes wait for the store's `flush`."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._read_at = -1
        self._last_index = _Index({})

    def all(self) -> list[Person]:
        """Return everyone in the order in which they came, with the hidden ones."""
        self._disk.refresh()
        return [self._person(key) for key, facts in self.facts().items() if not facts["merged"]]

    def find(self, name: str, *, formerly: bool = False) -> Person | None:
        """Return whoever has a name. With `formerly`, a name that nobody has now finds whoever had it before."""
        self._disk.refresh()
        people = self._index()
        found = people.called(name)
        if formerly and not found:
            found = people.once_called(name)
        return self.by_id(people.newest(found)) if found else None

    def has_gone_by(self, key: str, name: str) -> bool:
        """Tell whether the person with this id has the name, or once had it."""
        people, person = self._index(), self.by_id(key)
        return person is not None and person in map(self.by_id, people.called(name) + people.once_called(name))

    def by_id(self, key: str) -> Person | None:
        """Return the person with an id. After a merge, both ids find the one person."""
        known = self.facts()
        # The steps are counted, because two programs that merge at once could leave a circle.
        for _step in known:
            if key not in known or not known[key]["merged"]:
                break
            key = known[key]["merged"]
        return self._person(key) if key in known else None

    def pictures(self, names: Sequence[str]) -> list[str]:
        """Return the picture for each name, or "" for a stranger. Every frame asks, so it does not look at the disk."""
        people = self._index()
        return [people.facts[people.newest(found)]["picture"] if found else "" for found in map(people.called, names)]

    def add(self, name: str) -> Person:
        """Add someone, and offer them for new games.

        Someone who is known keeps their spelling, and is no longer hidden.
        """
        return self._change(self.seat(clean_name(name)), added=True, hidden=False)

    def withdraw(self, name: str) -> None:
        """Stop offering someone for new games. Someone who has no games is removed altogether."""
        person = self._named(name)
        if person.id in self.with_games():
            self._change(person, added=False)
        else:
            self.remove(name)

    def remove(self, name: str) -> None:
        """Forget someone who has no games, with all who were merged into them."""
        person = self._named(name)
        if person.id in self.with_games():
            refusal = _("{name} is in a saved game, and so can't be removed. Hide them, or erase their games first.")
            raise CompanionError(refusal.format(name=person.name))
        for key in [key for key in self.facts() if self.by_id(key) == person]:
            self._disk.values.put(PERSON, key, None)
        self._disk.values.changes += 1
        self._disk.wipe_traces()

    def was_removed(self, key: str) -> bool:
        """Tell whether the person with this id was here, and has been removed."""
        return self._disk.values.was_forgotten(PERSON, key)

    def has_had(self, key: str) -> bool:
        """Tell whether the person with this id is here, or ever was."""
        return key in self.facts() or self.was_removed(key)

    def with_games(self) -> set[str]:
        """Return the ids of everyone who is in a saved game, if only on a line of play that was undone."""
        return {person for company in self._companies() for person in company}

    def now_called(self, name: str) -> str:
        """Return the present name of whoever has or had a name. An unknown name stays as it is."""
        return person.name if (person := self.find(name, formerly=True)) else name

    def seat(self, name: str) -> Person:
        """Return whoever plays under this name, and add them if they are new."""
        if person := self.find(name):
            return person
        return self.keep(new_id(), new_person(name, self.next_place(), added=False))

    def rename(self, old: str, new: str) -> Person:
        """Rename someone. A rename onto someone else's name merges the two, unless they shared a game."""
        person, name = self._named(old), clean_name(new)
        former = sorted({*self.facts()[person.id]["former"], name_mark(person.name)})
        other = self.find(name)
        if not other or other.id == person.id:
            return self._change(person, name=name, former=former)
        self.check_merge(person, other)
        self._change(person, merged=other.id, former=former)
        return self._change(other, added=person.added or other.added, hidden=person.hidden and other.hidden)

    def check_merge(self, person: Person, other: Person) -> None:
        """Raise CompanionError if the two have shared a game, and so can't be one person."""
        if any({person.id, other.id} <= company for company in self._companies()):
            refusal = _("{old} and {new} have played in the same game, so they can't be one person.")
            raise CompanionError(refusal.format(old=person.name, new=other.name))

    def hide(self, name: str, hidden: bool = True) -> Person:
        """Hide someone from set-up, or show them again. Their games stay."""
        return self._change(self._named(name), hidden=hidden)

    def set_picture(self, name: str, picture: str) -> Person:
        if picture not in ALL_PICTURES:
            raise CompanionError(_("There is no such picture."))
        return self._change(self._named(name), picture=picture)

    def free_name(self, name: str) -> str:
        """Return the name, with a number after it if someone has it already."""
        numbered = (f"{name[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if not self.find(each))

    def next_place(self) -> int:
        """Return the place of the next new person, in the order in which people came."""
        return self._index().next_place

    def _companies(self) -> list[set[str]]:
        """Return the ids of each group that has played together, as they are after all merges."""
        companies = index.tally(self._disk, tags.COMPANY)
        if not index.is_complete(self._disk):
            raise CompanionError(_("The box is still going through the old games. Try again in a few minutes."))
        ids = {key: person.id for key in self.facts() if (person := self.by_id(key))}
        return [{ids.get(key, key) for key in company.split()} for company in companies]

    def _named(self, name: str) -> Person:
        if person := self.find(name):
            return person
        raise CompanionError(_("Nobody is called {name}.").format(name=clean_name(name)))

    def _change(self, person: Person, **changes: Any) -> Person:
        facts = self.facts()[person.id]
        return person if facts | changes == facts else self.keep(person.id, facts | changes)

    def keep(self, key: str, facts: Facts) -> Person:
        """Store someone's facts as they are. It is for this package only."""
        self._disk.values.put(PERSON, key, facts)
        self._index().put(key, facts)
        self._disk.values.changes += 1
        self._read_at = self._disk.values.changes
        return self._person(key)

    def _person(self, key: str) -> Person:
        facts = self._last_index.facts[key]
        return Person(key, facts["name"], facts["picture"], facts["hidden"], facts["added"])

    def facts(self) -> dict[str, Facts]:
        """Return everyone as they are stored, by id, with those who were merged. It is for this package only."""
        return self._index().facts

    def _index(self) -> _Index:
        values = self._disk.values
        if self._read_at != values.changes:
            self._last_index, self._read_at = _Index(values.all_of(PERSON)), values.changes
        return self._last_index
