"""Checks on the dice reader."""

from collections.abc import Iterator

from companion.system.doctor.findings import Finding, Level
from companion.system.doctor.machine import Machine
from hw.errors import HardwareError
from hw.reader.port import PortBusy, find_ports, open_port
from hw.wiring import AUTO_PORT, DiceWiring


def reader(dice: DiceWiring, machine: Machine) -> Iterator[Finding]:
    """Check that the reader's port is there, and opens."""
    plugged_in = find_ports(AUTO_PORT, machine.root)
    if dice.port is None:
        hint = f' If {plugged_in[0]} is one, set port = "auto" under [dice].' if plugged_in else ""
        yield Finding(Level.NOTE if hint else Level.OK, "Reader", f"None is set up, and none is needed.{hint}")
        return
    ports = find_ports(dice.port, machine.root)
    if not ports:
        yield Finding(Level.FAULT, "Reader", "None is plugged in: connect it with a USB cable that carries data.")
    if len(ports) > 1:
        text = "Several serial devices are plugged in, and the first that opens is used: name yours under [dice]."
        yield Finding(Level.NOTE, "Reader", text)
    findings = [_port(port, dice, machine) for port in ports]
    yield from findings
    if dice.port != AUTO_PORT and findings[0].level is Level.FAULT and plugged_in:
        yield Finding(Level.NOTE, "Reader", f"Plugged in: {', '.join(plugged_in)}.")


def _port(port: str, dice: DiceWiring, machine: Machine) -> Finding:
    try:
        open_port(port, dice.baud, dtr=dice.dtr, rts=dice.rts).close()
    except HardwareError as error:
        if isinstance(error, PortBusy) and machine.holder:
            return Finding(Level.OK, "Reader", f"{port} is in use by {machine.holder}, as it should be.")
        return Finding(Level.FAULT, "Reader", str(error))
    text = f"{port} opens at {dice.baud} baud. `--live` shows what it sends. {reset_hint(dice)}"
    return Finding(Level.OK, "Reader", text)


def reset_hint(dice: DiceWiring) -> str:
    """Return the advice for a silent reader. Some boards wire DTR or RTS to reset, and others need DTR to send."""
    if dice.dtr or dice.rts:
        return "If it stays silent, the port may hold it in reset: set dtr = false and rts = false under [dice]."
    return "If it stays silent, it may be waiting for DTR: set dtr = true under [dice]."
