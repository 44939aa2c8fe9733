"""The mock box in a terminal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import MemoryHandler
from random import Random

from companion.box.daemon import Daemon
from companion.errors import CompanionError
from hw.terminal import Terminal

_PATIENCE_SECONDS = 5.0
_THROWS = 100
_PIPS = tuple("123456")


@contextmanager
def in_terminal(daemon: Daemon, title: str, *, playable: bool = True) -> Iterator[None]:
    """Show the mock box in the terminal for as long as the block runs."""
    mocks = daemon.hardware.mocks
    if mocks is None:
        raise CompanionError("only the mock hardware can be shown in a terminal")
    random = Random()

    def throw_dice() -> str | None:
        """Return a reader's line that fits the game, if dice are due.

        It throws ordinary dice, or the game's own, until they fit.
        """
        dice = daemon.box.dice
        if not dice.due():
            return None
        own = daemon.box.session.at_table().game.faces
        kinds = [_PIPS + own, own, _PIPS] if own else [_PIPS]
        throws = (tuple(random.choices(kind, k=dice.due())) for kind in kinds for _ in range(_THROWS))
        return next((f"ROLL {' '.join(faces)}" for faces in throws if dice.fits(faces)), None)

    def ask_for_dice() -> str | None:
        try:
            return daemon.ask(throw_dice).result(_PATIENCE_SECONDS)
        except TimeoutError:
            return None

    with (
        _log_held_back(),
        Terminal(mocks, title=title, dice=ask_for_dice, quit=daemon.stop, playable=playable) as terminal,
    ):
        daemon.watchers.append(terminal.refresh)
        yield


@contextmanager
def _log_held_back() -> Iterator[None]:
    """Hold the log's messages back until the block ends, because they would scribble over the panel."""
    root = logging.getLogger()
    handlers = root.handlers
    held = [MemoryHandler(1000, logging.CRITICAL + 1, handler) for handler in handlers]
    root.handlers = [*held]
    try:
        yield
    finally:
        root.handlers = handlers
        for handler in held:
            handler.close()
