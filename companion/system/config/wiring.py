"""Reads the wiring from the settings: a profile, and whatever the sections change in it."""

import re
import warnings
from dataclasses import replace

from companion.system.config.section import Section, SettingsError
from companion.textfile import printable
from companion.tomlfile import suggestion
from hw.reader.formats import FORMATS
from hw.wiring import (
    AUTO_PORT,
    BUSES,
    BUTTON_KEYS,
    DEFAULT_PROFILE,
    DRIVERS,
    I2C_ADDRESSES,
    PROFILES,
    ButtonWiring,
    BuzzerWiring,
    DiceWiring,
    DisplayWiring,
    VoiceWiring,
    Wiring,
)

# GPIO 0 and 1 are kept for identifying a HAT.
_PINS = range(2, 28)
_BUS_DEFAULTS = {"i2c": DisplayWiring(), "spi": DisplayWiring(bus="spi", port=0, dc=24, reset=25)}
_ONLY_ON = {"address": "i2c", "device": "spi", "dc": "spi"}
_LONGEST_PATTERN = _LONGEST_SEND = 200


def read_wiring(top: Section) -> Wiring:
    profile = PROFILES[top.choice("profile", PROFILES, DEFAULT_PROFILE)]
    display = _display(top.section("display"), profile.display)
    wiring = Wiring(
        display,
        _buttons(top.section("buttons"), profile.buttons, display),
        _dice(top.section("dice"), profile.dice),
        BuzzerWiring(_pin(top.section("buzzer"), "pin", profile.buzzer.pin)),
        _voice(top.section("voice")) if "voice" in top else profile.voice,
    )
    _check_pins(wiring)
    return wiring


def _pin(table: Section, key: str, default: int | None) -> int | None:
    if key not in table:
        return default
    if table.get(key) is False:
        return None
    return table.integer(key, _PINS, 0, "a GPIO (BCM) number from 2 to 27, or false for none")


def _display(table: Section, profile: DisplayWiring) -> DisplayWiring:
    bus = table.choice("bus", BUSES, profile.bus)
    base = profile if bus == profile.bus else _BUS_DEFAULTS[bus]
    for key, its_bus in _ONLY_ON.items():
        if key in table and bus != its_bus:
            raise table.error(key, f'is only for bus = "{its_bus}", and this display is on {bus}')
    dc = _pin(table, "dc", base.dc)
    if bus == "spi" and dc is None:
        raise table.expected("dc", "a GPIO (BCM) number, since an SPI display needs its DC pin")
    rotate = table.integer("rotate", (0, 2), profile.rotate, "0, or 2 for half a turn")
    return DisplayWiring(
        driver=table.choice("driver", DRIVERS, profile.driver),
        bus=bus,
        port=table.integer("port", range(32), base.port, "a bus number from 0 to 31"),
        address=_address(table),
        device=table.integer("device", range(3), base.device, "a chip select from 0 to 2"),
        dc=dc,
        reset=_pin(table, "reset", base.reset),
        rotate=rotate,
        is_named="driver" in table,
    )


def _address(table: Section) -> int | None:
    value = table.get("address")
    word = value.strip().lower() if isinstance(value, str) else None
    if value is None or word == "auto":
        return None
    for address in I2C_ADDRESSES:
        if word == hex(address):
            return address
    # Modules are often printed with the address shifted by a bit, as 0x78 or 0x7A.
    return table.integer("address", I2C_ADDRESSES, 0, '0x3C (0x78 on some modules), 0x3D (0x7A) or "auto"')


def _buttons(table: Section, profile: ButtonWiring, display: DisplayWiring) -> ButtonWiring:
    pins = {name: _pin(table, name, profile.pins.get(name)) for name in BUTTON_KEYS}
    has_stick = any(pins[name] is not None for name in ("up", "left", "right"))
    for name in ("up", "down", "left", "right", "b") if has_stick else ("down", "b"):
        if pins[name] is None:
            raise table.error(name, "needs a pin: a box has b and either all four directions, or down alone as next")
    if pins["a"] is None and pins["centre"] is None:
        raise table.error("a", "needs a pin, unless centre has one")
    return ButtonWiring(
        **pins,
        hold=table.seconds("hold", 0.3, 3, profile.hold),
        debounce=table.seconds("debounce", 0.005, 0.1, profile.debounce),
        built_rotate=display.rotate if table.flag("follow_display") is False else profile.built_rotate,
    )


def _voice(table: Section) -> VoiceWiring:
    example = '["espeak-ng", "--stdin"]'
    command, device = table.texts("command", example, of="words"), table.text("device", "Headphones")
    if "command" in table and not (command and command[0].strip() and "\0" not in "".join(command)):
        raise table.error("command", f"expected a program and its options, such as {example}")
    if device and not device.isprintable():
        raise table.expected("device", 'the name of a sound card, such as "Headphones"')
    return VoiceWiring(on=True, command=tuple(command), device=device)


def _dice(table: Section, profile: DiceWiring) -> DiceWiring:
    return replace(
        profile,
        port=_port(table),
        baud=table.integer("baud", range(300, 4_000_001), profile.baud, "a speed such as 9600 or 115200"),
        format=_format(table) or profile.format,
        settle=table.seconds("settle", 0, 10, 0) if "settle" in table else None,
        one_at_a_time=table.flag("one_at_a_time"),
        send=_send(table),
        dtr=table.flag("dtr") is not False,
        rts=table.flag("rts") is not False,
    )


def _send(table: Section) -> str | None:
    """Read the line to send to the reader. Spaces and line ends are kept, since the reader may need them."""
    text = table.get("send")
    if text is False:
        return ""
    if text is not None and not isinstance(text, str):
        raise table.expected("send", 'text in quotes, such as "s", or false for nothing')
    if text and len(text) > _LONGEST_SEND:
        raise table.error("send", f"is longer than the limit of {_LONGEST_SEND} characters")
    return text


def _port(table: Section) -> str | None:
    port = table.text("port", AUTO_PORT)
    if port is None or (port.startswith("/") and port.isprintable()):
        return port
    if port.lower() != AUTO_PORT:
        raise table.expected("port", '"auto", or a path such as "/dev/ttyACM0"')
    return AUTO_PORT


def _format(table: Section) -> str | None:
    text = table.text("format", "companion")
    if text is None:
        return None
    if text.lower() in FORMATS:
        return text.lower()
    if len(text) > _LONGEST_PATTERN:
        raise table.error("format", f"is longer than the limit of {_LONGEST_PATTERN} characters")
    try:
        # re warns of patterns whose meaning will change in a later Python. They are refused as mistakes.
        with warnings.catch_warnings(action="error"):
            groups = re.compile(text, re.IGNORECASE).groups
    except (re.error, OverflowError, ValueError, Warning) as error:
        raise table.error("format", f"is not a regular expression: {printable(str(error))}") from error
    if not groups:
        description = f"one of {', '.join(FORMATS)}, or a pattern with the faces in brackets such as 'Result: (\\d+)'"
        raise table.expected("format", description, hint=suggestion(text.lower(), FORMATS))
    return text


def _check_pins(wiring: Wiring) -> None:
    users = dict.fromkeys(wiring.display.bus_pins, f"the display's {wiring.display.bus.upper()} bus")
    for setting, pin in wiring.pins.items():
        if pin in users:
            raise SettingsError(f"{setting}: GPIO {pin} is also used by {users[pin]}: give each a pin of its own")
        users[pin] = setting
