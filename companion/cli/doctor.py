"""`companion doctor`."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from queue import SimpleQueue

import click

from companion.cli.options import config_option, data_option
from companion.errors import CompanionError
from companion.games import die_faces
from companion.messages.words import counted
from companion.session import box_is_running
from companion.session.language import as_the_box_runs
from companion.system.config import load_settings
from companion.system.config.last_good import Usable, usable_settings
from companion.system.doctor import Level, Machine, examine
from companion.system.doctor.live import LiveTest
from companion.textfile import printable
from hw.events import Event
from hw.hardware import open_hardware
from hw.wiring import Wiring


@click.command()
@data_option
@config_option
@click.option("--live", is_flag=True, help="Then show a test pattern, and report each press and each throw.")
@click.option("--seconds", type=click.IntRange(1, 3600), help="End the live test after this long.")
def doctor(data: Path, config: Path | None, live: bool, seconds: int | None) -> None:
    """Check the wiring, and say how to cure each fault."""
    if seconds and not live:
        raise click.UsageError("--seconds is the length of the live test: add --live")
    machine = Machine(data, box_is_running(data))
    if machine.service_installed:
        # The service carries on despite bad settings, so the doctor does too, and counts them as one fault.
        usable = usable_settings(config, data, remember=False)
    else:
        usable = Usable(load_settings(config))
    settings, faults = as_the_box_runs(usable.settings, data), 0
    for finding in examine(settings, machine, usable.fault):
        if finding.level is Level.FAULT:
            faults += 1
        click.secho(str(finding), fg={Level.FAULT: "red", Level.NOTE: "yellow"}.get(finding.level))
    click.echo(f"\n{counted(faults, 'fault')} to cure." if faults else "\nNo fault found.")
    if live:
        _live_test(settings.wiring, machine, seconds or inf)
    if faults:
        raise click.exceptions.Exit(1)


def _live_test(wiring: Wiring, machine: Machine, seconds: float) -> None:
    if machine.holder:
        raise CompanionError(f"The live test needs the hardware, and {machine.holder} has it: {machine.how_to_free}.")
    if not machine.model and not wiring.dice.port and not wiring.voice.on:
        raise CompanionError(
            "Off a Raspberry Pi the live test can try only [voice], or a reader: set port under [dice]."
        )
    events: SimpleQueue[Event] = SimpleQueue()
    wiring = replace(wiring, dice=replace(wiring.dice, more_words=die_faces))
    with open_hardware(wiring, events.put, mock=not machine.model) as hardware:
        test = LiveTest(wiring, hardware, events)
        with suppress(KeyboardInterrupt):
            for line in test.run(seconds):
                click.echo(printable(line))
    if machine.model:
        click.echo(test.summary())
