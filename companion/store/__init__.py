"""The data folder: games, and what the menu remembers, in SQLite."""

from companion.store.database import StoreError
from companion.store.folder import daemon_running, default_folder, only_daemon
from companion.store.rows import SavedGame
from companion.store.store import Store

__all__ = ["SavedGame", "Store", "StoreError", "daemon_running", "default_folder", "only_daemon"]
