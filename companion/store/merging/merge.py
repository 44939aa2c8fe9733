"""The merge itself. Everything in the other store ends up here, or is named in the report."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from companion.games import TRACKER
from companion.messages import _
from companion.store import named
from companion.store.durable import index, tags
from companion.store.durable.disk import Disk
from companion.store.durable.packed import Head, PackedGame
from companion.store.durable.values import BOX, OF_THIS_BOX, PERSON, PREF, TIME_LEFT, Key
from companion.store.history import title_of
from companion.store.merging.games import merged, our_version
from companion.store.merging.people import TheirPeople
from companion.store.merging.report import Restored
from companion.store.migrate.values import changes_to
from companion.store.roster import Roster
from companion.textfile import folded

_PARTED = _('Game {id} went two ways, and both are kept. The other is under "Bring back undone play" in its menu.')
_TRACK, _SHEET = _("the track {name}"), _("the sheet {name}")


class Source(Protocol):
    """Another store's contents."""

    table: int
    """The id that it has for the game on its table, or 0."""
    last_id: int
    values: dict[Key, Any]

    def games(self) -> Iterator[PackedGame]: ...


def never_had(disk: Disk, roster: Roster, source: Source) -> str:
    """Name the first thing in the source that this store has never had, or return nothing if it has had it all."""
    strangers = _strangers(roster, source)
    for theirs in source.games():
        head = our_version(disk, theirs.head, strangers)
        ours = disk.game(head.id) if head and not head.erased else None
        if not head or (ours and merged(ours, theirs, roster).has_new_moves):
            return _described(theirs.head)
    for (kind, key), value in _up_to_date(source.values).items():
        if kind == PERSON and not value["merged"] and key in strangers:
            return str(value["name"])
        if named.is_named(kind) and not (_our_copy(disk, kind, value) or named.has_had(disk.values, kind, key, value)):
            return _in_words(kind, value)
    return ""


class Merge:
    """The merge of a source into this store.

    Making it again changes nothing, so one that was stopped can be begun again.
    """

    def __init__(self, disk: Disk, roster: Roster, source: Source, *, with_erased: bool = False) -> None:
        self.report = Restored()
        self._disk, self._roster, self._source, self._with_erased = disk, roster, source, with_erased
        self._values = _up_to_date(source.values)
        self._theirs = TheirPeople(roster, {key: each for (kind, key), each in self._values.items() if kind == PERSON})

    def steps(self) -> Iterator[None]:
        """Merge, and yield whenever it can be put down. The caller flushes, and fills a database that is new."""
        disk, source, table = self._disk, self._source, 0
        known = {person.id for person in self._roster.all()}
        # Once their people have been taken in, it can't be told who was a stranger.
        strangers = _strangers(self._roster, source)
        self._theirs.take_in(with_removed=self._with_erased)
        self._add_values()
        for game in source.games():
            while True:
                yield
                ours = our_version(disk, game.head, strangers)
                # Looking may have found damage, and then the answer counts only once that has been mended.
                if not disk.unfilled:
                    break
            number = self._merge_game(game, ours)
            if game.head.id == source.table:
                table = number
        if source.last_id > disk.last_id:
            disk.values.put(BOX, "last-game", source.last_id)
        if table and disk.values.get(BOX, "table") is None:
            disk.values.put(BOX, "table", table)
            disk.hold(table)
        self.report.people = sum(person.id not in known for person in self._roster.all())
        self.report.notes += map(str, self._theirs.differences())
        self.report.erased += self._theirs.left_out()

    def _merge_game(self, theirs: PackedGame, head: Head | None) -> int:
        """Add one of their games or extend ours, and return its id here, or 0 if it is left out."""
        if head and not head.erased and (ours := self._disk.game(head.id)):
            self._extend(self._in_their_championship(ours, theirs.head), theirs)
            return head.id
        if head and not self._with_erased:
            self.report.erased.append(str(_described(theirs.head)))
            return 0
        return self._add(self._theirs.seated_in(theirs), head)

    def _add(self, game: PackedGame, erased: Head | None) -> int:
        """Add a game in its old place, or under its own id if that is still to be given out, or as the newest."""
        disk, head = self._disk, game.head
        number = erased.id if erased else max(head.id, disk.last_id + 1)
        if before := index.newest(disk, tags.championship(head.championship)):
            series = before.series
        else:
            is_free = number == head.id >= head.series and not index.newest(disk, tags.series(head.series))
            series = head.series if is_free else number
        best_of = head.best_of or (before.best_of if before and number != head.id else 0)
        revision = max(head.revision, erased.revision if erased else 0)
        disk.add(
            PackedGame(head._replace(revision=revision), game.chunks).changed(id=number, series=series, best_of=best_of)
        )
        self._take_over(head)
        self.report.games += 1
        return number

    def _in_their_championship(self, ours: PackedGame, theirs: Head) -> PackedGame:
        """Let our game begin a new championship if theirs has, and ours is still the last game of the old one."""
        head = ours.head
        has_begun_one = theirs.championship != head.championship and theirs.series == theirs.id
        if not has_begun_one or head.series == head.id or index.newest(self._disk, tags.series(head.series)) != head:
            return ours
        ours = ours.changed(series=head.id, championship=theirs.championship, best_of=theirs.best_of)
        self._disk.save(ours)
        # It may be on the table, whose standing must then be read again.
        self._disk.values.changes += 1
        return ours

    def _extend(self, ours: PackedGame, theirs: PackedGame) -> None:
        """Add the moves of their version of a game to ours."""
        if (ours.head.digest, ours.head.cursor) == (theirs.head.digest, theirs.head.cursor):
            return
        theirs = self._theirs.seated_in(theirs, ours.head.people[: len(ours.head.players)])
        result = merged(ours, theirs, self._roster)
        if result.game:
            self._disk.save_from_elsewhere(result.game)
            self.report.extended += 1
        if result.follows_theirs:
            self._take_over(theirs.head)
        if result.has_parted:
            self.report.notes.append(str(_PARTED.format(id=ours.head.id)))

    def _take_over(self, theirs: Head) -> None:
        """Take over the timers that go with their line of play, and have it scored if it is not yet."""
        self._disk.values.put(TIME_LEFT, theirs.uid, self._values.get((TIME_LEFT, theirs.uid)))
        if not theirs.scored:
            self._disk.needs_checking = True

    def _add_values(self) -> None:
        """Add their tracks and sheets, and the preferences that this store lacks."""
        ours, values = self._disk.values, self._values
        names = {key: self._add_named(*key, value) for key, value in values.items() if named.is_named(key[0])}
        for (kind, name), value in values.items():
            if kind in (PERSON, TIME_LEFT) or named.is_named(kind):
                continue
            name, value = _following_names(kind, name, value, names)
            is_wanted = name and value is not None and (self._with_erased or not ours.was_forgotten(kind, name))
            if is_wanted and ours.get(kind, name) is None:
                ours.put(kind, name, value)
                self.report.values += 1
        ours.changes += 1

    def _add_named(self, kind: str, key: str, value: Any) -> str:
        """Add a track or a sheet. Return its name here, or nothing if it is left out."""
        values, report = self._disk.values, self.report
        if not (name := named.name_of(kind, value)):
            return ""
        if ours := _our_copy(self._disk, kind, value):
            return ours
        if named.has_had(values, kind, key, value) and not self._with_erased:
            report.erased.append(str(_in_words(kind, value)))
            return ""
        if values.get(kind, key) is not None:
            taken, value = _in_words(kind, value), named.under_a_free_name(values, kind, value)
            name = named.name_of(kind, value)
            note = _("The box has another of that name, so {thing} is called {name} here.")
            report.notes.append(str(note.format(thing=taken, name=name)))
        values.put(kind, folded(name), value)
        if kind == named.SHEET:
            report.sheets += 1
        else:
            report.tracks += 1
        return name


