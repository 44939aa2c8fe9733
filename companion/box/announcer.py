"""Hands the speaker as much of each announcement as the family wants to hear."""

import logging

from companion.box.desk import Desk
from companion.messages import CATALOGUES
from companion.session.prefs import VOLUMES, Voice
from hw.voice.speaker import Manner, Speaker

log = logging.getLogger(__name__)


class Announcer:
    def __init__(self, desk: Desk, speaker: Speaker | None) -> None:
        self._desk, self._speaker = desk, speaker
        self._announced = 0

    def speak(self) -> None:
        """Call it after the frame, which then does not wait even for the words to be found."""
        desk, voice = self._desk, self._desk.prefs.voice
        speech = desk.speech if desk.announcements != self._announced else None
        self._announced, sample, desk.sample = desk.announcements, desk.sample, None
        if sample is not None:
            self._say(list(map(desk.names.speak, sample)), cut_in=True)
        elif speech and voice is not Voice.OFF:
            try:
                self._say(speech.sentences(only_turns=voice is Voice.TURNS), cut_in=speech.cuts_in)
            except Exception as error:
                # The panel asks the game the same question, and offers the way out.
                log.error("A bug, please report it with `companion export`: %r", error)

    def _say(self, sentences: list[str], *, cut_in: bool) -> None:
        desk, chooser = self._desk, self._desk.services.chooser
        device = (chooser.wiring if chooser else desk.settings.wiring).voice.device
        manner = Manner(CATALOGUES.language, VOLUMES[desk.prefs.volume], device)
        if self._speaker:
            self._speaker.say(sentences, manner, cut_in=cut_in)
