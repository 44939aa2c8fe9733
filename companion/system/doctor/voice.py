"""Checks on the speech engine and the sound card."""

import os
import shutil
from collections.abc import Iterator

from companion.system.doctor.findings import Finding, Level
from companion.system.doctor.machine import Machine
from hw.voice.cards import alsa_device, sound_cards
from hw.voice.engines import ESPEAK, engines_for
from hw.wiring import VoiceWiring

_BETTER_ENGINES = {"de": "mbrola-de7", "nl": "mbrola-nl2", "fr": "libttspico-utils"}


def voice(wiring: VoiceWiring, language: str, machine: Machine) -> Iterator[Finding]:
    """Check the speech engine and the sound card, if the voice is on."""
    if not wiring.on:
        yield Finding(Level.OK, "Voice", "It is off. The box's menu turns it on, and so does [voice] in the settings.")
    elif wiring.command:
        yield _own_engine(wiring.command[0])
    else:
        yield _engine(language, machine)
        yield _speaker(wiring.device, machine)


def _own_engine(program: str) -> Finding:
    if not (path := shutil.which(program)):
        return Finding(Level.FAULT, "Voice", f"{program} is not a program here: correct command under [voice].")
    if path.startswith(("/home/", "/root/")):
        return Finding(Level.NOTE, "Voice", f"The service can't see home folders: for it, move {path} to /opt.")
    return Finding(Level.OK, "Voice", f"{path} speaks. `--live` has it say a sentence.")


def _engine(language: str, machine: Machine) -> Finding:
    if not (engine := next(engines_for(language, machine.root), None)):
        return Finding(Level.FAULT, "Voice", "No engine is installed: run `sudo apt install espeak-ng`.")
    text = f"{engine.name} speaks, as {engine.voice}."
    if engine.name == ESPEAK and language in _BETTER_ENGINES:
        return Finding(Level.NOTE, "Voice", f"{text} The package {_BETTER_ENGINES[language]} is clearer.")
    return Finding(Level.OK, "Voice", text)


def _speaker(wanted: str | None, machine: Machine) -> Finding:
    if not shutil.which("aplay"):
        return Finding(Level.FAULT, "Speaker", "aplay is missing: run `sudo apt install alsa-utils`.")
    cards, device = sound_cards(machine.root), alsa_device(wanted, machine.root)
    if device == wanted:
        text = f"{wanted} is none of the cards ({', '.join(cards) or 'there are none'}), so it must be an ALSA device."
        return Finding(Level.NOTE, "Speaker", f"{text} `--live` tries it.")
    if not cards:
        return Finding(Level.FAULT, "Speaker", "There is no sound card: plug in a USB speaker, or see wiring.md.")
    if not all(os.access(each, os.R_OK | os.W_OK) for each in machine.root.glob("dev/snd/pcm*p")):
        return Finding(Level.FAULT, "Speaker", "No permission: run `sudo usermod -aG audio $USER`, then log in again.")
    if wanted is None and "hdmi" in device.lower():
        return Finding(Level.NOTE, "Speaker", "The only sound card is HDMI: plug in a USB speaker, or see wiring.md.")
    return Finding(Level.OK, "Speaker", f"It plays on {device}. `--live` says a sentence.")
