"""`companion track`: managing tracks."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from companion.cli.options import ANY_PATH, data_option, output_option, write_output
from companion.errors import CompanionError
from companion.games import all_games, guess_game
from companion.games.tracks.file import format_track, read_track
from companion.games.tracks.named import PRACTICE_NOTE, NamedTrack
from companion.games.tracks.paper import track_svg
from companion.messages.words import counted
from companion.session import open_session
from companion.textfile import quoted
from companion.vocabulary.landmarks import place
from companion.vocabulary.names import clean_name
from companion.vocabulary.refusals import either

_OUR_DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="279mm"\n viewBox'

Command = TypeVar("Command", bound=Callable[..., None])


@click.group()
def track() -> None:
    """Manage the tracks that tell the box what a board looks like."""


def _naming_a_track(command: Command) -> Command:
    """Give a command the argument and the options that name a track."""
    game_option = click.option("--game", help="Which game's track, if several have the name.")
    return click.argument("name")(game_option(data_option(command)))


@track.command("list")
@data_option
def list_(data: Path) -> None:
    """List every game's tracks."""
    with open_session(data) as session:
        for named in (each for game in all_games() for each in session.next_game(game).tracks.all()):
            click.echo(_summary(named))


@track.command()
@_naming_a_track
def show(name: str, game: str | None, data: Path) -> None:
    """List the squares of a track, or of a track file."""
    named = _stored_or_file(data, name, game)
    squares, bridges = named.track
    click.echo(_summary(named))
    for square, word in enumerate(squares):
        ends = "".join(f"; bridge to {high}" for low, high in bridges if low == square)
        click.echo(f"{square:>4}  {word:<13} {place(squares, square)}{ends}")


@track.command()
@click.argument("files", nargs=-1, required=True, type=ANY_PATH)
def check(files: tuple[Path, ...]) -> None:
    """Say whether track files can be played."""
    for path in files:
        click.echo(f"{_summary(read_track(path))}. It can be played.")


@track.command()
@click.argument("file", type=ANY_PATH)
@click.option("--name", help="In place of the name in the file.")
@click.option("--replace", is_flag=True, help="Overwrite a track of the same name.")
@data_option
def add(file: Path, name: str | None, replace: bool, data: Path) -> None:
    """Put a track file on the box. The box may be running."""
    named = read_track(file)
    named = named._replace(name=clean_name(name)) if name else named
    with open_session(data, adds=True) as session:
        next_game = session.next_game(named.game)
        old = next_game.tracks.find(named.name)
        if old and old.is_practice:
            raise CompanionError(f"{quoted(old.name)} is the built-in track: give this one another name with --name")
        if old and old.track != named.track and not replace:
            raise CompanionError(f"{named.game.title} has another track {quoted(old.name)}: use --replace or --name")
        next_game.save_track(named.track, named.name, choose=False)
    click.echo(f"Added {_summary(named)}")


@track.command()
@_naming_a_track
@output_option
def export(name: str, game: str | None, data: Path, output: Path | None) -> None:
    """Print a track as a file to share."""
    write_output(format_track(_stored_or_file(data, name, game)), output, b"# A track for Tabletop Companion")


@track.command()
@_naming_a_track
def remove(name: str, game: str | None, data: Path) -> None:
    """Remove a track. Games that were played on it stay as they are."""
    named = _stored(data, name, game)
    with open_session(data, writes=True) as session:
        session.next_game(named.game).remove_track(named.name)
    click.echo(f"Removed {_summary(named)}")


@track.command("print")
@_naming_a_track
@output_option
def print_(name: str, game: str | None, data: Path, output: Path | None) -> None:
    """Draw a track, or a track file, as an SVG to print."""
    if output and output.suffix.lower() == ".toml":
        raise CompanionError(f"{output} is the name of a track file: give the drawing one that ends in .svg")
    write_output(track_svg(_stored_or_file(data, name, game)), output, _OUR_DRAWING)


def _stored(folder: Path, name: str, game: str | None) -> NamedTrack:
    with open_session(folder) as session:
        games = [guess_game(game)] if game else all_games()
        found = [named for each in games if (named := session.next_game(each).tracks.find(name))]
    if not found:
        raise CompanionError(f"there is no track {quoted(name)}: `companion track list` names them")
    if len(found) > 1:
        raise CompanionError(
            f"several games have a track {quoted(name)}: add --game {either(n.game.name for n in found)}"
        )
    return found[0]


def _stored_or_file(folder: Path, name: str, game: str | None) -> NamedTrack:
    try:
        return _stored(folder, name, game)
    except CompanionError:
        if name.lower().endswith(".toml") or os.path.isfile(name):
            return read_track(Path(name))
        raise


def _summary(named: NamedTrack) -> str:
    facts = [counted(len(named.track.squares), "square")]
    if named.track.bridges:
        facts.append(counted(len(named.track.bridges), "bridge"))
    if named.is_practice:
        facts.append(PRACTICE_NOTE)
    return f"{named.game.title}: {named.name} ({', '.join(facts)})"
