"""A track with the name that a family has given it."""

from dataclasses import replace
from typing import Any, NamedTuple

from companion.errors import CompanionError
from companion.kit.game import AnyGame
from companion.messages import _
from companion.textfile import quoted
from companion.vocabulary.names import clean_name
from companion.vocabulary.track import Track, TrackRules

FEWEST_SQUARES = 8
PRACTICE = "Practice"
"""The built-in track's name in the store, the API and the commands."""
AS_PLAYED = "(as played)"
"""The name of a track that is saved nowhere but in the game on the table."""
PRACTICE_NOTE = "our own design, not a published board"


class NamedTrack(NamedTuple):
    game: AnyGame
    name: str
    track: Track

    @property
    def is_practice(self) -> bool:
        return self.name == PRACTICE

    @property
    def is_built_in(self) -> bool:
        """Whether it can only be copied, and not changed or removed."""
        return self.name in (PRACTICE, AS_PLAYED)

    @property
    def label(self) -> str:
        if self.name == AS_PLAYED:
            return _("As in the last game")
        return _("Practice (our own design)") if self.is_practice else self.name


def track_rules(game: AnyGame) -> TrackRules[Any]:
    """Return a game's rules for tracks. Raises CompanionError if it has no tracks."""
    if not game.tracks:
        raise CompanionError(_("{game} has no tracks").format(game=game.title))
    return game.tracks


def playable(game: AnyGame, track: Track) -> Track:
    """Return `track` if it may be saved, or else raise CompanionError. A record may hold a shorter one."""
    rules = track_rules(game)
    return replace(rules, shortest=max(rules.shortest, FEWEST_SQUARES)).checked(track)


def track_name(text: str) -> str:
    """Clean a track's name. U+FFFE and U+FFFF are refused too, since they would spoil the SVG of its print."""
    if "\ufffe" in text or "\uffff" in text:
        raise CompanionError(_("the name {name} holds a character that cannot be shown").format(name=quoted(text)))
    return clean_name(text)
