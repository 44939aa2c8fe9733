"""The part of the menu that is about the box itself."""

from collections import deque
from collections.abc import Callable
from functools import partial

from companion.box.desk import Desk
from companion.box.pages.face import face_item
from companion.box.pages.machine.about import ABOUT, about
from companion.box.pages.machine.parts import PARTS, parts_page
from companion.box.pages.machine.phone import phone_item
from companion.box.pages.machine.voice import voice_item
from companion.box.scene import Item, Scene, scene
from companion.box.widgets import confirm, confirm_loss, menu, tell
from companion.messages import _, plural
from companion.screens.model import Layout, Screen
from companion.session.prefs import BRIGHTNESSES
from companion.system.faults import IN_RAM
from companion.vocabulary.pad import Side

_LEVELS = {"low": _("low"), "medium": _("medium"), "high": _("high")}


def machine_page(desk: Desk) -> Scene:
    prefs, services = desk.session.prefs, desk.services
    levels = list(BRIGHTNESSES)
    dimmer = levels[levels.index(prefs.brightness) - 1]
    items = []
    if services.phone:
        items.append(phone_item(desk, services.phone))
    items += [
        face_item(desk),
        Item(
            "sound", _("Sound"), partial(prefs.set, "sound", not prefs.sound), note=_("on") if prefs.sound else _("off")
        ),
        voice_item(desk),
        Item("brightness", _("Brightness"), partial(prefs.set, "brightness", dimmer), note=_LEVELS[prefs.brightness]),
    ]
    if services.parts_chooser:
        items.append(Item("parts", PARTS, desk.opener(parts_page, services.parts_chooser)))
    items.append(Item("test-inputs", _("Test buttons and dice"), partial(_test_inputs, desk)))
    if services.test_pattern:
        items.append(Item("test-display", _("Test the display"), partial(_test_display, desk, services.test_pattern)))
    items.append(Item("about", ABOUT, partial(about, desk), note=_("⚠ fault") if services.faults else ""))
    if services.switch_off:
        items.append(Item("switch-off", _("Switch off"), partial(_ask_to_switch_off, desk, services.switch_off)))
    return menu(desk, _("The box"), items)


def _test_inputs(desk: Desk) -> None:
    heard: deque[str] = deque(maxlen=1)
    count = 0

    def listen(name: str) -> None:
        nonlocal count
        heard.append(name)
        count += 1

    def page() -> Scene:
        prompt = _("Press or throw anything.\nHold A to leave.")
        tag = plural("{count} seen", "{count} seen").format(count=count)
        screen = Screen(Layout.QUESTION, _("Test"), tag, orders=tuple(heard), prompt=prompt)
        return Scene(screen, held=desk.pages.close, listen=listen)

    desk.pages.show(page)


def _test_display(desk: Desk, pattern: Callable[[], tuple[str, ...]]) -> None:
    desk.pages.show(
        lambda: scene(Screen(Layout.PICTURE, picture=pattern()), [Item("ok", _("OK"), desk.pages.close, Side.A)])
    )
    tell(
        desk,
        _("Test the display"),
        _("Next comes an arrow that points up, in a frame that should be whole on all four sides."),
    )


def _ask_to_switch_off(desk: Desk, switch_off: Callable[[], None]) -> None:
    act = partial(_switch_off, desk, switch_off)
    if desk.session.saving.fault or IN_RAM in desk.services.faults:
        text = (
            _("The disk is at fault. All that is not saved will be lost.") if desk.session.saving.fault else IN_RAM[1]
        )
        confirm_loss(desk, _("Switch off?"), text, _("switch off"), _("Hold A to switch off."), act)
    else:
        confirm(desk, _("Switch off?"), _("The game is saved. Pulling the plug is safe too."), _("switch off"), act)


def _switch_off(desk: Desk, switch_off: Callable[[], None]) -> None:
    desk.pages.close()
    switch_off()
    desk.outbox.goodbye_at = desk.services.clock()
    tell(desk, _("Goodbye"), _("Pull the plug once the Pi's green light has stopped blinking."))
