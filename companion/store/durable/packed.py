"""A game as it is stored: a head with its facts, and its actions in parts."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count, zip_longest
from typing import Any, NamedTuple
from zlib import crc32

from companion.referee.header import Header
from companion.referee.match import Action, entries_at, shared
from companion.store.durable.lines import CHECK_LENGTH, is_sound, seal, unseal

ACTIONS_A_PART = 32
"""A press rewrites only the last part, and a long game is still few enough lines to be mended in one step."""
LARGEST_NUMBER = 2**31
"""No id or counter gets this far, unless it is garbled."""


class SavedGame(NamedTuple):
    id: int
    series: int
    """The first game of the championship that it belongs to."""
    started: str
    """By the box's clock, which may be wrong: games are ordered by id."""
    header: Header
    cursor: int = 0
    draft: tuple[str, ...] = ()
    entries: int = 0
    winners: tuple[int, ...] = ()

    def describe(self) -> dict[str, Any]:
        """As JSON, for a list of games."""
        facts = {"id": self.id, "series": self.series, "started": self.started, "game": self.header.game}
        return facts | {"players": list(self.header.players), "entries": self.entries, "winners": list(self.winners)}


class Head(NamedTuple):
    """All of a game but its actions. `SavedGame` and `PastGame` explain the fields that they share."""

    id: int
    revision: int
    """Rises with each change, so that of two versions the newer is known."""
    erased: bool = False
    """An erased game leaves a head with only its `uid`, so that no older copy or backup brings it back."""
    uid: str = ""
    series: int = 0
    championship: str = ""
    """Stands for `series` on any box."""
    best_of: int = 0
    started: str = ""
    ended: str = ""
    seconds: float = 0.0
    game: str = ""
    players: tuple[str, ...] = ()
    """The header's names as they were at the start. The names that are shown come from `people`."""
    settings: Mapping[str, str] = {}
    people: tuple[str, ...] = ()
    """Ids by seat, with the latecomers."""
    joined: tuple[str, ...] = ()
    """Every latecomer, also on a line of play that was undone."""
    cursor: int = 0
    draft: tuple[str, ...] = ()
    entries: int = 0
    winners: tuple[int, ...] = ()
    over: bool = False
    scored: bool = False
    """Whether the rules have been asked for the title, the scores, the sides and who is best."""
    title: str = ""
    """Its own, as a score sheet has. Empty if it goes by the title of its rules."""
    scores: tuple[int | None, ...] = ()
    sides: tuple[tuple[int, ...], ...] = ()
    lowest_wins: bool = False
    fingerprint: str = ""
    """Of a finished game's record, without its names."""
    actions: int = 0
    digest: int = 0
    """Of the parts' checks, so that a part which is missing or stale is noticed."""


class PackedGame(NamedTuple):
    head: Head
    parts: tuple[bytes, ...] = ()

    def is_whole(self) -> bool:
        sound = all(is_sound(part, _place(index)) for index, part in enumerate(self.parts))
        return sound and _digest(self.parts) == self.head.digest

    def part(self, index: int) -> list[Any]:
        return list(unseal(self.parts[index], _place(index)))

    def actions_in(self, index: int) -> list[Action]:
        return [
            Action(parent, shared(source), tuple(map(shared, took_back)), tuple(map(shared, added)))
            for parent, source, took_back, added in self.part(index)
        ]

    def actions(self) -> list[Action]:
        return [action for index in range(len(self.parts)) for action in self.actions_in(index)]

    def with_actions(self, actions: Sequence[Any], changed: Iterable[int] = ()) -> "PackedGame":
        """With the `changed` actions, and any that it lacks, taken from `actions`. They are numbered from 1."""
        parts, had = list(self.parts), self.head.actions
        rewritten = {number - 1 for number in changed if number <= had}
        touched = {at // ACTIONS_A_PART for at in rewritten}
        if len(actions) > had:
            touched.update(range(had // ACTIONS_A_PART, (len(actions) - 1) // ACTIONS_A_PART + 1))
        for index in sorted(touched):
            first = index * ACTIONS_A_PART
            old = self.part(index) if index < len(self.parts) else []
            part = [actions[at] if at in rewritten else action for at, action in enumerate(old, first)]
            part += actions[first + len(part) : first + ACTIONS_A_PART]
            parts[index : index + 1] = [seal(part, _place(index))]
        return PackedGame(self.head._replace(actions=max(had, len(actions)), digest=_digest(parts)), tuple(parts))

    def parts_in_common(self, other: "PackedGame") -> int:
        pairs = zip(count(), self.parts, other.parts)
        return next((index for index, own, its in pairs if own != its), min(len(self.parts), len(other.parts)))

    def changed(self, **facts: Any) -> "PackedGame":
        """The next revision."""
        return PackedGame(self.head._replace(revision=self.head.revision + 1, **facts), self.parts)


def head_line(head: Head) -> bytes:
    defaults = Head._field_defaults
    return seal({name: fact for name, fact in head._asdict().items() if fact != defaults.get(name)}, "head")


# The database and the copy hold the same line, so the second reading is free.
@lru_cache(maxsize=2)
def read_head(line: bytes) -> Head:
    return Head(**{name: _frozen(fact) for name, fact in unseal(line, "head").items()})


def pieced_together(head: Head, versions: Iterable[Sequence[bytes]]) -> PackedGame:
    """As much of a game as damaged versions of its parts still hold between them. It ends at the first gap."""
    actions: list[Any] = []
    for index, lines in enumerate(zip_longest(*versions, fillvalue=b"")):
        place = _place(index)
        part: list[Any] = max((unseal(line, place) for line in lines if is_sound(line, place)), key=len, default=[])
        actions += part
        if len(part) < ACTIONS_A_PART:
            break
    game = PackedGame(head._replace(actions=0)).with_actions(actions)
    if len(actions) <= head.actions:
        # A cursor past the end is how whoever opens the game knows that moves are gone.
        return game.changed()
    # It is the head that is out of date.
    entries = len(entries_at(game.actions(), len(actions)))
    return game.changed(cursor=len(actions), draft=(), entries=entries, scored=False)


def _frozen(fact: Any) -> Any:
    return tuple(map(_frozen, fact)) if isinstance(fact, list) else fact


def _place(index: int) -> str:
    return f"part {index}"


def _digest(parts: Iterable[bytes]) -> int:
    return crc32(b"".join([part[:CHECK_LENGTH] for part in parts]))
