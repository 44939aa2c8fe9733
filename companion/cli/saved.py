"""`companion import`, `status`, `export` and `history`"""

import json
from pathlib import Path

import click

from companion.cli.options import ANY_PATH, data_option, log_to_stderr
from companion.cli.replay import show_game
from companion.errors import CompanionError
from companion.games import find_game
from companion.referee.commentary import outcome
from companion.referee.record import format_record, parse_record, read_record
from companion.screens.words import Names, counted
from companion.store import SavedGame, Store, only_daemon
from companion.textfile import printable


@click.command("import")
@click.argument("file", type=ANY_PATH)
@data_option
def import_(file: Path, data: Path) -> None:
    """Make a record the game on the table. The game that was there is kept."""
    log_to_stderr()
    match = read_record(file, find_game).match()
    with only_daemon(data), Store(data, writes=True, repairs=True) as store:
        saved = store.add(match)
        store.put_on_the_table(saved.id)
        store.flush_or_fail()
    click.echo(f"Game {saved.id} is on the table: {match.game.title}, {counted(saved.entries, 'entry', 'entries')}.")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the state as one line of JSON.")
@data_option
def status(as_json: bool, data: Path) -> None:
    """Show the game on the table, as replay would."""
    saved, text = _stored_record(data, None)
    record = parse_record(text, find_game, f"game {saved.id}")
    show_game(record.game, record.header, record.steps(), as_json=as_json)


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@data_option
def export(game_id: int | None, data: Path) -> None:
    """Print the record of the game on the table, or of an older one."""
    # As bytes, since a record is UTF-8 whatever the terminal is.
    click.echo(_stored_record(data, game_id)[1].encode(), nl=False)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each game.")
@data_option
def history(as_json: bool, data: Path) -> None:
    """List all games, the oldest first."""
    log_to_stderr()
    with Store(data) as store:
        games, on_table = store.games()[::-1], store.on_the_table()
    if not games and not as_json:
        click.echo(f"There are no games in {printable(str(data))} yet.")
    for game in games:
        click.echo(json.dumps(game.describe()) if as_json else _row(game, on_table))


def _row(game: SavedGame, on_table: SavedGame | None) -> str:
    result = Names(game.header.players).fill(outcome(0, game.winners)) if game.winners else "unfinished"
    facts = [", ".join(game.header.players), counted(game.entries, "entry", "entries"), result]
    facts += ["on the table"] * (game == on_table)
    return printable(f"{game.id:>4}  {game.started}  {game.header.game:<16}  {'; '.join(facts)}")


def _stored_record(folder: Path, game_id: int | None) -> tuple[SavedGame, str]:
    log_to_stderr()
    with Store(folder) as store:
        saved = store.on_the_table() if game_id is None else store.game(game_id)
        if saved:
            return saved, format_record(saved.header, store.entries(saved))
    if game_id is None:
        raise CompanionError(f"no game is on the table in {folder}: `companion run` starts one")
    raise CompanionError(f"there is no game {game_id} in {folder}: `companion history` lists them")
