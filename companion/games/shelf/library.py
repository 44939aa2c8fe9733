"""The sheets that ship with the box, and the family's own in the store. One of their own hides a shipped one.

A game copies its sheet into its header, so nothing here can change a stored game.
"""

import json
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from companion.errors import CompanionError
from companion.games.shelf.file import VERSION, SheetFile, parse_sheet
from companion.messages import _
from companion.store import Store
from companion.store.named import SHEET
from companion.textfile import folded, quoted

FOLDER = Path(__file__).parent / "sheets"
ROOM = 400_000
"""Bytes for all of a family's sheets. They all stay in memory."""


def file_name(title: str) -> str:
    """Without its ending: "6-nimmt" for "6 nimmt!". A title in another alphabet may have none."""
    letters = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))


def shipped_sheets() -> list[SheetFile]:
    return [_shipped(path) for path in _shipped_paths().values()]


def shipped_sheet(title: str) -> SheetFile | None:
    """It reads one file at most."""
    path = _shipped_paths().get(file_name(title))
    return file if path and folded((file := _shipped(path)).title) == folded(title) else None


def own_sheets(store: Store) -> list[SheetFile]:
    return list(filter(None, map(_read, store.all_of(SHEET).values())))


def own_sheet(store: Store, title: str) -> SheetFile | None:
    return _read(store.get(SHEET, folded(title)))


def all_sheets(store: Store) -> list[SheetFile]:
    files = {folded(file.title): file for file in (*shipped_sheets(), *own_sheets(store))}
    return [files[key] for key in sorted(files, key=by_the_alphabet)]


def by_the_alphabet(title: str) -> str:
    return _without_accents(folded(title))


def find_sheet(store: Store, title: str) -> SheetFile | None:
    return own_sheet(store, title) or shipped_sheet(title)


def save_sheet(store: Store, file: SheetFile) -> None:
    """In place of any other with its title."""
    kept = {"version": VERSION, **file.values()}
    if len(json.dumps(store.all_of(SHEET) | {folded(file.title): kept})) > ROOM:
        fault = _("The family's sheets would be larger than the limit of {limit:,} bytes: remove one first.")
        raise CompanionError(fault.format(limit=ROOM))
    store.put(SHEET, folded(file.title), kept)


def remove_sheet(store: Store, title: str) -> None:
    if not own_sheet(store, title):
        fault = _("{title} comes with the box, and stays") if shipped_sheet(title) else _("there is no sheet {title}")
        raise CompanionError(fault.format(title=quoted(title)))
    store.put(SHEET, folded(title), None)


def _without_accents(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


@cache
def _shipped_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


@cache
def _shipped(path: Path) -> SheetFile:
    return parse_sheet(path.read_text("utf-8"))


def _read(kept: object) -> SheetFile | None:
    """One that was garbled on the disk, or that a later release wrote, is passed over and stays there."""
    return _parsed(json.dumps(kept)) if isinstance(kept, dict) and kept.get("version") == VERSION else None


@lru_cache(maxsize=256)
def _parsed(kept: str) -> SheetFile | None:
    try:
        file = SheetFile.of(json.loads(kept))
    except CompanionError:
        return None
    return file if file.title else None
