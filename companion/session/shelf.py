"""The shelf: every game that has no direction of its own on the home screen, and the family's own sheets."""

from collections.abc import Mapping

from companion.errors import CompanionError
from companion.games import AT_HOME, FOLDERS, TRACKER, all_games, find_game
from companion.games.shelf import library
from companion.games.shelf.file import ASK, SheetFile
from companion.games.shelf.games import sheet_game
from companion.games.shelf.library import file_name
from companion.kit.game import AnyGame
from companion.messages import _
from companion.session.prefs import Prefs
from companion.store import Store
from companion.textfile import folded, quoted
from companion.tomlfile import suggestion
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import BadHeader, either


class Shelf:
    def __init__(self, store: Store, prefs: Prefs) -> None:
        self._store = store
        self._prefs = prefs

    def games(self) -> list[AnyGame]:
        """The plain tracker, the last ones played, the box's refereed games, the sheets, and those from outside."""
        coded = [game for game in all_games() if game.name not in AT_HOME]
        games = [game for game in coded if game.name in FOLDERS]
        sheets = sorted(map(sheet_game, self.sheets()), key=lambda game: library.by_the_alphabet(str(game.title)))
        games += [*sheets, *(game for game in coded if game.name not in FOLDERS)]
        first = [TRACKER, *self._prefs.last_played]
        return sorted(games, key=lambda game: first.index(game.key) if game.key in first else len(first))

    def game(self, title: str) -> AnyGame:
        """That of a sheet."""
        if file := self.find(title):
            return sheet_game(file)
        raise CompanionError(_("there is no sheet {title}").format(title=quoted(title)))

    def sheets(self) -> list[SheetFile]:
        return library.all_sheets(self._store)

    def own(self) -> list[SheetFile]:
        return library.own_sheets(self._store)

    def find(self, title: str) -> SheetFile | None:
        return library.find_sheet(self._store, title)

    def guess(self, text: str) -> SheetFile:
        """A sheet as someone might name it on a command line: "molkky", or "darts" for Darts 501."""
        if file := self.find(text):
            return file
        sheets, typed = self.sheets(), file_name(text)
        found = [file for file in sheets if typed and file_name(file.title).startswith(typed)]
        found = [file for file in found if file_name(file.title) == typed] or found
        if len(found) > 1:
            raise CompanionError(f"{quoted(text)} could be {either(quoted(file.title) for file in found)}")
        if not found:
            cure = suggestion(text, [file.title for file in sheets]) or ": `companion sheet list` names them"
            raise CompanionError(f"there is no sheet {quoted(text)}{cure}")
        return found[0]

    def save(self, file: SheetFile, replaces: str = "") -> None:
        """Over any other with its title. `replaces` is the title that it had before, if it is being renamed."""
        if folded(file.title) in ("", folded(find_game(TRACKER).title)):
            raise BadHeader("title", _("a sheet needs a title of its own"))
        is_changed = file != self.find(file.title)
        library.save_sheet(self._store, file)
        if is_changed:
            # House rules from before would hide what was just written.
            self._prefs.forget_rules(sheet_game(file))
        if folded(replaces) != folded(file.title) and library.own_sheet(self._store, replaces):
            self._prefs.set_line_up(sheet_game(file), self._prefs.line_up(self.game(replaces)))
            self.remove(replaces)

    def save_rules(self, game: AnyGame, lines: Mapping[str, str], title: str) -> AnyGame:
        """Header lines as a new sheet, with the icon, seats and help of `game`, which goes back to its usual rules."""
        file = self.find(game.sheet)
        old = file.values() if file else {}
        values = {key: value for key, value in lines.items() if key != "sides"}
        values |= {key: value for key, value in old.items() if key in ("icon", "seats", "teams", "help")}
        values |= {"rounds": ASK} if file and file.asks_rounds else {}
        self.save(file := SheetFile.of(values | {"title": title}))
        for each in (game, sheet_game(file)):
            self._prefs.forget_rules(each)
        return sheet_game(file)

    def remove(self, title: str) -> None:
        file = self.find(title)
        library.remove_sheet(self._store, title)
        if file and self.find(title):
            # The box's own sheet of that title is back.
            self._prefs.forget_rules(sheet_game(file))
        elif file:
            self._prefs.forget_game(sheet_game(file))

    def game_for_a_rematch(self, played: AnyGame, header: Header, players: int) -> AnyGame:
        """Return a game's sheet as it is on the shelf now, if that seats the same table, and else as it was played."""
        file = self.find(played.sheet)
        fits = file and players in file.player_counts and bool(file.teams) == ("sides" in header.settings)
        return sheet_game(file) if file and fits else played
