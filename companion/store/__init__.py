"""The data folder: games, people, and what the menu remembers.

`backup` and `restore` are left out of these imports, as a starting box does not need them.
"""

from companion.store.durable.damage import Damage
from companion.store.durable.database import StoreError
from companion.store.durable.folder import daemon_running, default_folder, one_writer, only_daemon
from companion.store.history import Championship, Figures, Page
from companion.store.imported import Imported
from companion.store.person import Person
from companion.store.saved import SavedGame
from companion.store.store import BEST_OF, Store

__all__ = [
    "BEST_OF",
    "Championship",
    "Damage",
    "Figures",
    "Imported",
    "Page",
    "Person",
    "SavedGame",
    "Store",
    "StoreError",
    "daemon_running",
    "default_folder",
    "one_writer",
    "only_daemon",
]
