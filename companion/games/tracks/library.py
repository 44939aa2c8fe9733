"""Named tracks in the store. A game copies its track into its header, so nothing here can change a stored game."""

from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from companion.errors import CompanionError
from companion.kit.game import AnyGame
from companion.messages import _
from companion.store import Store
from companion.store.named import TRACK
from companion.textfile import folded, quoted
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


def tracks_of(store: Store, game: AnyGame) -> list[NamedTrack]:
    """Return a game's tracks: the family's own, and then the practice track."""
    if not game.tracks:
        return []
    own = filter(None, (_read(game, kept) for kept in store.all_of(_store_kind(game)).values()))
    return [*own, NamedTrack(game, PRACTICE, game.tracks.practice)]


def find_track(store: Store, game: AnyGame, name: str) -> NamedTrack | None:
    """Return the track of this name, whatever its letter case and spacing, or None."""
    return next((each for each in tracks_of(store, game) if folded(each.name) == folded(name)), None)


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


def save_track(store: Store, named: NamedTrack) -> None:
    """Save a track in place of any other with its name. Raises CompanionError if it can't be played."""
    game, name = named.game, track_name(named.name)
    _refuse_practice(name)
    squares, bridges = playable(game, named.track)
    store.put(_store_kind(game), folded(name), {"name": name, "squares": squares, "bridges": bridges})


def remove_track(store: Store, named: NamedTrack) -> None:
    _refuse_practice(named.name)
    store.put(_store_kind(named.game), folded(named.name), None)


def unused_name(store: Store, game: AnyGame) -> str:
    """Return the first of "Track 1", "Track 2" and so on that is free."""
    names = (str(_("Track {number}").format(number=number)) for number in count(1))
    return next(name for name in names if not find_track(store, game, name))


def _read(game: AnyGame, kept: Any) -> NamedTrack | None:
    """Read a stored track. One that is garbled gives None, and stays on the disk."""
    try:
        track = Track(tuple(kept["squares"]), tuple(map(tuple, kept["bridges"])))
        return NamedTrack(game, clean_name(kept["name"]), track_rules(game).checked(track))
    except (CompanionError, LookupError, TypeError, ValueError, AttributeError):
        return None


def _refuse_practice(name: str) -> None:
    if folded(name) in (folded(PRACTICE), AS_PLAYED):
        text = _('"{name}" is the built-in track, which stays as it is: give a copy another name')
        raise CompanionError(text.format(name=name))


def _store_kind(game: AnyGame) -> str:
    return TRACK + game.name
