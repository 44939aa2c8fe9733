"""A game as it is stored: a head with its facts, and its actions in chunks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count, zip_longest
from typing import Any, NamedTuple
from zlib import crc32

from companion.referee.match import Action, entries_at, shared
from companion.store.durable.lines import CHECK_LENGTH, is_sound, seal, unseal

ACTIONS_A_CHUNK = 32
"""Few, as a press rewrites the last chunk, yet enough that a long game can be mended in one step."""
LARGEST_NUMBER = 2**31
"""No id or counter gets this far, unless it is garbled."""


class Head(NamedTuple):
    """All of a game but its actions. `SavedGame` explains the fields that they share."""

    id: int
    revision: int
    """Rises with each change, so that of two versions the newer is known."""
    erased: bool = False
    """An erased game leaves a head with only its `uid`, so that no older copy or backup brings it back."""
    uid: str = ""
    series: int = 0
    championship: str = ""
    """The id of its championship, which unlike `series` is the same on every box."""
    best_of: int = 0
    started: str = ""
    ended: str = ""
    seconds: float = 0.0
    game: str = ""
    players: tuple[str, ...] = ()
    """The header's names as they were at the start. The names that are shown come from `people`."""
    settings: Mapping[str, str] = {}
    people: tuple[str, ...] = ()
    """The ids of its people by seat, with the latecomers."""
    joined: tuple[str, ...] = ()
    """The id of every latecomer, also on a line of play that was undone."""
    cursor: int = 0
    draft: tuple[str, ...] = ()
    entries: int = 0
    winners: tuple[int, ...] = ()
    over: bool = False
    scored: bool = False
    """Whether the rules have been asked for the title, the scores, the sides and who is best."""
    title: str = ""
    """Its own title, as a score sheet has. Empty if it goes by the title of its rules."""
    scores: tuple[int | None, ...] = ()
    sides: tuple[tuple[int, ...], ...] = ()
    lowest_wins: bool = False
    fingerprint: str = ""
    """A hash of a finished game's record, without its names."""
    actions: int = 0
    digest: int = 0
    """A hash of the chunks' checks, so that a chunk which is missing or stale is noticed."""


class PackedGame(NamedTuple):
    """A game's head, and its actions as sealed lines of up to ACTIONS_A_CHUNK each."""

    head: Head
    chunks: tuple[bytes, ...] = ()

    def is_whole(self) -> bool:
        """Tell whether every chunk passes its check, and they are the ones that the head expects."""
        sound = all(is_sound(chunk, _place(index)) for index, chunk in enumerate(self.chunks))
        return sound and _digest(self.chunks) == self.head.digest

    def chunk(self, index: int) -> list[Any]:
        """Return the actions of one chunk, as JSON has them."""
        return list(unseal(self.chunks[index], _place(index)))

    def actions_in(self, index: int) -> list[Action]:
        return [
            Action(parent, shared(source), tuple(map(shared, took_back)), tuple(map(shared, added)))
            for parent, source, took_back, added in self.chunk(index)
        ]

    def actions(self) -> list[Action]:
        return [action for index in range(len(self.chunks)) for action in self.actions_in(index)]

    def with_actions(self, actions: Sequence[Any], changed: Iterable[int] = ()) -> "PackedGame":
        """Return the game with the `changed` actions, and any that it lacks, from `actions`. They count from 1."""
        chunks, had = list(self.chunks), self.head.actions
        rewritten = {number - 1 for number in changed if number <= had}
        touched = {at // ACTIONS_A_CHUNK for at in rewritten}
        if len(actions) > had:
            touched.update(range(had // ACTIONS_A_CHUNK, (len(actions) - 1) // ACTIONS_A_CHUNK + 1))
        for index in sorted(touched):
            first = index * ACTIONS_A_CHUNK
            old = self.chunk(index) if index < len(self.chunks) else []
            chunk = [actions[at] if at in rewritten else action for at, action in enumerate(old, first)]
            chunk += actions[first + len(chunk) : first + ACTIONS_A_CHUNK]
            chunks[index : index + 1] = [seal(chunk, _place(index))]
        return PackedGame(self.head._replace(actions=max(had, len(actions)), digest=_digest(chunks)), tuple(chunks))

    def chunks_in_common(self, other: "PackedGame") -> int:
        """Return how many chunks the two versions begin with alike."""
        pairs = zip(count(), self.chunks, other.chunks)
        return next((index for index, own, its in pairs if own != its), min(len(self.chunks), len(other.chunks)))

    def changed(self, **facts: Any) -> "PackedGame":
        """Return the next revision, with these facts changed in its head."""
        return PackedGame(self.head._replace(revision=self.head.revision + 1, **facts), self.chunks)


def head_line(head: Head) -> bytes:
    """Return a head as a sealed line, without the facts that have their default."""
    defaults = Head._field_defaults
    return seal({name: fact for name, fact in head._asdict().items() if fact != defaults.get(name)}, "head")


# The database and the copy hold the same line, so the second reading is free.
@lru_cache(maxsize=2)
def read_head(line: bytes) -> Head:
    return Head(**{name: _frozen(fact) for name, fact in unseal(line, "head").items()})


def pieced_together(head: Head, versions: Iterable[Sequence[bytes]]) -> PackedGame:
    """Return as much of a game as damaged versions of its chunks hold between them. It ends at the first gap."""
    actions: list[Any] = []
    for index, lines in enumerate(zip_longest(*versions, fillvalue=b"")):
        place = _place(index)
        chunk: list[Any] = max((unseal(line, place) for line in lines if is_sound(line, place)), key=len, default=[])
        actions += chunk
        if len(chunk) < ACTIONS_A_CHUNK:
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


def _digest(chunks: Iterable[bytes]) -> int:
    return crc32(b"".join([chunk[:CHECK_LENGTH] for chunk in chunks]))
