"""Saving, and telling the table when the disk, a button, the reader or the voice is at fault."""

import logging
from pathlib import PurePath

from companion.box.desk import Desk
from companion.box.widgets import tell
from companion.messages import _, in_english, pgettext
from hw.events import Key, ReaderLink, Stuck, VoiceBack, VoiceFault

log = logging.getLogger(__name__)

KEY_LABELS = {
    Key.UP: pgettext("button", "up"),
    Key.DOWN: pgettext("button", "down"),
    Key.LEFT: pgettext("button", "left"),
    Key.RIGHT: pgettext("button", "right"),
    Key.A: "A",
    Key.B: "B",
    Key.HOLD_A: _("hold A"),
}
_VOICE_FAULTS = {
    "missing": _("{program} is not installed."),
    "crashed": _("{program} has failed."),
    "slow": _("{program} is too slow."),
    "silent": _("No speaker is found."),
}


class Alerts:
    """Keeps track of faults, and words them for the title bar."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.hint = ""
        """A word in the title bar, until the next press."""
        self.stuck: set[Key] = set()
        self._reader_lost = self._voice_comes_and_goes = False
        self._fault: str | None = None

    def note(self, event: Stuck | ReaderLink | VoiceFault | VoiceBack) -> bool:
        """Take note of a fault or of its end, and return whether there is something new to show."""
        if isinstance(event, VoiceFault):
            return self._note_silence(event)
        if isinstance(event, VoiceBack):
            self._desk.outbox.voice_fault, self._voice_comes_and_goes = "", True
            return False
        if isinstance(event, Stuck):
            if event.stuck:
                self.stuck.add(event.key)
            else:
                self.stuck.discard(event.key)
            return True
        is_lost = not event.connected
        if is_lost == self._reader_lost:
            return False
        self._reader_lost = is_lost
        self.hint = _("🎲 reader back") if event.connected else _("🎲 reader gone")
        return True

    def _note_silence(self, fault: VoiceFault) -> bool:
        """Note that the voice has failed, unless that is known.

        The voice's menu shows the cause until someone sets the voice again.
        """
        if self._desk.outbox.voice_fault:
            return False
        self._desk.outbox.voice_fault = _VOICE_FAULTS[fault.kind].format(program=PurePath(fault.program).name[:20])
        if not self._voice_comes_and_goes:
            self.hint = _("🔇 no voice")
            log.warning("No voice: %s", in_english(self._desk.outbox.voice_fault))
        return True

    def shown(self) -> str:
        """Return the most urgent alert, or an empty string."""
        if self._desk.session.saving.fault:
            return _("⚠ not saved")
        if self._desk.session.prefs.locked:
            return _("🔒 hold A")
        return _("⚠ {button} stuck").format(button=KEY_LABELS[min(self.stuck)]) if self.stuck else ""

    @property
    def has_news(self) -> bool:
        saving = self._desk.session.saving
        return saving.has_damage_to_tell or saving.fault != self._fault

    def save(self) -> None:
        """Save all changes, and tell of any damage that was found and of a disk that begins or ceases to refuse."""
        saving = self._desk.session.saving
        saving.save()
        if damage := saving.take_damage():
            tell(self._desk, _("⚠ Repaired"), damage)
        if saving.fault != self._fault:
            self._fault = fault = saving.fault
            log.warning(f"Cannot save ({fault}): play goes on in memory" if fault else "Saving works again")
