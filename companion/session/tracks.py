"""One game's tracks in the store. A game copies its track into its header, so nothing here changes a stored game."""

from itertools import count
from typing import Any

from companion.errors import CompanionError
from companion.games.tracks.named import AS_PLAYED, PRACTICE, NamedTrack, playable, track_name, track_rules
from companion.games.tracks.walk import Walk
from companion.kit.game import AnyGame
from companion.messages import _
from companion.store import Store
from companion.store.named import TRACK
from companion.textfile import folded
from companion.vocabulary.names import clean_name
from companion.vocabulary.track import Track

_TAUGHT_SO_FAR, _TAUGHT_FURTHEST = "teaching", "taught furthest"


class Tracks:
    def __init__(self, store: Store, game: AnyGame) -> None:
        self._store, self._game, self._kind = store, game, TRACK + game.name

    def all(self) -> list[NamedTrack]:
        """Return the family's own, and then the practice track."""
        if not (rules := self._game.tracks):
            return []
        own = filter(None, map(self._read, self._store.all_of(self._kind).values()))
        return [*own, NamedTrack(self._game, PRACTICE, rules.practice)]

    def find(self, name: str) -> NamedTrack | None:
        """Return the track of this name, whatever its letter case and spacing."""
        if self._game.tracks and folded(name) == folded(PRACTICE):
            return NamedTrack(self._game, PRACTICE, self._game.tracks.practice)
        return self._read(self._store.get(self._kind, folded(name)))

    def save(self, name: str, track: Track) -> None:
        """Save a track in place of any other with its name. Raises CompanionError if it can't be played."""
        _refuse_built_in(name := track_name(name))
        squares, bridges = playable(self._game, track)
        self._store.put(self._kind, folded(name), {"name": name, "squares": squares, "bridges": bridges})

    def remove(self, name: str) -> None:
        _refuse_built_in(name)
        self._store.put(self._kind, folded(name), None)

    def unused_name(self) -> str:
        """Return the first of "Track 1", "Track 2" and so on that is free."""
        names = (str(_("Track {number}").format(number=number)) for number in count(1))
        return next(name for name in names if not self.find(name))

    def walk(self) -> Walk:
        """Return the track that is being taught, as far as it has got."""
        return Walk(tuple(self._store.get(_TAUGHT_SO_FAR, self._game.name, ())))

    def furthest_walk(self) -> Walk:
        """Return that track as it was at its longest, before any steps back."""
        return Walk(tuple(self._store.get(_TAUGHT_FURTHEST, self._game.name, ())))

    def keep_walk(self, walk: Walk, *, is_furthest: bool) -> None:
        self._store.put(_TAUGHT_SO_FAR, self._game.name, list(walk.words) or None)
        if is_furthest:
            self._store.put(_TAUGHT_FURTHEST, self._game.name, list(walk.words) or None)

    def _read(self, stored: Any) -> NamedTrack | None:
        """Read a stored track. One that is garbled gives None, and stays on the disk."""
        try:
            track = Track(tuple(stored["squares"]), tuple(map(tuple, stored["bridges"])))
            return NamedTrack(self._game, clean_name(stored["name"]), track_rules(self._game).checked(track))
        except (CompanionError, LookupError, TypeError, ValueError, AttributeError):
            return None


def _refuse_built_in(name: str) -> None:
    if folded(name) in (folded(PRACTICE), AS_PLAYED):
        text = _('"{name}" is the built-in track, which stays as it is: give a copy another name')
        raise CompanionError(text.format(name=name))
