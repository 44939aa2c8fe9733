"""What the box remembers between games, over what the settings file says."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any

from companion.games import AT_HOME
from companion.kit.game import AnyGame
from companion.messages.words import COLOURS
from companion.store import Store
from companion.store.durable.values import PHONE, PREF
from companion.system.config import Settings
from companion.vocabulary.header import Header
from hw.wiring import Wiring

_SET_AFTER = "set after game"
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
        self._values = store.all_of(PREF)

    def get(self, name: str, default: Any = None) -> Any:
        value = self._values.get(name)
        return default if value is None else value

    def set(self, name: str, value: Any) -> None:
        """Remember a value, or forget it with None. A sequence must be a list, as it is when it is read back."""
        if value != self._values.get(name):
            self._values[name] = value
            self._store.put(PREF, name, value)

    def read_again(self) -> None:
        self._values = self._store.all_of(PREF)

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
        """The wiring of the settings, with what the menu has changed."""
        wiring = self._settings.wiring
        return replace(wiring, voice=replace(wiring.voice, on=self.voice is not Voice.OFF))

    @property
    def volume(self) -> int:
        return next((level for level in VOLUMES if level == self.get("volume")), _USUAL_VOLUME)

    def set_voice(self, voice: Voice | None, volume: int | None) -> None:
        """Set how much is said, and how loud. None leaves either as it is."""
        self.set("voice", voice.value if voice else self.get("voice"))
        self.set("volume", volume or self.get("volume"))

    @property
    def locked(self) -> bool:
        """Whether the buttons do nothing until A is held. The reader and the phones still work."""
        return bool(self.get("locked"))

    @property
    def brightness(self) -> str:
        # A garbled value must not raise: the frame that would show the error needs a brightness too.
        name = str(self.get("brightness"))
        return name if name in BRIGHTNESSES else "high"

    @property
    def players(self) -> tuple[str, ...]:
        """The people who have been added, and then those in the settings."""
        people = self._store.roster
        added = [person.name for person in people.all() if person.added and not person.hidden]
        in_the_settings = (people.find(name, formerly=True) or name for name in self._settings.players)
        offered = (each for each in in_the_settings if isinstance(each, str) or not each.hidden)
        return distinct([*added, *(each if isinstance(each, str) else each.name for each in offered)])

    @property
    def colours(self) -> tuple[str, ...]:
        names = {**self._settings.colours, **self.get("colours", {})}
        return tuple(names.get(colour, colour) for colour in COLOURS)

    def set_colours(self, colours: Mapping[str, str]) -> None:
        self.set("colours", dict(colours))

    def phones(self) -> dict[str, int]:
        """Return the hash of each paired phone's token, with its place in the order of pairing."""
        return self._store.all_of(PHONE)

    def set_phones(self, phones: Mapping[str, int]) -> None:
        for name in self.phones().keys() | phones.keys():
            self._store.put(PHONE, name, phones.get(name))

    def options(self, game: AnyGame) -> Mapping[str, str]:
        """Return the options that the family has set for a game."""
        return dict(self.get(f"options {game.key}", {}))

    def set_option(self, game: AnyGame, key: str, value: str) -> None:
        self.set(f"options {game.key}", {**self.options(game), key: value})
        self.note_as_set(game, [key], self._store.last_id)

    def forget_rules(self, game: AnyGame) -> None:
        """Forget its house rules and teams. Preferences about its questions stay."""
        recorded = {option.key for option in game.setup.options if option.recorded}
        others = {key: value for key, value in self.options(game).items() if key not in recorded}
        self.set(f"options {game.key}", others or None)
        self.set(f"sides {game.key}", None)
        self.note_as_set(game, recorded, self._store.last_id)

    def forget_plays(self, game: AnyGame) -> None:
        """Forget who played it last, and that it was played."""
        self.set(f"people {game.key}", None)
        self.set(f"sides {game.key}", None)
        self.set("last played", [key for key in self.last_played if key != game.key] or None)

    def forget_game(self, game: AnyGame) -> None:
        """Forget all that is kept under its name."""
        self.forget_plays(game)
        self.set(f"options {game.key}", None)
        self._store.put(_SET_AFTER, game.key, None)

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
        """Return the teams of its `line_up`, as in a header."""
        return str(self.get(f"sides {game.key}") or "")

    def line_up(self, game: AnyGame) -> tuple[str, ...]:
        """Return who played it last, unless one of them has been hidden, merged or removed since."""
        people = [self._store.roster.by_id(key) for key in self.get(f"people {game.key}", ())]
        names = distinct([person.name for person in people if person and not person.hidden])
        return names if len(names) == len(people) else ()

    def set_line_up(self, game: AnyGame, players: Sequence[str]) -> None:
        self.set(f"people {game.key}", [self._store.roster.seat(name).id for name in players] or None)

    def track(self, game: AnyGame) -> str:
        """Return the name of the track that was last chosen, or nothing."""
        return str(self.get(f"track {game.key}", ""))

    def set_track(self, game: AnyGame, name: str) -> None:
        self.set(f"track {game.key}", name)
        self.note_as_set(game, [TRACK], self._store.last_id)

    def set_since(self, game: AnyGame, number: int) -> frozenset[str]:
        """Return the options, and TRACK, that have been set since the game with this id began."""
        # Not cached, because `companion track add` may write it while the box runs.
        after = self._store.get(_SET_AFTER, game.key, {})
        # Earlier releases did not note when something was set.
        ever_set = [*self.options(game), *([] if self.get(f"track {game.key}") is None else [TRACK])]
        return frozenset(key for key in (*after, *ever_set) if after.get(key, number) >= number)

    def note_as_set(self, game: AnyGame, keys: Iterable[str], after_game: int) -> None:
        noted = self._store.get(_SET_AFTER, game.key, {}) | dict.fromkeys(keys, after_game)
        self._store.put(_SET_AFTER, game.key, noted or None)


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Return each name once, whatever its letter case."""
    firsts: dict[str, str] = {}
    for name in names:
        firsts.setdefault(name.casefold(), name)
    return tuple(firsts.values())
