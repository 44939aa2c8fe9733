"""What a family does with its games, once for the box, the page and the command line.

It knows no screen, and it is the only way to the store for all three.
"""

from companion.session.opening import open_for_the_box, open_session
from companion.session.session import Session
from companion.store import BEST_OF, Figures, Imported, Person, SavedGame, StoreError, default_folder
from companion.store import daemon_running as box_is_running
from companion.store import only_daemon as holding_the_folder

__all__ = [
    "BEST_OF",
    "Figures",
    "Imported",
    "Person",
    "SavedGame",
    "Session",
    "StoreError",
    "box_is_running",
    "default_folder",
    "holding_the_folder",
    "open_for_the_box",
    "open_session",
]
