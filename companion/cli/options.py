"""Options that several commands share."""

from pathlib import Path

import click

from companion.errors import CompanionError
from companion.files import is_ours_to_replace, replacing
from companion.session import default_folder

ANY_PATH = click.Path(path_type=Path, readable=False)
"""A path that click does not check, so a file that can't be read gives our message and status 1, not click's 2."""


def _folder(context: click.Context, parameter: click.Parameter, value: Path | None) -> Path:
    # Absolute, because lgpio changes the working directory.
    return (value or context.find_root().params.get("data") or default_folder()).absolute()


data_option = click.option("--data", type=ANY_PATH, metavar="FOLDER", callback=_folder, help="The data folder.")
config_option = click.option("--config", type=ANY_PATH, metavar="FILE", help="The settings file.")
output_option = click.option("-o", "--output", type=ANY_PATH, metavar="FILE", help="Write to a file.")


def write_output(text: str, output: Path | None, beginning: bytes) -> None:
    """Print text, or write it to a file. An existing file is replaced only if it matches the pattern `beginning`."""
    if output is None:
        click.echo(text.encode(), nl=False)
    else:
        write_file(output, text.encode(), beginning)


def write_file(path: Path, content: bytes, beginning: bytes) -> None:
    check_replaceable(path, beginning)
    try:
        # A device or a pipe, such as /dev/stdout, is written to and not replaced.
        with path.open("wb") if path.exists() and not path.is_file() else replacing(path) as file:
            file.write(content)
    except OSError as error:
        raise CompanionError(f"{path}: cannot be written: {error.strerror}") from error


def check_replaceable(path: Path, beginning: bytes) -> None:
    """Refuse a path at which there is a file that doesn't match the pattern `beginning`."""
    try:
        if path.is_file() and not is_ours_to_replace(path, beginning):
            raise CompanionError(
                f"{path} is there already, and is not a file that this command made: give another name"
            )
    except OSError as error:
        raise CompanionError(f"{path}: cannot be written: {error.strerror}") from error
