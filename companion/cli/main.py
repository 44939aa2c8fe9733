"""The list of commands, and the one place where an error becomes a message and an exit status."""

import gc
import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from companion.errors import CompanionError
from companion.textfile import printable
from hw.errors import HardwareError

# A command's module is imported only when it is used, so the box doesn't wait for the others.
_MODULES = {
    "run": "run",
    "demo": "demo",
    "replay": "replay",
    "import": "saved",
    "status": "saved",
    "export": "saved",
    "history": "saved",
    "track": "track",
    "doctor": "doctor",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        # Importing makes many objects and little garbage, so looking for it would only delay the first frame.
        gc.disable()
        try:
            module = import_module(f"companion.cli.{_MODULES[cmd_name]}")
        finally:
            gc.freeze()
            gc.enable()
        command: click.Command = getattr(module, "import_" if cmd_name == "import" else cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CompanionError, HardwareError) as error:
            raise click.ClickException(printable(str(error))) from error


@click.group(cls=_Commands)
@click.version_option(package_name="tabletop-companion")
@click.option("--data", type=click.Path(path_type=Path, readable=False), metavar="FOLDER", help="The data folder.")
def main(data: Path | None) -> None:
    """Tabletop Companion: a box that referees a physical board game."""
    for stream in (sys.stdout, sys.stderr):
        # A terminal that can't show an icon or an accent is no reason to stop.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
