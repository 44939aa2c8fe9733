"""Engines that write down what they are given."""

import re
import unicodedata
from dataclasses import replace

from companion.box.autoplay import Autoplay
from companion.system.config import Settings
from hw.wiring import VoiceWiring

PATIENCE = 30
# A word of capitals, a number run into letters, or a full stop inside a sentence.
_ABBREVIATION = re.compile(r"\b[A-Z]{2,}\b|\d[^\W\d]|[^\W\d]\d|\.\s*[a-z]|\d\.\s\w|\b[A-Z][a-z]{0,2}\.\s*\d")


def with_voice(*command, device=None, **settings):
    plain = Settings(**settings)
    return replace(plain, wiring=replace(plain.wiring, voice=VoiceWiring(True, tuple(map(str, command)), device)))


class Transcript:
    def __init__(self, file):
        self.file = file
        self.command = ("tee", "-a", file)
        file.touch()

    def take(self, box):
        """What has been said since the last time."""
        assert box.daemon.hardware.speaker.finish(PATIENCE)
        said = self.file.read_text("utf-8").splitlines()
        self.file.write_text("")
        return said


def play_aloud(box, seed=2):
    """To the end, by presses that wait for the voice. Yields each screen."""
    players = Autoplay(box.daemon, seed)
    while not players.over:
        screens = []
        assert box.daemon.hardware.speaker.finish(PATIENCE)
        players.move(lambda key, screens=screens: screens.append(box.press([key]).screen))
        yield from screens


def unspeakable(sentence):
    """Its icons, symbols and abbreviations."""
    odd = [char for char in sentence if unicodedata.category(char)[0] in "SC" or char in "*#&/@%_()[]{}·…"]
    return odd + _ABBREVIATION.findall(sentence)
