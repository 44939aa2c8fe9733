"""The speech engines that the box knows, and the commands that have one say a sentence."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hw.board import ROOT

PICO, ESPEAK, MBROLA = "pico", "espeak-ng", "mbrola"
# By the word errors that a recogniser makes on them, the fewest first.
_BEST_FIRST = {"en": (ESPEAK, PICO, MBROLA), "de": (MBROLA, PICO, ESPEAK)}
_USUAL_ORDER = (PICO, MBROLA, ESPEAK)
_PICO_VOICES = {"en": "en-GB", "de": "de-DE", "fr": "fr-FR", "es": "es-ES", "it": "it-IT"}
_MBROLA_VOICES = {
    "en": ("en1", "us1", "us2", "us3"),
    "de": ("de7", "de6", "de5", "de4", "de3", "de2", "de1"),
    "nl": ("nl2", "nl3"),
    "fr": ("fr4", "fr1"),
}
_WORDS_A_MINUTE = 130
# espeak-ng reads [[…]] as phonemes and \x01 as a command, and Pico reads <…> as markup.
_NOT_TEXT = dict.fromkeys([*map(ord, "[]<>"), *range(32)], " ")


class Run(NamedTuple):
    command: tuple[str, ...]
    text: str = ""
    """For its standard input. A sentence is never an argument."""


class Engine(NamedTuple):
    name: str
    voice: str

    def recording(self, sentence: str, percent: int, file: Path) -> Run:
        """The engines' own players say nothing when there is no sound card, so they only write a file."""
        text = as_text(sentence)
        if self.name == PICO:
            return Run(("pico2wave", "-l", self.voice, "-w", str(file)), f'<volume level="{percent}">{text}</volume>')
        options = ("-v", self.voice, "-s", str(_WORDS_A_MINUTE), "-a", str(percent), "-b", "1")
        return Run(("espeak-ng", *options, "-w", str(file), "--stdin"), text)


def as_text(sentence: str) -> str:
    return " ".join(sentence.translate(_NOT_TEXT).split())


def playing(file: Path, device: str) -> Run:
    return Run(("aplay", "--quiet", f"--device={device}", str(file)))


def engines_for(language: str, root: Path = ROOT) -> Iterator[Engine]:
    """Those that are installed, the best first."""
    language = language.partition("_")[0]
    mbrola = (voice for voice in _MBROLA_VOICES.get(language, ()) if (root / "usr/share/mbrola" / voice).exists())
    voices = {
        PICO: shutil.which("pico2wave") and _PICO_VOICES.get(language),
        ESPEAK: shutil.which("espeak-ng") and language,
        MBROLA: shutil.which("espeak-ng") and shutil.which("mbrola") and next((f"mb-{each}" for each in mbrola), ""),
    }
    return (Engine(name, voice) for name in _BEST_FIRST.get(language, _USUAL_ORDER) if (voice := voices[name]))
