"""Making announcements, and handing the speaker as much of each as the family wants to hear."""

import logging
from dataclasses import replace

from companion.box.desk import Desk
from companion.errors import REPORT_BUG
from companion.messages import CATALOGUES
from companion.referee.match import READER
from companion.session.prefs import VOLUMES, Voice
from companion.session.speech import Speech
from hw.voice.speaker import Manner, Speaker

log = logging.getLogger(__name__)


def announce(desk: Desk, *remarks: str, orders: bool = False, turn: bool = False, cut_in: bool = False) -> None:
    """Put an announcement in the outbox: the box's own remarks, and then perhaps the orders and whose turn it is."""
    session, outbox = desk.session, desk.outbox
    if not session.table:
        return
    view = session.view()
    # A half-entered answer may still change, so it is left out. Dice from the reader are kept, even when said again.
    if desk.source != READER and not (outbox.speech and outbox.speech.view.draft == view.draft):
        view = replace(view, draft=())
    outbox.speech = Speech(session.table.game, session.names, view, remarks, orders, turn, cut_in)
    outbox.announcements += 1


def say_again(desk: Desk, *remarks: str) -> None:
    """Announce the orders and whose turn it is, in place of whatever is being said."""
    if desk.session.playing:
        announce(desk, *remarks, orders=desk.outbox.orders_are_new, turn=True, cut_in=True)


class Announcer:
    """Hands the speaker each new announcement in the outbox."""

    def __init__(self, desk: Desk, speaker: Speaker | None) -> None:
        self._desk, self._speaker = desk, speaker
        self._announced = 0

    def speak(self) -> None:
        """Say what is new in the outbox. This comes after the frame, which then doesn't wait for the words."""
        desk, voice = self._desk, self._desk.session.prefs.voice
        speech = desk.outbox.speech if desk.outbox.announcements != self._announced else None
        self._announced = desk.outbox.announcements
        sample, desk.outbox.sample = desk.outbox.sample, None
        if sample is not None:
            self._say(list(map(desk.session.names.speak, sample)), cut_in=True)
        elif speech and voice is not Voice.OFF:
            try:
                self._say(speech.sentences(only_turns=voice is Voice.TURNS), cut_in=speech.cuts_in)
            except Exception as error:
                # Logging is enough: the panel asks the game the same question, so it shows the page for a bug.
                log.error("%s: %r", REPORT_BUG, error)

    def _say(self, sentences: list[str], *, cut_in: bool) -> None:
        desk, chooser = self._desk, self._desk.services.parts_chooser
        device = (chooser.wiring if chooser else desk.session.settings.wiring).voice.device
        manner = Manner(CATALOGUES.language, VOLUMES[desk.session.prefs.volume], device)
        if self._speaker:
            self._speaker.say(sentences, manner, cut_in=cut_in)
