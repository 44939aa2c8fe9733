"""`companion backup` and `restore`."""

from pathlib import Path

import click

from companion.cli.options import ANY_PATH, data_option
from companion.errors import CompanionError
from companion.messages import _, plural
from companion.session import box_is_running, open_session
from companion.session.backups import Backup, back_up, restoring
from companion.textfile import printable


@click.command()
@click.argument("file", type=ANY_PATH)
@click.option("--replace", is_flag=True, help="Overwrite a backup even if it holds what this box never had.")
@data_option
def backup(file: Path, replace: bool, data: Path) -> None:
    """Write all games, people, tracks, sheets and preferences to one zip file. The box may be running."""
    if not data.is_dir():
        raise CompanionError(f"there is no data folder at {data}: name it with --data")
    with open_session(data) as session:
        games = back_up(session, file, replace=replace)
    done = plural("Backed up {count} game to {file}.", "Backed up {count} games to {file}.")
    click.echo(printable(str(done.format(count=games, file=file))))


@click.command()
@click.argument("file", type=ANY_PATH)
@click.option("--erased", "with_erased", is_flag=True, help="Also bring back what was erased, removed or changed here.")
@data_option
def restore(file: Path, with_erased: bool, data: Path) -> None:
    """Add whatever a backup has and the box lacks. Nothing is removed."""
    if box_is_running(data):
        raise CompanionError(f"the box is running on {data}: stop it first, or restore on its phone page")
    checked = Backup(file)
    with open_session(data, alone=True) as session:
        added = restoring(session, checked, with_erased=with_erased).finish()
    lines = added.in_words()
    if added.erased:
        lines.append(str(_("Left out, because it was erased, removed or changed on this box:")))
        lines += [f"  {name}" for name in added.erased]
        lines.append(str(_("To bring it back, restore again with --erased.")))
    click.echo(printable("\n".join(lines)))
