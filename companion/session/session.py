"""The commands on the game on the table, and the way to the next game and to the past ones.

A command that is refused raises CompanionError, and has changed nothing. The caller flushes the store.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.errors import CompanionError
from companion.games import known_game
from companion.kit.game import AnyGame
from companion.messages import _
from companion.messages.pictures import told_apart
from companion.messages.words import Names
from companion.referee.hindsight import last_name
from companion.referee.match import AnyMatch, Match
from companion.referee.record import clean_entry
from companion.session.history import History
from companion.session.next_game import NextGame
from companion.session.people import People
from companion.session.prefs import Prefs
from companion.session.story import check_action
from companion.session.table import Table
from companion.store import Championship, Imported, SavedGame, Store, one_writer
from companion.system.config import Settings
from companion.vocabulary.dialog import Fix, View
from companion.vocabulary.header import Header, Option
from companion.vocabulary.names import JOIN, clean_name

if TYPE_CHECKING:
    from companion.session.shelf import Shelf

NO_GAME = _("No game is on the table.")
_SOMEONE = "(someone new)"


class Session:
    """For one thread, as its store is."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.prefs = Prefs(store, settings)
        self.history = History(store)
        self.people = People(store, settings)
        self.table: Table | None = None
        """None until a game is begun or resumed."""
        self.playing = False
        """False while the game on the table is put aside, to choose another."""
        self._changes_seen, self._merges_seen = store.changes, store.games_merged

    @property
    def shelf(self) -> "Shelf":
        # Only here, since a starting box would wait for it.
        from companion.session.shelf import Shelf

        return Shelf(self.store, self.prefs)

    @property
    def names(self) -> Names:
        return Names(self.table.match.players if self.table else (), self.prefs.colours)

    @property
    def pictures(self) -> tuple[str, ...]:
        """By seat, and no two alike."""
        match = self.at_table().match
        latecomers = len(match.players) - len(match.header.players)
        return told_apart(match.players, self.store.roster.pictures(match.players), latecomers)

    def at_table(self) -> Table:
        if self.table is None:
            raise CompanionError(NO_GAME)
        return self.table

    def view(self) -> View[Any]:
        table = self.at_table()
        return replace(table.match.view(), draft=table.draft, prefs=self.prefs.options(table.game))

    def is_under_way(self, game: AnyGame) -> bool:
        return bool(self.playing and self.table and self.table.game.key == game.key and not self.table.match.is_over)

    def next_game(self, game: AnyGame) -> NextGame:
        return NextGame(game, self.store, self.prefs, self.table)

    def start(self, game: AnyGame, header: Header) -> None:
        """`header` holds the players, and the answers to the game's own set-up questions."""
        self._begin_next(Match(game, self.next_game(game).header(header, self.settings.effects)))
        self.prefs.note_start(game, header)

    def rematch(self, first: int = 1) -> None:
        """Whoever has seat `first` starts, and the others follow round the table. `setup.starter` says who should."""
        table = self.at_table()
        game = table.game
        if game.sheet:
            game = self.shelf.game_for_a_rematch(game, table.match.header, len(table.match.players))
        header = self.next_game(game).rematch_header(table, first)
        self._begin_next(Match(game, header))
        self.prefs.note_start(table.game, header)

    def championship(self) -> Championship:
        """That of the game on the table. Once it has champions, the next game begins a new one of the same length."""
        return self.store.history.championship(self.at_table().saved.series)

    def set_best_of(self, games: int) -> None:
        """One of BEST_OF, or 0 for no end. If earlier games would decide it already, it begins with this one."""
        table = self.at_table()
        earlier = [wins - (seat in table.saved.winners) for seat, wins in enumerate(table.championship(), 1)]
        self.store.set_best_of(table.saved.id, games, afresh=max(earlier) * 2 > games > 0)
        table.follow_renames()

    def begin(self, match: AnyMatch, series: int | None = None, imported: Imported | None = None) -> None:
        self.sit_down(Table(self.store, self.add(match, series, imported), match))

    def add(self, match: AnyMatch, series: int | None = None, imported: Imported | None = None) -> SavedGame:
        """Store a match exactly as it is, as the game that the box opens on. The one before stays in the store."""
        saved = self.store.add(match, series, imported=imported)
        self.store.put_on_the_table(saved.id)
        return saved

    def import_record(self, match: AnyMatch, imported: Imported, *, again: bool = False) -> tuple[SavedGame, bool]:
        """Make a record the game that the box opens on. Return that game, and whether the box had it already.

        A second copy of a game is made only if it is wanted `again`.
        """
        if not again and (known := self.store.recognise(match, imported)):
            self.store.put_on_the_table(known.id)
            return known, True
        return self.add(match, imported=imported), False

    def resume(self, saved: SavedGame, replayed: AnyMatch | None = None) -> Table:
        """A long game may have been `replayed` already, on a thread that can take its time."""
        table = Table(self.store, saved, replayed) if replayed else Table.open(self.store, saved)
        self.sit_down(table)
        if table.draft and not self._draft_has_a_question(table):
            table.set_draft(())
        return table

    def sit_down(self, table: Table) -> None:
        self.table, self.playing = table, True
        table.follow_renames()
        if self.store.on_the_table() != table.saved:
            self.store.put_on_the_table(table.saved.id)

    def erase(self, number: int | None = None) -> None:
        """A game by its id, or the one on the table. This can't be undone."""
        number = self.at_table().saved.id if number is None else number
        saved = self.store.game(number)
        self.store.erase(number)
        if saved and not self.store.history.has_games_like(saved.header):
            self._forget_plays(saved.header)
        if self.table and self.table.saved.id == number:
            self.table, self.playing = None, False

    def discard(self) -> None:
        """Drop the game on the table, which was begun by mistake and has no moves."""
        self.store.discard(self.at_table().saved.id)
        self.table, self.playing = None, False

    def enter(self, entries: Sequence[str], source: str, take_back: int = 0) -> None:
        self.at_table().play(entries, take_back, source)

    def fixes(self) -> Sequence[Fix]:
        table = self.at_table()
        return table.game.fixes(table.match.state)

    def fix(self, entry: str, source: str) -> bool:
        """Enter a correction, unless it changes nothing. False if the box has that value already."""
        table = self.at_table()
        same = [fix for fix in self.fixes() if fix.entry(fix.current) == entry]
        if same and not any(fix.restarts for fix in same):
            return False
        if not same or table.game.apply(table.match.state, entry) != table.match.state:
            self.enter([entry], source)
        else:
            table.set_draft(())
        return True

    def join(self, name: str, source: str) -> None:
        """Seat a latecomer. Unless the name is one of the game's characters, it is offered for later games too."""
        name = person.name if (person := self.people.find(name)) else clean_name(name)
        self.enter([JOIN + name], source)
        if name not in map(str, self.at_table().game.setup.characters):
            self.people.add(name)

    def has_a_free_seat(self) -> bool:
        """For a latecomer, at this moment of the game."""
        return bool(self.table and self.table.accepts(JOIN + _SOMEONE))

    def who_can_join(self) -> list[str]:
        """The known names that aren't at the table. Empty if the game has no seat for a latecomer now."""
        table = self.at_table()
        known = self.next_game(table.game).known_names()
        return [name for name in known if table.accepts(JOIN + name)]

    def fix_all(self, entries: Sequence[str], source: str) -> bool:
        """As one action, without those whose value the box has already."""
        match, as_it_is = self.at_table().match, {fix.entry(fix.current) for fix in self.fixes()}
        admitted = [match.game.admit(match.state, entry) for entry in entries]
        if changes := [entry for entry in admitted if entry not in as_it_is]:
            self.enter(changes, source)
        return bool(changes) or self.fix(admitted[0], source)

    def rules(self, game: AnyGame) -> dict[str, str]:
        """The options of the game under way, or else of the next one."""
        return self.next_game(game).rules() | (self.at_table().house_rules() if self.is_under_way(game) else {})

    def set_rule(self, game: AnyGame, option: Option, value: str, source: str) -> None:
        """For the game under way, if there is one, and for later games."""
        recorded = option.recorded and self.is_under_way(game)
        if recorded and value != self.rules(game)[option.key]:
            self.enter([clean_entry(f"fix rule {option.key} {value}")], source)
        self.next_game(game).set_rule(option, value)
        if recorded:
            # A rematch takes the rule from the record, so undoing the entry undoes it for the rematch too.
            self.prefs.note_as_set(game, [option.key], self.at_table().saved.id - 1)

    def save_rules(self, game: AnyGame, title: str) -> AnyGame:
        """Those of the tracker or a sheet, as `rules` gives them, as a sheet of the family's own. Returns its game."""
        if self.is_under_way(game):
            lines = self.next_game(self.at_table().game).rematch_header(self.at_table()).settings
        else:
            lines = self.next_game(game).lines(game.setup.usual)
        return self.shelf.save_rules(game, lines, title)

    def undo(self) -> str:
        """Returns the name of what was undone."""
        table = self.at_table()
        if not (action := table.match.last_action):
            raise CompanionError(_("There is nothing to undo."))
        name = last_name(table.match)
        table.go_to(action.parent)
        return name

    def redo(self) -> str:
        """Returns the name of what was redone."""
        table = self.at_table()
        if not (action := table.match.next_action()):
            raise CompanionError(_("There is nothing to redo."))
        table.go_to(action)
        return last_name(table.match)

    def rewind(self, action: int) -> None:
        """Go to just after an action, which may be one that was undone."""
        table = self.at_table()
        check_action(table.match.actions, action)
        table.go_to(action)

    def catch_up(self) -> bool:
        """With a rename, a restore, or a command that ran beside the box. Returns whether there was one."""
        if (changes := self.store.changes) == self._changes_seen:
            return False
        self._changes_seen = changes
        self.prefs.read_again()
        if self.table:
            self.table.follow_renames()
        return True

    def follow_a_merge(self) -> bool:
        """Open the game on the table again if a restore or an import has added moves to it, and tell whether so."""
        if self._merges_seen == self.store.games_merged:
            return False
        self._merges_seen, table = self.store.games_merged, self.table
        saved = table and self.store.game(table.saved.id)
        if not table or not saved or (saved.cursor, self.store.actions(saved.id)) == table.moves:
            return False
        self.table = Table.open(self.store, saved)
        return True

    def for_worker(self) -> Callable[[], AbstractContextManager["Session"]]:
        """For another thread to call: it opens a session to read, which also sees what the disk has refused so far."""
        open_store, settings = self.store.for_worker(), self.settings

        @contextmanager
        def opened() -> Iterator[Session]:
            with open_store() as store:
                yield Session(store, settings)

        return opened

    def _begin_next(self, match: AnyMatch) -> None:
        """Begin a game in the championship that its people have under way, or in a new one of the same length."""
        series = self.store.history.championship_of(match.header)
        if series and (standing := self.store.history.championship(series)).champions:
            self.begin(match)
            self.set_best_of(standing.best_of)
        else:
            self.begin(match, series)

    def _forget_plays(self, header: Header) -> None:
        if not (game := known_game(header.game)):
            return
        if title := header.settings.get("title"):
            game = replace(game, sheet=title)
        if title and not self.shelf.find(title):
            self.prefs.forget_game(game)
        else:
            self.prefs.forget_plays(game)

    def _draft_has_a_question(self, table: Table) -> bool:
        """A draft's words are its dialog's own, and one that another version saved may mean nothing now."""
        try:
            return bool(table.game.ask(self.view()).answers)
        except (ValueError, LookupError):
            return False


@contextmanager
def open_session(folder: Path, *, writes: bool = False, repairs: bool = False) -> Iterator[Session]:
    """For a command, or a thread beside the box's. Only whoever holds the folder's lock `repairs` it."""
    with one_writer(folder) if writes else nullcontext(), Store(folder, writes=writes, repairs=repairs) as store:
        yield Session(store, Settings())
        if writes:
            store.flush_or_fail()