def _strangers(roster: Roster, source: Source) -> set[str]:
    """Return the ids of the source's people whom this store has never had."""
    return {key for kind, key in source.values if kind == PERSON and not roster.has_had(key)}


def _up_to_date(values: Mapping[Key, Any]) -> dict[Key, Any]:
    """Return the values that can be merged, in today's form."""
    values = {**values, **changes_to(values)}
    return {key: value for key, value in values.items() if value is not None and key[0] not in OF_THIS_BOX}


def _our_copy(disk: Disk, kind: str, value: Any) -> str:
    """Return the name under which this store has a track or a sheet, or nothing."""
    name, mark = named.name_of(kind, value), named.mark_of(kind, value)
    if disk.values.get(kind, folded(name)) == value:
        return name
    # Only a name that is taken here, or that was numbered there, can have become another.
    copies = (each for each in disk.values.all_of(kind).values() if named.is_numbered_twin(kind, value, each))
    return next((named.name_of(kind, each) for each in copies if named.mark_of(kind, each) == mark), "")


def _following_names(kind: str, name: str, value: Any, names: Mapping[Key, str]) -> tuple[str, Any]:
    """Point a preference at the track or sheet that it was about. Its name or value is empty if that is left out."""
    before, is_of_a_sheet, title = name.partition(f"{TRACKER}:")
    if is_of_a_sheet and (named.SHEET, title) in names:
        ours = names[named.SHEET, title]
        return (f"{before}{TRACKER}:{folded(ours)}" if ours else ""), value
    if kind == PREF and name.startswith(named.TRACK) and (name, folded(str(value))) in names:
        return name, names[name, folded(str(value))] or None
    return name, value


def _in_words(kind: str, value: Any) -> str:
    return (_SHEET if kind == named.SHEET else _TRACK).format(name=named.name_of(kind, value))


def _described(head: Head) -> str:
    words = _("game {id} ({title}, {players}, {started})")
    title = title_of(head.game, head.title)
    return words.format(id=head.id, title=title, players=" & ".join(head.players), started=head.started)
