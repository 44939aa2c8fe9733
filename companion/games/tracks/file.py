"""Track files: TOML that families can share."""

import json
import textwrap
from pathlib import Path

from companion.errors import CompanionError
from companion.games import guess_game
from companion.games.tracks.named import PRACTICE_NOTE, NamedTrack, playable, track_name, track_rules
from companion.textfile import read_text
from companion.tomlfile import LARGEST_FILE, parse_shared
from companion.vocabulary.names import LONGEST_NAME

VERSION = 1
_KEYS = ("version", "game", "name", "squares", "bridges")


def read_track(path: Path) -> NamedTrack:
    text = read_text(path, LARGEST_FILE)
    try:
        return parse_track(text, path.stem[:LONGEST_NAME])
    except CompanionError as error:
        raise CompanionError(f"{path}: {error}") from error


def parse_track(text: str, unnamed: str = "Track") -> NamedTrack:
    """Parse the text of a track file. `unnamed` is the track's name if the file gives none."""
    # A record calls the squares "track", so a line that was copied from one works too.
    values = parse_shared(text, "track", _KEYS, VERSION, other_names={"track": "squares"})
    for key, example in (("game", "the game's name"), ("squares", "start plain*3 ...")):
        if key not in values:
            raise CompanionError(f'a track needs a line such as {key} = "{example}"')
    game = guess_game(_text(values, "game"))
    track = playable(game, track_rules(game).parse(_text(values, "squares"), _text(values, "bridges")))
    return NamedTrack(game, track_name(_text(values, "name") or unnamed), track)


def format_track(named: NamedTrack) -> str:
    """Return the text of a track's file."""
    lines = named.track.settings()
    note = f": {PRACTICE_NOTE}" if named.is_practice else ""
    parts = [f"# A track for Tabletop Companion{note}.", f"version = {VERSION}"]
    parts += [f'game = "{named.game.name}"', f"name = {json.dumps(named.name, ensure_ascii=False)}"]
    parts.append(f'squares = """\n{textwrap.fill(lines["track"], 72)}\n"""')
    if "bridges" in lines:
        parts.append(f'bridges = "{lines["bridges"]}"')
    return "\n".join(parts) + "\n"


def _text(values: dict[str, object], key: str) -> str:
    value = values.get(key, "")
    parts = value if isinstance(value, list) and key in ("squares", "bridges") else [value]
    if not all(isinstance(part, str) for part in parts):
        raise CompanionError(f"{key}: expected text in quotes")
    return " ".join(map(str, parts))
