"""How things stand, in a form that another thread may read."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PIL.Image import Image

from companion.box.daemon import Daemon
from companion.box.scene import Unfolded
from companion.kit.game import AnyGame
from companion.messages.words import Names
from companion.referee.match import READER
from companion.screens.model import Screen
from companion.session.speech import Speech
from companion.store import SavedGame
from companion.vocabulary.dialog import View


class Playing(NamedTuple):
    game: AnyGame
    saved: SavedGame
    view: View[Any]
    pictures: tuple[str, ...]


class Snapshot(NamedTuple):
    revision: int
    screen: Screen
    frame: Image | None
    names: Names
    table: Playing | None
    place: str
    fault: str | None
    playing: bool
    """False at home and during set-up, when `table` is the game before."""
    unfolded: Callable[[], Unfolded]
    turn_changes: int
    by_reader: bool
    """The last input came from the dice reader."""
    times: dict[int, str]
    """By seat: the time of the player on turn, or every player's clock. Empty if no timer counts."""
    time_runs: bool
    speech: Speech | None
    announcements: int
    orders_are_new: bool


def take_snapshot(daemon: Daemon) -> Snapshot:
    """On the box's thread, after every frame, so it only gathers what is there already."""
    box, desk = daemon.box, daemon.box.desk
    table = Playing(desk.table.game, desk.table.saved, desk.view(), desk.session.pictures) if desk.table else None
    return Snapshot(
        box.revision,
        box.screen,
        daemon.frame,
        desk.names,
        table,
        box.place,
        desk.store.fault,
        desk.playing,
        box.unfolded,
        desk.turn_changes,
        desk.source == READER,
        box.times,
        bool(desk.timekeeper.running_for),
        desk.speech,
        desk.announcements,
        desk.orders_are_new,
    )
