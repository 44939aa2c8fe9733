"""The part of the menu that is about the box itself."""

from collections import deque
from collections.abc import Callable
from functools import partial

from companion.box.desk import Desk
from companion.box.prefs import BRIGHTNESSES
from companion.box.scene import Item, Scene, scene
from companion.box.widgets import confirm, confirm_loss, menu, tell
from companion.screens.model import Layout, Screen, Side


def machine_page(desk: Desk) -> Scene:
    prefs, services = desk.prefs, desk.services
    levels = list(BRIGHTNESSES)
    dimmer = levels[levels.index(prefs.brightness) - 1]
    items = [
        *services.more_items(desk),
        Item("Sound", partial(prefs.set, "sound", not prefs.sound), note="on" if prefs.sound else "off"),
        Item("Brightness", partial(prefs.set, "brightness", dimmer), note=prefs.brightness),
        Item("Test buttons and dice", partial(_test_inputs, desk)),
    ]
    if services.test_pattern:
        items.append(Item("Test the display", partial(_test_display, desk, services.test_pattern)))
    if services.switch_off:
        items.append(Item("Switch off", partial(_ask_to_switch_off, desk, services.switch_off)))
    return menu(desk, "The box", items)


def _test_inputs(desk: Desk) -> None:
    heard: deque[str] = deque(maxlen=1)
    count = 0

    def listen(name: str) -> None:
        nonlocal count
        heard.append(name)
        count += 1

    def page() -> Scene:
        prompt = "Press or throw anything.\nHold A to leave."
        return Scene(
            Screen(Layout.QUESTION, "Test", f"{count} seen", orders=tuple(heard), prompt=prompt),
            held=desk.close,
            listen=listen,
        )

    desk.show(page)


def _test_display(desk: Desk, pattern: Callable[[], tuple[str, ...]]) -> None:
    desk.show(lambda: scene(Screen(Layout.PICTURE, picture=pattern()), [Item("OK", desk.close, Side.A)]))
    tell(
        desk,
        "Test the display",
        "Next comes an arrow that points up, in a frame that should be whole on all four sides.",
    )


def _ask_to_switch_off(desk: Desk, switch_off: Callable[[], None]) -> None:
    act = partial(_switch_off, desk, switch_off)
    if desk.store.fault:
        confirm_loss(
            desk, "Switch off?", "The disk is at fault. All that is not saved will be lost.", "switch off", act
        )
    else:
        confirm(desk, "Switch off?", "The game is saved. Pulling the plug is safe too.", "switch off", act)


def _switch_off(desk: Desk, switch_off: Callable[[], None]) -> None:
    desk.close()
    switch_off()
    tell(desk, "Goodbye", "Pull the plug once the Pi's green light has stopped blinking.")
