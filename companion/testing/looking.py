"""Screens of a game, to check and to look at."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from companion.box.pages.asking import question_screen
from companion.box.pages.face import in_big_face
from companion.games import find_game
from companion.kit.game import AnyGame
from companion.messages.pictures import told_apart
from companion.messages.words import Names
from companion.screens.draw import draw
from companion.screens.model import Screen
from companion.vocabulary.dialog import View
from companion.vocabulary.header import Header


def screen_of(
    header: Header, view: View[Any], three_buttons: bool = False, game: AnyGame | None = None, *, big_face: bool = False
) -> Screen:
    game = game or find_game(header.game)
    screen = question_screen(game, view.state, game.ask(view), Names(game.players(header, view.state)))
    screen = replace(screen, pictures=told_apart(screen.names.players))
    screen = in_big_face(screen, game, view) if big_face else screen
    return replace(screen, cursor=0) if three_buttons else screen


def save_sheet(screens: Iterable[tuple[str, Screen]], path: Path, columns: int = 4, scale: int = 2) -> None:
    """Save one picture of many screens, which are given as (caption, screen)."""
    frames = [(caption, draw(screen).image) for caption, screen in screens]
    across, down = 128 * scale + 16, 64 * scale + 28
    sheet = Image.new("L", (columns * across, -(-len(frames) // columns) * down), 70)
    for index, (caption, frame) in enumerate(frames):
        x, y = index % columns * across + 8, index // columns * down + 20
        sheet.paste(frame.resize((128 * scale, 64 * scale)), (x, y))
        ImageDraw.Draw(sheet).text((x, y - 14), caption, fill=255)
    sheet.save(path, optimize=True)
