"""The box's pages that a phone can open and close. Each function is an act for `Box.perform`."""

from companion.box.announcer import say_again
from companion.box.desk import Desk
from companion.box.pages.machine.parts import parts_page
from companion.box.pages.machine.phone import leave_code_page
from companion.box.pages.machine.voice import VOICE_LABELS, set_voice
from companion.box.pages.menu import open_menu
from companion.box.pages.setup.seating import seat_players
from companion.kit.game import AnyGame

__all__ = [
    "VOICE_LABELS",
    "close_pages",
    "leave_code_page",
    "say_again",
    "set_up",
    "set_voice",
    "show_menu",
    "show_parts",
]


def close_pages(desk: Desk) -> None:
    desk.pages.close_all()


def show_menu(desk: Desk) -> None:
    desk.pages.close_all()
    open_menu(desk)


def show_parts(desk: Desk) -> None:
    desk.pages.close_all()
    if chooser := desk.services.parts_chooser:
        desk.open(parts_page, chooser)


def set_up(desk: Desk, game: AnyGame, players: tuple[str, ...]) -> None:
    """Go on as if the game and its players had been chosen on the buttons."""
    desk.go_home()
    seat_players(desk, game, players)
