"""Another store's people: who they are here, and under which names."""

from collections.abc import Iterator, Mapping

from companion.errors import CompanionError
from companion.messages import _
from companion.store.durable.lines import short_hash
from companion.store.durable.packed import PackedGame
from companion.store.person import Facts, name_mark, new_person
from companion.store.results import action_with_latecomers
from companion.store.roster import Roster

CALLED_HERE = _("{theirs} is called {ours} here.")


class TheirPeople:
    """The people of another store, while it is merged into this one."""

    def __init__(self, roster: Roster, theirs: Mapping[str, Facts]) -> None:
        self._roster = roster
        self._theirs = dict(sorted(theirs.items(), key=lambda each: each[1]["place"]))
        self._notes: list[str] = []
        self._refusals: dict[str, str] = {}
        """By id, why someone who was merged there stays a person of their own here."""

    def take_in(self, *, with_removed: bool) -> None:
        """Add those who are new, and follow their renames and merges."""
        roster = self._roster
        # Before, to free the names that new people have, and after, for those who were merged into a new person.
        self._follow_changes()
        for key in self._theirs:
            if with_removed or not (roster.was_removed(key) or roster.was_removed(self._after_merges(key))):
                self._add(key)
        self._follow_changes()

    def seated_in(self, game: PackedGame, ours: tuple[str, ...] = ()) -> PackedGame:
        """Return their game with a person of ours in each seat, and nobody in two.

        `ours` are the ids that our version of the game has for its first seats. Someone who was removed here comes
        back for the game. If two of its players have been merged here, the second is kept apart as a new person.
        """
        head, roster = game.head, self._roster
        for key, name in zip(head.people, head.players, strict=False):
            self._theirs.setdefault(key, new_person(name, len(self._theirs), added=False))
        ids = dict(zip(head.people, ours, strict=False))
        others = [key for key in dict.fromkeys((*head.people, *head.joined)) if key not in ids]
        for key in others:
            self._add(key)
        taken = set(map(roster.by_id, ours))
        # Whoever has kept their own id in a merge here keeps their seat too.
        for key in sorted(others, key=lambda key: bool(roster.facts().get(key, {}).get("merged"))):
            ids[key] = key
            while roster.by_id(ids[key]) in taken and key in head.people and key in self._theirs:
                ids[key] = self._stand_in(key, ids[key])
            taken.add(roster.by_id(ids[key]))
        if any(ids[key] != key for key in head.joined):
            actions = [action_with_latecomers(each, lambda key: ids.get(key, key)) for each in game.actions()]
            game = game.with_actions(actions, range(1, len(actions) + 1))
        seats = {name: tuple(ids[key] for key in getattr(head, name)) for name in ("people", "joined")}
        return game._replace(head=game.head._replace(**seats))  # type: ignore[arg-type]

    def left_out(self) -> list[str]:
        """Return the names of those who stay removed."""
        people = ((key, facts["name"]) for key, facts in self._theirs.items() if not facts["merged"])
        return [name for key, name in people if not self._roster.by_id(key)]

    def differences(self) -> Iterator[str]:
        """Say who goes by another name here, and who is one person there and two here."""
        for key, facts in self._theirs.items():
            if (ours := self._roster.by_id(key)) and not facts["merged"] and ours.name != facts["name"]:
                yield CALLED_HERE.format(theirs=facts["name"], ours=ours.name)
        yield from self._refusals.values()
        yield from self._notes

    def _after_merges(self, key: str) -> str:
        """Return the id of whoever this one is in the other store, after its merges."""
        for _step in self._theirs:
            if not (merged := self._theirs.get(key, {}).get("merged")):
                break
            key = merged
        return key

    def _add(self, key: str) -> None:
        """Add one of them if they are new. A stranger with a known name is that person."""
        roster = self._roster
        if key in roster.facts() or key not in self._theirs:
            return
        facts: Facts = self._theirs[key] | {"place": roster.next_place()}
        if (survivor := self._after_merges(key)) != key and not self._theirs.get(survivor, facts)["merged"]:
            self._add(survivor)
            facts["merged"] = survivor
        elif namesake := roster.find(facts["name"]):
            # If they know our namesake as someone else, the two may have shared a game.
            if any(roster.by_id(other) == namesake and self._after_merges(other) != key for other in self._theirs):
                facts |= {"name": roster.free_name(facts["name"]), "merged": ""}
            else:
                facts["merged"] = namesake.id
        else:
            facts["merged"] = ""
        roster.keep(key, facts)

    def _stand_in(self, key: str, taken_id: str) -> str:
        """Return the id of a stand-in for someone whose own id is taken. It is the same at every restore."""
        roster, stand_in = self._roster, short_hash([taken_id, "apart"])
        if stand_in not in roster.facts():
            facts: Facts = {"name": roster.free_name(self._theirs[key]["name"]), "place": roster.next_place()}
            roster.keep(stand_in, self._theirs[key] | facts | {"merged": "", "former": []})
            note = _("{theirs} shared a game with someone they were merged with here, and is {ours} in it.")
            self._notes.append(note.format(theirs=self._theirs[key]["name"], ours=facts["name"]))
        return stand_in

    def _follow_changes(self) -> None:
        """Follow their renames and merges until no more can be followed. Each may free a name for another."""
        has_changed = True
        while has_changed:
            renamed = [self._follow_rename(key, facts) for key, facts in self._theirs.items() if not facts["merged"]]
            merged = [self._follow_merge(key) for key, facts in self._theirs.items() if facts["merged"]]
            has_changed = any(renamed) or any(merged)

    def _follow_rename(self, key: str, facts: Facts) -> bool:
        """Take over their name for someone, if it has replaced ours and is free. Tell whether it did."""
        roster = self._roster
        if not (person := roster.by_id(key)) or person.name == facts["name"]:
            return False
        has_replaced_ours = name_mark(person.name) in facts["former"]
        was_ours = name_mark(facts["name"]) in roster.facts()[person.id]["former"]
        if not has_replaced_ours or was_ours or roster.find(facts["name"]) not in (None, person):
            return False
        return roster.rename(person.name, facts["name"]) != person

    def _follow_merge(self, key: str) -> bool:
        """Merge two people here who are one there, or note why not. Tell whether it did."""
        person, survivor = self._roster.by_id(key), self._roster.by_id(self._after_merges(key))
        if not person or not survivor or person == survivor:
            return False
        try:
            self._roster.rename(person.name, survivor.name)
        except CompanionError as refusal:
            self._refusals[key] = str(refusal)
        return self._roster.by_id(key) == self._roster.by_id(survivor.id)
