"""`companion demo`: a game that plays itself."""

import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click

from companion.box.autoplay import Autoplay
from companion.box.daemon import Daemon, open_daemon
from companion.cli.options import ANY_PATH, data_option
from companion.cli.replay import show_game
from companion.cli.run import check_snapshot, save_snapshot, stop_on_signals
from companion.cli.terminal import in_terminal
from companion.errors import CompanionError
from companion.games import game_names, guess_game, load_faults
from companion.kit.game import AnyGame
from companion.messages import _
from companion.referee.match import Match
from companion.referee.record import Record
from companion.session import open_session
from companion.session.language import follow_the_box
from companion.system.config import Settings
from companion.vocabulary.refusals import BadHeader
from hw.events import Key

_PRESS_SECONDS, _WIN_SECONDS = 0.6, 4.0


@click.command()
@click.argument("game", default=lambda: game_names()[0])
@click.option("--fast", is_flag=True, help="Play without pauses, and print only the commentary.")
@click.option("--seed", type=int, help="Play the same game again.")
@click.option("--snapshot", type=ANY_PATH, metavar="FILE.png", help="Save the last screen.")
@data_option
def demo(game: str, fast: bool, seed: int | None, snapshot: Path | None, data: Path) -> None:
    """Watch a game, or a sheet from the shelf, played through the mock buttons. It touches no saved game."""
    follow_the_box(data)
    chosen = _find_game_or_sheet(game, data)
    if snapshot:
        check_snapshot(snapshot)
    watched = sys.stdout.isatty() and not fast
    with ExitStack() as opened:
        folder = Path(opened.enter_context(tempfile.TemporaryDirectory(prefix="companion-demo-")))
        daemon = opened.enter_context(open_daemon(folder, Settings(), mock=True))
        stop_on_signals(daemon)
        match = Match(chosen, chosen.demo)
        daemon.box.command(lambda session: session.begin(match), "demo")
        daemon.start()
        if watched:
            opened.enter_context(in_terminal(daemon, f"{chosen.title} plays itself.", playable=False))
        _play(daemon, random.getrandbits(32) if seed is None else seed, watched)
        if snapshot:
            save_snapshot(daemon, snapshot)
    if "track" in match.header.settings:
        click.echo(str(_("This is the practice track: our own design, and not the published board.")))
    record = Record("the demo", chosen, match.header, tuple(enumerate(match.entries, 1)))
    show_game(chosen, match.header, record.steps(), as_json=False)


def _find_game_or_sheet(name: str, data: Path) -> AnyGame:
    """Return the game of this name, or else the sheet. The data folder is opened only for a sheet."""
    try:
        return guess_game(name)
    except BadHeader as unknown:
        if name.lower() in load_faults():
            raise
        try:
            with open_session(data) as session:
                return session.shelf.game(session.shelf.guess(name).title)
        except CompanionError as error:
            raise CompanionError(f"{unknown}; and {error}") from error


def _play(daemon: Daemon, seed: int, watched: bool) -> None:
    players = Autoplay(daemon, seed)

    def pause(seconds: float) -> None:
        ends = time.monotonic() + seconds
        while watched and daemon.running and time.monotonic() < ends:
            daemon.turn(0.05)

    def press(key: Key) -> None:
        pause(_PRESS_SECONDS)
        players.press(key)

    while daemon.running and not players.over:
        players.move(press)
    pause(_WIN_SECONDS)
