"""Games, people, and what the menu remembers.

Changes gather in memory until `flush` makes them durable, and reading sees them at once. So the box works
the same while the disk refuses, and everything is saved when it can be.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Self

from companion.errors import CompanionError
from companion.messages import _
from companion.referee.match import Action, AnyMatch, entries_at
from companion.store import named
from companion.store.clock import Clock
from companion.store.durable import index, tags
from companion.store.durable.damage import Damage
from companion.store.durable.database import StoreError
from companion.store.durable.disk import Disk
from companion.store.durable.packed import Head, PackedGame
from companion.store.durable.values import BOX, HAD, TIME_LEFT
from companion.store.history import History
from companion.store.imported import Imported
from companion.store.merging.games import merged
from companion.store.migrate.values import changes_to
from companion.store.results import action_with_latecomers, fingerprint, latecomers, result_of
from companion.store.roster import Roster, new_id
from companion.store.saved import SavedGame
from companion.store.upkeep import Upkeep
from companion.vocabulary.header import Header

BEST_OF = (3, 5, 7)
_SAME_DATE_SECONDS = 60


class Store:
    """For one thread. Only whoever holds the folder's lock `repairs` it, or changes its games."""

    def __init__(
        self, folder: Path, *, writes: bool = False, repairs: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.disk = Disk(folder, repairs=repairs)
        """For this package only."""
        self.roster = Roster(self.disk)
        self.history = History(self.disk, self.roster)
        self.clock = Clock(clock)
        self.upkeep = Upkeep(self.disk, self.roster)
        for (kind, name), value in changes_to(self.disk.values.everything()).items():
            self.disk.values.put(kind, name, value)
        if repairs:
            self.disk.hold(self.disk.values.get(BOX, "table", 0))
        if writes:
            self.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.disk.close()

    @property
    def fault(self) -> str | None:
        """Why the last flush failed."""
        return self.disk.fault

    @fault.setter
    def fault(self, fault: str | None) -> None:
        self.disk.fault = fault

    @property
    def rescues(self) -> int:
        """How often damage has been found."""
        return self.disk.rescues

    @property
    def changes(self) -> int:
        """Rises when people change, and when another program or a restore changes a value."""
        self.disk.refresh()
        return self.disk.values.changes

    @property
    def games_merged(self) -> int:
        """Rises when a restore or an import adds moves to a game, which may be the one on the table."""
        return self.disk.games_merged

    @property
    def last_id(self) -> int:
        return self.disk.last_id

    @property
    def has_damage_to_tell(self) -> bool:
        return self.disk.damage is not None

    def take_damage(self) -> Damage | None:
        """What has been found since the last call, for the screen."""
        damage, self.disk.damage = self.disk.damage, None
        return damage

    def for_worker(self) -> Callable[[], "Store"]:
        """For another thread to call: it opens a store to read, which also sees what waits in memory here."""
        folder, games, values = self.disk.folder, dict(self.disk.waiting), dict(self.disk.values.waiting)

        def opened() -> Store:
            store = Store(folder)
            store.disk.waiting |= games
            store.disk.values.waiting |= values
            return store

        return opened

    # Reading games

    def game(self, number: int) -> SavedGame | None:
        return self.history.game(number)

    def games(self, limit: int = -1, *, series: int | None = None, unfinished: bool = False) -> list[SavedGame]:
        """The newest first."""
        tag = tags.series(series) if series is not None else tags.UNFINISHED if unfinished else tags.ALL
        heads = (head for head in index.listed(self.disk, tag) if not (unfinished and head.over))
        return [self.history.saved(head) for head in islice(heads, None if limit < 0 else limit)]

    def wins(self, series: int) -> Counter[int]:
        """By seat, over a championship. `history.championship` has them by person."""
        wins = Counter[int]()
        for item, games in index.tally(self.disk, tags.winners(series)).items():
            wins[int(item.split()[0])] += games
        return wins

    def actions(self, game: int) -> list[Action]:
        self.disk.refresh()
        if not (stored := self.disk.game(game)):
            return []
        if not stored.head.joined:
            return stored.actions()
        return [action_with_latecomers(action, self._name_of) for action in stored.actions()]

    def has_latecomers(self, game: int) -> bool:
        """If so, a rename may change its entries as well as its header."""
        return bool((head := self.disk.head(game)) and head.joined)

    def entries(self, game: SavedGame) -> list[str]:
        """Its record, whether or not today's rules accept it."""
        actions = self.actions(game.id)
        return entries_at(actions, min(game.cursor, len(actions)))

    def on_the_table(self) -> SavedGame | None:
        if self.get(BOX, "table") is None and self.rescues:
            # The note of which it was has been lost.
            for newest in self.games(1):
                self.put_on_the_table(newest.id)
        return self.game(self.get(BOX, "table", 0))

    # Changing games

    def put_on_the_table(self, game: int) -> None:
        self.put(BOX, "table", game)
        self.disk.hold(game)
        self.clock.lap()

    def add(self, match: AnyMatch, series: int | None = None, *, imported: Imported | None = None) -> SavedGame:
        """A new game, under an id that no other has had."""
        self.disk.refresh()
        origin, packed, joins = imported or Imported()
        number = self.disk.last_id + 1
        if origin.uid and index.newest(self.disk, tags.uid(origin.uid)):
            # A game that is here already must not count twice in its championship.
            origin = origin._replace(uid="", championship="", best_of=0)
        uid = origin.uid or new_id()
        belongs = tags.series(series) if series else origin.championship and tags.championship(origin.championship)
        before = index.newest(self.disk, belongs) if belongs else None
        game = packed.changed(
            id=number,
            uid=uid,
            series=series or (before.series if before else number),
            championship=before.championship if before else origin.championship or uid,
            best_of=origin.best_of or (before.best_of if before else 0),
            started=origin.started or self.clock.begin(number),
            ended=origin.ended,
            seconds=origin.seconds,
            game=match.header.game,
            players=tuple(match.header.players),
            settings=dict(match.header.settings),
            people=tuple(self.roster.seat(name).id for name in match.header.players),
        )
        game = self._as_played(game, match, joins)
        if origin.started and not origin.ended:
            # It ended on some day before this one.
            game = game.changed(ended="")
        self.disk.add(game)
        self.disk.hold(number)
        self.clock.lap()
        return self.history.saved(game.head)

    def recognise(self, match: AnyMatch, imported: Imported) -> SavedGame | None:
        """Return the saved game that a record is of, if there is one. A longer record adds its moves to it.

        A record that has gone another way than the game with its id may have been typed over it, and is a new game.
        """
        uid = imported.origin.uid
        head = index.newest(self.disk, tags.uid(uid)) if uid else None
        if uid and not head:
            return None
        if head and self._has_header(head, match.header) and (ours := self.disk.game(head.id)):
            facts = ours.head._replace(actions=imported.packed.head.actions, digest=imported.packed.head.digest)
            facts = facts._replace(scored=False, over=False, ended=imported.origin.ended)
            theirs = self._as_played(PackedGame(facts, imported.packed.chunks), match, imported.joins)
            result = merged(ours, theirs, self.roster)
            if not result.has_parted:
                if result.game:
                    self.disk.save_from_elsewhere(result.game)
                return self.game(head.id)
        return self.history.find(match)

    def update(self, game: SavedGame, match: AnyMatch, changed: Iterable[int] = ()) -> SavedGame:
        """Note where the match now stands, and the actions that are new or `changed`."""
        stored = self.disk.hold(game.id)
        if not stored or stored.head.erased:
            return game._replace(cursor=match.cursor, entries=len(match.entries), winners=match.state.winners)
        played = self.clock.lap()
        stored = stored.changed(
            series=game.series,
            started=self.clock.corrected_start(game.id) or stored.head.started,
            draft=tuple(game.draft),
            seconds=round(stored.head.seconds + (0 if stored.head.over else played), 3),
        )
        stored = self._as_played(stored, match, list(changed))
        self.disk.save(stored)
        return self.history.saved(stored.head)

    def set_best_of(self, game: int, games: int, *, afresh: bool = False) -> None:
        """For a game's championship, or a new one that begins with it: one of BEST_OF, or 0 for no end."""
        if games and games not in BEST_OF:
            raise CompanionError(_("A championship is the best of 3, 5 or 7."))
        if not (stored := self.disk.game(game)):
            return
        if afresh:
            self.disk.save(stored := stored.changed(series=game, championship=new_id()))
        # A championship's length is that of its newest game, and the next game inherits it.
        newest = index.newest(self.disk, tags.series(stored.head.series))
        if newest and (stored := self.disk.game(newest.id)):
            self.disk.save(stored.changed(best_of=games))

    def set_date(self, now: float | None) -> None:
        """Follow a phone's date, or with None the system's. Games since the box was switched on are dated anew."""
        before = self.clock.now()
        self.clock.set_date(now)
        if abs(self.clock.now() - before) < _SAME_DATE_SECONDS:
            return
        for number, dates in self.clock.dates().items():
            if (game := self.disk.game(number)) and not game.head.erased:
                # An end that was undone, or that an imported record did not state, stays unknown.
                self.disk.save(game.changed(**{key: date for key, date in dates.items() if getattr(game.head, key)}))

    def erase(self, game: int) -> None:
        """Erase a game, from every file in the data folder."""
        self.discard(game)
        self.disk.wipe_traces()

    def discard(self, game: int) -> None:
        """Drop a game that holds nothing to hide, and leave the files that were set aside alone."""
        if not (head := self.disk.head(game)) or head.erased:
            return
        # A championship's length is that of its newest game, which this may be.
        length = self.history.championship(head.series).best_of
        self.disk.save(PackedGame(Head(game, head.revision + 1, erased=True, uid=head.uid)))
        self.disk.count_games(-1)
        self.put(TIME_LEFT, head.uid, None)
        if (before := index.newest(self.disk, tags.series(head.series))) and before.best_of != length:
            self.set_best_of(before.id, length)

    # Values

    def get(self, kind: str, name: str, default: Any = None) -> Any:
        self.disk.refresh()
        return self.disk.values.get(kind, name, default)

    def all_of(self, kind: str) -> dict[str, Any]:
        self.disk.refresh()
        return self.disk.values.all_of(kind)

    def put(self, kind: str, name: str, value: Any) -> None:
        """Keep anything that JSON can hold. None forgets it."""
        if named.is_named(kind) and (old := self.disk.values.get(kind, name)) is not None:
            self.disk.values.put(HAD, named.mark_of(kind, old), True)
            if value is None:
                self.disk.wipe_traces()
        self.disk.values.put(kind, name, value)

    # Saving

    def flush(self) -> None:
        """Make every change durable, in one transaction. If the disk refuses, `fault` says why, and they wait."""
        self.disk.flush()

    def flush_or_fail(self) -> None:
        """For a command, which can't wait for the disk."""
        self.flush()
        if self.fault:
            raise StoreError(f"{self.disk.files.path} cannot be saved: {self.fault}")

    def _as_played(self, game: PackedGame, match: AnyMatch, changed: Sequence[int]) -> PackedGame:
        head = game.head
        if head.scored and not changed and (head.cursor, head.actions) == (match.cursor, len(match.actions)):
            return game
        result = result_of(match.game, match.header, match.state)
        actions, people, joined = match.actions, head.people[: len(head.players)], set(head.joined)
        fresh = [*(actions[number - 1] for number in changed), *actions[head.actions :]]
        if arrivals := latecomers(entry for action in fresh for entry in action.added):
            joined.update(self.roster.seat(name).id for name in arrivals)
        if joined:
            # An entry is stored with a latecomer's id, so that it follows a rename.
            actions = list(actions)
            for number in (*changed, *range(head.actions + 1, len(actions) + 1)):
                actions[number - 1] = action_with_latecomers(match.actions[number - 1], self._id_of)
            people += tuple(map(self._id_of, latecomers(match.entries)))
        over = result["over"]
        return game.with_actions(actions, changed).changed(
            **result,
            people=people,
            joined=tuple(sorted(joined)),
            cursor=match.cursor,
            entries=len(match.entries),
            ended=(head.ended or ("" if head.over else self.clock.end(head.id))) if over else "",
            fingerprint=fingerprint(match.header, match.entries) if over else "",
        )

    def _has_header(self, head: Head, header: Header) -> bool:
        theirs = [self.roster.find(name, formerly=True) for name in header.players]
        ours = [self.roster.by_id(key) for key in head.people[: len(head.players)]]
        has_players = theirs == ours or header.players == head.players
        return has_players and (head.game, head.settings) == (header.game, header.settings)

    def _id_of(self, name: str) -> str:
        """A match that is in memory may not know of a rename yet."""
        return (self.roster.find(name, formerly=True) or self.roster.seat(name)).id

    def _name_of(self, key: str) -> str:
        return person.name if (person := self.roster.by_id(key)) else key
