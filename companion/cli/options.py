"""Options that several commands share."""

import logging
from pathlib import Path

import click

from companion.store import default_folder

ANY_PATH = click.Path(path_type=Path, readable=False)
"""A path that is wrong is a fault of the input, with exit status 1, and not of the command line."""


def _folder(context: click.Context, parameter: click.Parameter, value: Path | None) -> Path:
    # lgpio changes the working directory.
    return (value or context.find_root().params.get("data") or default_folder()).absolute()


data_option = click.option("--data", type=ANY_PATH, metavar="FOLDER", callback=_folder, help="The data folder.")
config_option = click.option("--config", type=ANY_PATH, metavar="FILE", help="The settings file.")


def log_to_stderr() -> None:
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
