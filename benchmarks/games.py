"""The games that are measured: every kind, as its simulated players play it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import NamedTuple

from companion.box.daemon import Daemon, open_daemon
from companion.games import all_games, find_game
from companion.referee.match import AnyMatch, Match
from companion.referee.presses import route_to
from companion.store import Store
from companion.system.config import Settings
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import Illegal
from hw.events import Key
from hw.mock.mocks import Mocks

REMATCH = (Key.RIGHT, Key.A)


class Kind(NamedTuple):
    """A game as it is set up for measuring."""

    name: str
    header: Header

    def new(self) -> AnyMatch:
        return Match(find_game(self.header.game), self.header)


@cache
def kinds() -> list[Kind]:
    """Return every game without a track, and again with its practice track if it has one."""
    found = []
    for game in all_games():
        bare = {key: value for key, value in game.demo.settings.items() if key not in ("track", "bridges")}
        found.append(Kind(game.short_title, replace(game.demo, settings=bare)))
        if game.tracks:
            found.append(
                Kind(f"{game.short_title}, track", replace(game.demo, settings=bare | game.tracks.practice.settings()))
            )
    return found


def play(match: AnyMatch, seed: int) -> Iterator[list[Key]]:
    """Play on to the win. Yields the presses of each answer, once it has been made."""
    players = match.game.simulated_players(match.header, Random(seed))
    while not match.is_over:
        view = match.view()
        keys, answer = route_to(match.game, view, players(view))
        match.play(answer.entries, answer.take_back)
        yield [Key(key) for key in keys]


def presses(match: AnyMatch, seed: int) -> list[Key]:
    """Return the presses that play the match to its win. The match is left as it was."""
    copy = Match(match.game, match.header, match.actions, match.cursor)
    return [key for keys in play(copy, seed) for key in keys]


def championship(kind: Kind, games: int) -> list[Key]:
    """Return the presses of several whole games, with those for a rematch after each."""
    return [key for seed in range(games) for key in (*presses(kind.new(), seed), *REMATCH)]


def finished(kind: Kind, seed: int = 0) -> AnyMatch:
    match = kind.new()
    list(play(match, seed))
    return match


def half_played(kind: Kind) -> AnyMatch:
    match = finished(kind)
    return Match(match.game, match.header, match.actions[: match.cursor // 2], match.cursor // 2)


def long_game(kind: Kind, entries: int) -> AnyMatch:
    """Play a game of at least so many entries, by putting the pieces back each time that someone would win."""
    match = kind.new()
    start = [fix.entry(fix.current) for fix in match.game.fixes(match.state) if fix.current]
    for seed in range(entries):
        for _ in play(match, seed):
            if len(match.entries) >= entries and not match.is_over:
                return match
        match.undo()
        for entry in start:
            with suppress(Illegal):
                match.play([entry])
    raise RuntimeError(f"{kind.name} can't be kept going for {entries} entries")


def stored(scratch: Path, matches: Iterable[AnyMatch]) -> Path:
    """Make a data folder that holds the matches, with the last of them on the table."""
    folder = Path(mkdtemp(dir=scratch))
    with Store(folder, writes=True) as store:
        for match in matches:
            saved = store.add(match)
            store.put_on_the_table(saved.id)
            if saved.id % 100 == 0:
                store.flush_or_fail()
        store.flush_or_fail()
    return folder


@contextmanager
def box(folder: Path, settings: Settings | None = None) -> Iterator[tuple[Daemon, Mocks]]:
    """Open a box in this process, and show its first frame."""
    with open_daemon(folder, settings or Settings(), mock=True) as daemon:
        daemon.start()
        assert daemon.hardware.mocks
        yield daemon, daemon.hardware.mocks
