"""The database and the copies as one store, on a disk that may be full, read-only or damaged.

A read looks at both and takes the newest that is sound. A database that is wrong in any way is replaced by an empty
one, which `upkeep` then fills from the newest game down. A database of version 1 is migrated in the same way.
"""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from companion.store.durable.copies import FOLDER, NOWHERE, Copies
from companion.store.durable.damage import Damage
from companion.store.durable.database import FAULTS, FILE_NAME, Database, StoreError
from companion.store.durable.files import Files
from companion.store.durable.folder import daemon_running, is_held_here, only_daemon
from companion.store.durable.lines import Damaged
from companion.store.durable.opening import Readable, error_code
from companion.store.durable.packed import LARGEST_NUMBER, Head, PackedGame, pieced_together
from companion.store.durable.values import BOX, STORE, Values, ValueStore

T = TypeVar("T")
log = logging.getLogger(__name__)

_HAS_TRACES = "has traces"


class Disk:
    """The games and values of a data folder, with the changes that wait to be saved."""

    def __init__(self, folder: Path, *, repairs: bool) -> None:
        self.folder = folder
        self.repairs = repairs
        self.values = ValueStore()
        self.waiting: dict[int, PackedGame] = {}
        """The games that the next flush saves."""
        self.fault: str | None = None
        self.rescues = 0
        self.games_merged = 0
        """Rises when a restore or an import adds moves to a game."""
        self.damage: Damage | None = None
        """What has been found, and not yet told."""
        self.needs_checking = True
        """Whether `upkeep` should go through every game, from the beginning."""
        self.files = Files(folder / FILE_NAME, self._found_old_damage)
        self.copies = Copies(folder / FOLDER)
        self._highest_found = 0
        self._held = 0
        self._held_as_saved: PackedGame | None = None
        self._closed = False
        self._open()

    def close(self) -> None:
        self.files.close()
        self._closed = True

    def refresh(self) -> None:
        """Catch up with what other programs have done to the files."""
        if self._closed:
            raise StoreError(f"{self.files.path} is closed")
        self.ask(lambda database: self.files.check_still_there())
        if self.ask(Database.changed_by_others):
            self._read_values()

    # Reading

    @property
    def last_id(self) -> int:
        """The highest id that a game has had."""
        return max(int(self.values.get(BOX, "last-game", 0)), self._highest_found)

    @property
    def unfilled(self) -> int:
        """The id up to which games may be missing from the database, and so from its tags. It is 0 if none are."""
        return int(self.values.get(STORE, "unfilled", 0)) if self.files.is_fit else self.last_id

    def ask(self, question: Callable[[Database], T]) -> T | None:
        """Put a question to the database, and return None if it can't answer. A fault counts as damage."""
        try:
            return question(database) if (database := self.files.current) else None
        except FAULTS as error:
            if error_code(error) == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self.files.path} cannot be read: {error}") from error
            self.found_damage(error)
            return None

    def head(self, number: int) -> Head | None:
        """Return the newest sound head of a game. An erased game has one too."""
        if known := self._in_memory(number):
            return known.head
        if not 0 < number < LARGEST_NUMBER:
            return None
        # The copy is written last, so read first it can't be ahead of a sound database, whoever is writing.
        copied = self.copies.head(number)
        stored = self.ask(lambda database: database.head(number))
        if number > self.unfilled:
            if not copied or (stored and stored.revision >= copied.revision):
                return stored
            self.found_damage(Damaged(f"game {number} is missing or out of date"))
        heads = (stored, copied, *_answers(self.files.older(), lambda older: older.head(number)))
        return max(filter(None, heads), key=lambda head: head.revision, default=None)

    def game(self, number: int) -> PackedGame | None:
        """Return the newest whole version of a game, or else as much of it as can be pieced together."""
        if known := self._in_memory(number):
            return known
        if not (head := self.head(number)):
            return None
        broken = []
        for version in filter(None, self._versions(number)):
            if version.head.revision >= head.revision and version.is_whole():
                return version
            broken.append(version.chunks)
        game = pieced_together(head, broken)
        if self.repairs:
            self.copies.set_aside(number)
            self.save(game)
            self.report(Damage(moves=max(0, head.actions - game.head.actions)))
        return game

    def hold(self, number: int) -> PackedGame | None:
        """Return the game that is being played, and keep it in memory, so that it outlives the loss of every file."""
        game = self.game(number)
        if number != self._held:
            self._held, self._held_as_saved = number, None if number in self.waiting else game
        return game

    # Damage

    def found_damage(self, error: Exception) -> None:
        """Stop trusting the database. The next flush of a store that `repairs` replaces it."""
        if self.files.is_fit:
            self._tell_of(error)
            self.files.is_fit = False
            self._gather_for_a_new_database()

    def report(self, damage: Damage) -> None:
        """Add to the damage that the screen has yet to tell of."""
        if not self.damage:
            self.rescues += 1
        self.damage = damage.plus(self.damage)

    # Writing

    def add(self, game: PackedGame) -> None:
        """Save a game that is new to the store, and count it."""
        self.save(game)
        self.values.put(BOX, "last-game", max(game.head.id, self.last_id))
        self.count_games(1)

    def count_games(self, more: int) -> None:
        """Add to the count of games, which tells how many are gone should both versions of some be lost."""
        self.values.put(STORE, "games", self.values.get(STORE, "games", 0) + more)

    def save(self, game: PackedGame) -> None:
        """Have the next flush write a game."""
        self.waiting[game.head.id] = game

    def save_from_elsewhere(self, game: PackedGame) -> None:
        """Save a game that may be on the table, and that has been changed by something other than play."""
        self.save(game)
        self.games_merged += 1

    def wipe_traces(self) -> None:
        """See to it that what has just been erased is gone from the log, and from the files that were set aside."""
        self.values.put(STORE, _HAS_TRACES, True)

    def flush(self) -> None:
        """Make all that waits durable, in one transaction, or say in `fault` why not."""
        try:
            self.refresh()
            if self.waiting or self.values.waiting or (self.repairs and not self.files.is_fit):
                self._note_as_saved(self._commit())
                self.fault = None
            if self.values.get(STORE, _HAS_TRACES) and self._may_wipe() and self.files.wipe():
                self.copies.remove_partial_files()
                self.values.put(STORE, _HAS_TRACES, False)
                self._note_as_saved(self._commit())
        except (*FAULTS, StoreError) as error:
            self.fault = getattr(error, "strerror", None) or str(error)

    def _may_wipe(self) -> bool:
        # Until a new database is filled, the old files may hold the only version of a game. And a running box would
        # take it for damage if another program made its file smaller, so a command leaves the work to it.
        return not self.unfilled and (self.repairs or not daemon_running(self.folder))

    def _commit(self) -> Values:
        if self.files.is_fit:
            if not self.values.waiting and set(self.waiting) != {self.values.get(BOX, "table")}:
                # A start compares only the values and the game on the table, so a lost commit must show in those.
                self.values.put(STORE, "commits", self.values.get(STORE, "commits", 0) + 1)
            try:
                values = self.values.to_save()
                self.files.write(self.waiting.values(), values, self._held_as_saved, patient=not self.fault)
                return values
            except FAULTS as error:
                if not self.files.is_at_fault(error):
                    raise
                self.found_damage(error)
        return self._commit_to_a_new_database()

    def _commit_to_a_new_database(self) -> Values:
        if self.rescues and not self.repairs:
            raise OSError(0, "the database is damaged, and starting the box will repair it")
        if self.repairs:
            self.folder.mkdir(parents=True, exist_ok=True)
        self.values.put(BOX, "last-game", self.last_id)
        missing = (number for number in range(self.last_id, 0, -1) if number not in self.waiting)
        self.values.put(STORE, "unfilled", next(missing, 0))
        values = self.values.saved | self.values.to_save()
        # A box of the first release may still be running on the folder.
        needs_lock = self.files.is_version_1 and not is_held_here(self.folder)
        with only_daemon(self.folder) if needs_lock else nullcontext():
            self.files.renew(self.waiting.values(), values)
        self.copies, self.needs_checking = Copies(self.folder / FOLDER), True
        return values

    def _note_as_saved(self, values: Values) -> None:
        games, before = self.waiting, self._held_as_saved
        self.values.note_as_saved(values)
        self.waiting, self._held_as_saved = {}, games.get(self._held, before)
        copies_are_gone = not self.copies.has_values()
        for game in games.values():
            self.copies.write_game(game, before)
        if values or copies_are_gone:
            self.copies.write_values(self.values.saved)
        if copies_are_gone and self.copies.has_values():
            # The folder of copies can be written again, so the games' copies are worth making too.
            self.needs_checking = True

    def _open(self) -> None:
        path = self.files.path
        try:
            if path.exists() and not os.access(path, os.R_OK):
                raise PermissionError
            if path.exists() or self.copies.has_values():
                self.files.open()
        except PermissionError as error:
            raise StoreError(f"{path} may not be read by this user: `companion doctor` has the cure") from error
        except FAULTS as error:
            self._tell_of(error)
        if self.files.is_version_1:
            # Any copies are from before someone went back to the first release, and their ids mean other games.
            self.copies = Copies(NOWHERE)
        if not self.files.is_fit:
            self._gather_for_a_new_database()
        self.ask(Database.check_version)
        self.refresh()
        self.head(self.values.get(BOX, "table", 0))

    def _read_values(self) -> None:
        copied = self.copies.values()
        stored = self.ask(Database.values) or {}
        self.values.take_newest(stored, copied)
        if self.values.saved != stored:
            self.found_damage(Damaged("a value is missing, damaged or out of date"))
        elif self.values.saved != copied and self.repairs:
            self.copies.write_values(self.values.saved)

    def _gather_for_a_new_database(self) -> None:
        """Read the values and the last id from every file that still gives them."""
        copied = self.copies.values()
        # Version 1 reads all its games to find its people, so it is asked only when there is no copy.
        databases = self.files.unfit if copied or self.values.saved else self.files.older()
        self.values.take_newest(*_answers(databases, lambda database: database.values()), copied)
        last_ids = _answers(databases, lambda database: database.last_id())
        self._highest_found = max([self.copies.last_id(), *last_ids])
        if self._held_as_saved:
            self.waiting.setdefault(self._held, self._held_as_saved)

    def _found_old_damage(self, error: Exception) -> None:
        """Report damage in a database of version 1. It is told once, however many rows it has cost."""
        if not self.rescues:
            self._tell_of(error)

    def _tell_of(self, error: Exception) -> None:
        log.warning("%s is damaged (%r): using the copies, and what can still be read", self.files.path, str(error))
        self.report(Damage())

    def _in_memory(self, number: int) -> PackedGame | None:
        return self.waiting.get(number) or (self._held_as_saved if number == self._held else None)

    def _versions(self, number: int) -> Iterator[PackedGame | None]:
        """Yield the game as each file has it. If the caller goes on past the database's, that one was damaged."""
        yield self.ask(lambda database: database.game(number))
        if number > self.unfilled:
            self.found_damage(Damaged(f"game {number} is not whole"))
        yield self.copies.game(number)
        yield from _answers(self.files.older(), lambda older: older.game(number))


def _answers(databases: Iterable[Readable], question: Callable[[Readable], T]) -> Iterator[T]:
    """Yield the answer of each database that can still give one."""
    for database in databases:
        with suppress(*FAULTS):
            yield question(database)
