"""The voice's rows in the menu."""

from collections.abc import Sequence
from functools import partial

from companion.box.announcer import say_again
from companion.box.desk import Desk
from companion.box.scene import Item, Scene
from companion.box.widgets import Value, edit, menu, tick
from companion.messages import _, pgettext
from companion.messages.words import SAMPLE
from companion.session.prefs import VOLUMES, Voice

VOICE_LABELS = {Voice.OFF: _("off"), Voice.TURNS: _("turns only"), Voice.EVERYTHING: pgettext("voice", "everything")}
_TITLE, _VOLUME, _SAYS = _("Voice"), _("Volume"), pgettext("the voice's menu: off, turns only or everything", "Says")


def voice_item(desk: Desk) -> Item:
    note = _("⚠ fault") if desk.outbox.voice_fault else VOICE_LABELS[desk.session.prefs.voice]
    return Item("voice", _TITLE, desk.opener(_voice_page), note=note)


def again_item(desk: Desk) -> Item:
    def again() -> None:
        desk.go_to_game()
        say_again(desk)

    return Item("say-again", _("🔊 Say it again"), again)


def set_voice(desk: Desk, voice: Voice | None = None, volume: int | None = None) -> None:
    desk.session.prefs.set_voice(voice, volume)
    try_the_voice(desk, [] if voice is Voice.OFF else [SAMPLE])


def try_the_voice(desk: Desk, sentences: Sequence[str] = (SAMPLE,)) -> None:
    """Say a sample in place of whatever is being said. A fault is then reported anew."""
    desk.outbox.voice_fault, desk.outbox.sample = "", sentences


def _voice_page(desk: Desk) -> Scene:
    def choose(voice: str) -> None:
        set_voice(desk, Voice(voice))
        desk.pages.close()

    prefs = desk.session.prefs
    how_much = Value(_TITLE, tuple(Voice), prefs.voice, lambda voice: VOICE_LABELS[Voice(voice)])
    items = [Item("says", _SAYS, partial(edit, desk, how_much, choose), note=VOICE_LABELS[prefs.voice])]
    items.append(Item("volume", _VOLUME, desk.opener(_volume_page), note=f"{prefs.volume}/{len(VOLUMES)}"))
    if desk.session.playing and prefs.voice is not Voice.OFF:
        items.append(again_item(desk))
    return menu(desk, _TITLE, items, desk.outbox.voice_fault)


def _volume_page(desk: Desk) -> Scene:
    """Return the list of volumes. It stays open, so that one level after another can be heard."""
    items = (
        Item(
            str(level),
            str(level),
            partial(set_voice, desk, volume=level),
            note=tick(level == desk.session.prefs.volume),
        )
        for level in VOLUMES
    )
    return menu(desk, _VOLUME, items, cursor=desk.session.prefs.volume - 1)
