"""What the box remembers between games, over what the settings file says."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any

from companion.config import Settings
from companion.games import AT_HOME
from companion.referee.game import AnyGame
from companion.referee.header import Header
from companion.screens.words import COLOURS
from companion.store import Store
from hw.wiring import Wiring

_KIND = "pref"
_CHANGES = "set for the next game"
_LAST_PLAYED = 4
TRACK = "track"
BRIGHTNESSES = {"low": 64, "medium": 150, "high": 255}
VOLUMES = {1: 12, 2: 25, 3: 45, 4: 70, 5: 100}
"""In percent."""
_USUAL_VOLUME = 4


class Voice(StrEnum):
    OFF = "off"
    TURNS = "turns"
    EVERYTHING = "everything"


class Prefs:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._values = store.all_of(_KIND)

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def set(self, name: str, value: Any) -> None:
        """Give a sequence as a list: the store returns lists, which never equal a tuple."""
        if value != self._values.get(name):
            self._values[name] = value
            self._store.put(_KIND, name, value)

    def read_again(self) -> None:
        self._values = self._store.all_of(_KIND)

    @property
    def sound(self) -> bool:
        return bool(self.get("sound", True))

    @property
    def voice(self) -> Voice:
        if (chosen := self.get("voice")) in tuple(Voice):
            return Voice(chosen)
        return Voice.EVERYTHING if self._settings.wiring.voice.on else Voice.OFF

    @property
    def wiring(self) -> Wiring:
        """That of the settings, with what the menu has changed."""
        wiring = self._settings.wiring
        return replace(wiring, voice=replace(wiring.voice, on=self.voice is not Voice.OFF))

    @property
    def volume(self) -> int:
        return next((level for level in VOLUMES if level == self.get("volume")), _USUAL_VOLUME)

    def set_voice(self, voice: Voice | None, volume: int | None) -> None:
        """None leaves that as it is."""
        self.set("voice", voice.value if voice else self.get("voice"))
        self.set("volume", volume or self.get("volume"))

    @property
    def locked(self) -> bool:
        """The buttons do nothing until A is held. The reader and the phones still work."""
        return bool(self.get("locked"))

    @property
    def brightness(self) -> str:
        # A garbled value must not raise: the frame that would show the error needs a brightness too.
        name = str(self.get("brightness"))
        return name if name in BRIGHTNESSES else "high"

    @property
    def players(self) -> tuple[str, ...]:
        """The people who have been added, in any order that they were given, and then those in the settings."""
        added = [person.name for person in self._store.people.all() if person.added]
        names = self._now_called([*self.get("players", ()), *added, *self._settings.players])
        return tuple(name for name in names if not self._is_hidden(name))

    @property
    def colours(self) -> tuple[str, ...]:
        names = {**self._settings.colours, **self.get("colours", {})}
        return tuple(names.get(colour, colour) for colour in COLOURS)

    def set_names(self, players: Sequence[str] | None, colours: Mapping[str, str] | None) -> None:
        """None leaves those as they are."""
        if players is not None:
            self.set("players", list(players))
            self._store.people.no_longer_added(but=players)
            for name in players:
                # The second call takes over a change of letter case.
                self._store.people.add(name)
                self._store.people.rename(name, name)
        if colours is not None:
            self.set("colours", dict(colours))

    def options(self, game: AnyGame) -> Mapping[str, str]:
        """The options that the family has set for a game."""
        return dict(self.get(f"options {game.key}", {}))

    def set_option(self, game: AnyGame, key: str, value: str) -> None:
        self.set(f"options {game.key}", {**self.options(game), key: value})
        self.set_changes(game, self.changes(game) | {key})

    def forget_rules(self, game: AnyGame) -> None:
        """All that was set for it, except for preferences about its questions."""
        recorded = {option.key for option in game.setup.options if option.recorded}
        self.set(
            f"options {game.key}", {key: value for key, value in self.options(game).items() if key not in recorded}
        )
        self.set_changes(game, ())
        self.set(f"sides {game.key}", None)

    @property
    def last_played(self) -> tuple[str, ...]:
        """The keys of a few games from the shelf, the latest first."""
        return tuple(self.get("last played", ()))

    def note_start(self, game: AnyGame, header: Header) -> None:
        self.set_line_up(game, header.players)
        self.set(f"sides {game.key}", header.settings.get("sides"))
        if game.name not in AT_HOME:
            self.set("last played", list(dict.fromkeys([game.key, *self.last_played]))[:_LAST_PLAYED])

    def sides(self, game: AnyGame) -> str:
        """Those of its `line_up`, as in a header."""
        return str(self.get(f"sides {game.key}") or "")

    def line_up(self, game: AnyGame) -> tuple[str, ...]:
        """Who played it last, unless one of them has been hidden or merged since."""
        played = self.get(f"line-up {game.key}", ())
        names = self._now_called(played)
        return () if len(names) < len(played) or any(map(self._is_hidden, names)) else names

    def set_line_up(self, game: AnyGame, players: Sequence[str]) -> None:
        self.set(f"line-up {game.key}", list(players))

    def track(self, game: AnyGame) -> str:
        """The name of the track that was last chosen, or nothing."""
        return str(self.get(f"track {game.key}", ""))

    def set_track(self, game: AnyGame, name: str) -> None:
        self.set(f"track {game.key}", name)
        self.set_changes(game, self.changes(game) | {TRACK})

    def changes(self, game: AnyGame) -> frozenset[str]:
        """The options, and TRACK, that have been set since a game of this kind last began."""
        # Not cached, because `companion track add` may write it while the box runs.
        return frozenset(self._store.get(_CHANGES, game.key, ()))

    def set_changes(self, game: AnyGame, keys: Collection[str]) -> None:
        self._store.put(_CHANGES, game.key, sorted(keys) or None)

    def _is_hidden(self, name: str) -> bool:
        return bool((person := self._store.people.find(name)) and person.hidden)

    def _now_called(self, names: Sequence[str]) -> tuple[str, ...]:
        return distinct([self._store.people.now_called(name) for name in names])


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    firsts: dict[str, str] = {}
    for name in names:
        firsts.setdefault(name.casefold(), name)
    return tuple(firsts.values())
