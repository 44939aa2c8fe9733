"""Merging an imported record into the saved game that has its id."""

from companion.referee.match import AnyMatch
from companion.store.clock import Clock
from companion.store.durable.packed import Head, PackedGame
from companion.store.imported import Imported
from companion.store.merging.games import Merged, merged
from companion.store.packing import as_played
from companion.store.results import latecomers
from companion.store.roster import Roster
from companion.vocabulary.header import Header


def with_record(ours: PackedGame, match: AnyMatch, imported: Imported, roster: Roster, clock: Clock) -> Merged | None:
    """Return our game with the moves that the record adds, or None if the record is of another game.

    A record that has gone another way may have been typed over an exported one, and so counts as another game.
    """
    if not _has_header(ours.head, match.header, roster):
        return None
    origin, packed, joins = imported
    head = ours.head._replace(
        actions=packed.head.actions,
        digest=packed.head.digest,
        draft=(),
        scored=False,
        over=False,
        ended=origin.ended,
        seconds=origin.seconds,
        best_of=origin.best_of,
    )
    names = latecomers(entry for number in joins for entry in match.actions[number - 1].added)
    latecomer_ids = {name: key for name in names if (key := _latecomer_called(name, ours.head, roster))}
    theirs = as_played(PackedGame(head, packed.chunks), match, joins, roster, clock, latecomer_ids)
    result = merged(ours, theirs, roster)
    return None if result.has_parted else result


def _has_header(head: Head, header: Header, roster: Roster) -> bool:
    """Tell whether a header is this game's. Its players may have been renamed since it was written."""
    if (head.game, head.settings, len(head.players)) != (header.game, header.settings, len(header.players)):
        return False
    return header.players == head.players or all(map(roster.has_gone_by, head.people, header.players))


def _latecomer_called(name: str, head: Head, roster: Roster) -> str | None:
    """Return the id of the game's latecomer who has this name, or else of one who had it."""
    if (person := roster.find(name)) and person in map(roster.by_id, head.joined):
        return person.id
    return next((key for key in head.joined if roster.has_gone_by(key, name)), None)
