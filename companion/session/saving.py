"""What a running box has to know about its disk, and to do for it."""

from companion.store import Store
from companion.store.durable.values import BOX


class Saving:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def fault(self) -> str | None:
        """Why the last save failed. Play then goes on in memory."""
        return self._store.fault

    def save(self) -> None:
        """Make every change durable, or else set `fault`."""
        self._store.flush()

    @property
    def has_damage_to_tell(self) -> bool:
        return self._store.has_damage_to_tell

    def take_damage(self) -> str:
        """Return what the table should be told about damage that was found since the last call, if any was."""
        damage = self._store.take_damage()
        return damage.message if damage else ""

    @property
    def needs_upkeep(self) -> bool:
        """Whether there are games to check, mend or migrate."""
        return self._store.upkeep.can_go_on

    def do_upkeep(self) -> None:
        """Do a few milliseconds of that. Raises StoreError while another program has the database locked."""
        self._store.upkeep.step()

    def count_start(self) -> int:
        """Note that the box has started, and return how often it has."""
        starts: int = self._store.get(BOX, "starts", 0) + 1
        self._store.put(BOX, "starts", starts)
        return starts
