"""`companion import`, `status`, `export` and `history`"""

import json
from pathlib import Path

import click

from companion.cli.options import ANY_PATH, data_option
from companion.cli.replay import show_game, warn_about
from companion.errors import CompanionError
from companion.games import find_game
from companion.messages import _, joined, plural
from companion.messages.words import Names
from companion.referee.record import LARGEST_RECORD, parse_record, record_text
from companion.session import Imported, SavedGame, open_session
from companion.session.export import csv_rows
from companion.session.language import follow_the_box
from companion.session.saved_games import Played, game_of
from companion.textfile import printable, read_bytes
from companion.vocabulary.scoreboard import result_in_words


@click.command("import")
@click.argument("file", type=ANY_PATH)
@click.option("--again", is_flag=True, help="Add a second copy of a game that the box has already.")
@data_option
def import_(file: Path, again: bool, data: Path) -> None:
    """Make a record the game on the table. The game that was there is kept."""
    text = record_text(read_bytes(file, LARGEST_RECORD), str(file))
    record = parse_record(text, find_game, str(file))
    match = record.match()
    warn_about(record)
    with open_session(data, alone=True) as session:
        saved, is_known = session.saved_games.add_record(match, Imported.of(match, text), again=again)
    if is_known:
        click.echo(str(_("The box has this game already. For a second copy, which counts twice, add --again.")))
    done = plural(
        "Game {id} is on the table: {game}, {count} entry.", "Game {id} is on the table: {game}, {count} entries."
    )
    click.echo(str(done.format(id=saved.id, game=match.game.title_in(match.header), count=saved.entries)))


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the state as one line of JSON.")
@data_option
def status(as_json: bool, data: Path) -> None:
    """Show the game on the table, as replay would."""
    if not as_json:
        follow_the_box(data)
    played = _played(data, None)
    game = game_of(played.saved)
    record = parse_record(played.record(), lambda name: game, f"game {played.saved.id}")
    show_game(record.game, record.header, record.steps(), as_json=as_json)


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@data_option
def export(game_id: int | None, data: Path) -> None:
    """Print the record of the game on the table, or of an older one."""
    # As bytes, since a record is UTF-8 whatever the terminal is.
    click.echo(_played(data, game_id).record().encode(), nl=False)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each game.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a spreadsheet, with a row for each player of each game.")
@data_option
def history(as_json: bool, as_csv: bool, data: Path) -> None:
    """List all games, the oldest first."""
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, and not both.")
    with open_session(data) as session:
        if as_csv:
            for rows in csv_rows(session.saved_games.all()):
                click.echo(rows.encode(), nl=False)
            return
        on_table, game = session.saved_games.on_the_table(), None
        for game in session.saved_games.all():
            click.echo(json.dumps(game.describe()) if as_json else _row(game, on_table))
    if not game and not as_json:
        click.echo(str(_("There are no games in {folder} yet.").format(folder=printable(str(data)))))


def _row(game: SavedGame, on_table: SavedGame | None) -> str:
    names = game.names
    result = Names(names).fill(result_in_words(0, game.winners, is_draw=game.drawn)) if game.over else _("unfinished")
    entries = plural("{count} entry", "{count} entries").format(count=game.entries)
    seats = (name if score is None else f"{name} {score}" for name, score in zip(names, game.scores, strict=False))
    facts = [", ".join(seats), entries, result]
    if game == on_table:
        facts.append(_("on the table"))
    title = game.header.settings.get("title", game.header.game)
    return printable(f"{game.id:>4}  {game.started}  {title:<16}  {joined(facts, '; ')}")


def _played(folder: Path, game_id: int | None) -> Played:
    with open_session(folder) as session:
        if played := session.saved_games.played(game_id):
            return played
    if game_id is None:
        raise CompanionError(f"no game is on the table in {folder}: `companion run` starts one")
    raise CompanionError(f"there is no game {game_id} in {folder}: `companion history` lists them")
