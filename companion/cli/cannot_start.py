"""A service that can't start says why on the panel, if that at least works."""

import time
from contextlib import suppress
from pathlib import Path

from companion.messages import _
from companion.messages.words import Names
from companion.screens.draw import draw, paginate
from companion.screens.model import Layout, Screen
from companion.session import box_is_running
from companion.system.config import Settings
from companion.system.config.parts import load_parts
from companion.system.service import Notifier
from companion.textfile import printable
from hw.board import ROOT
from hw.errors import HardwareError
from hw.hardware import only_the_panel

SECONDS_A_PAGE = 6.0
_MOST_PAGES = 3


def show_why_not(error: Exception, settings: Settings, folder: Path, root: Path = ROOT) -> None:
    """Show an error on the panel, a page at a time. The first page is then left there until systemd's next try."""
    Notifier().status(str(error))
    if box_is_running(folder):
        # The box that is running has the panel, and must not be drawn over.
        return
    pages = paginate(printable(str(error)), Names())[:_MOST_PAGES]
    frames = [draw(Screen(Layout.TEXT, _("⚠ Can't start"), prompt=page)).image for page in pages]
    with suppress(HardwareError), only_the_panel(load_parts(folder).fitted_to(settings.wiring), root) as display:
        for frame in frames:
            display.show(frame)
            time.sleep(SECONDS_A_PAGE)
        display.show(frames[0])
