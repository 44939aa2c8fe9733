"""What the box is, where it is, and what is wrong with it."""

from companion.box.desk import Desk
from companion.box.pages.widgets import Text, read
from companion.messages import _, joined

ABOUT = _("About")


def about(desk: Desk) -> None:
    from importlib.metadata import version  # A starting box would wait for it.

    facts = [f"Tabletop Companion {version('tabletop-companion')}", *desk.services.whereabouts()]
    read(desk, [Text(ABOUT, joined(facts, "\n")), *(Text(*fault) for fault in desk.services.faults)])


def tell_faults(desk: Desk) -> None:
    if desk.services.faults:
        read(desk, [Text(*fault) for fault in desk.services.faults])
