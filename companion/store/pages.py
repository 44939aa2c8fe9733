"""Reading rows straight from the pages of a database file, as sqlite.org/fileformat2.html lays them out.

SQLite reaches a row through the pages above it, so one bad page can hide a whole table. Here a bad page
costs only the rows that were on it.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from companion.store.database import PAGE_SIZE, log_of
from companion.store.rows import Row

_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_LOG_HEADER = 32
# The page's number, the file's size if this frame ends a transaction, and a salt that is new each time round the log.
_FRAME = struct.Struct(">II8s8x")
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
# How much of a long row stays on its own page.
_MOST_IN_TABLE = PAGE_SIZE - 35
_MOST_IN_INDEX = (PAGE_SIZE - 12) * 64 // 255 - 23
_LEAST = (PAGE_SIZE - 12) * 32 // 255 - 23

Places = dict[int, tuple[int, int]]
"""By page number: an open file, and where in it the page's latest version lies."""


def scan(path: Path) -> Iterator[Row]:
    """The rows of every table, in no order. Nothing says that they make sense."""
    found = path.stat()
    places = _in_file(_held_open(path, (found.st_dev, found.st_ino)))
    with ExitStack() as opened:
        with suppress(FileNotFoundError):
            places |= _in_log(opened.enter_context(log_of(path).open("rb")).fileno())
        for number in places:
            yield from _rows_on(_page(places, number), places)


@cache
def _held_open(path: Path, identity: tuple[int, int]) -> int:
    """Never closed: that would drop the locks that any other connection of this process has on the file."""
    return os.open(path, os.O_RDONLY)


def _in_file(file: int) -> Places:
    return {number: (file, at) for number, at in enumerate(range(0, os.fstat(file).st_size, PAGE_SIZE), 1)}


def _in_log(file: int) -> Places:
    committed: Places = {}
    begun: Places = {}
    first_salt = None
    frame_size = _FRAME.size + PAGE_SIZE
    for at in range(_LOG_HEADER, os.fstat(file).st_size - frame_size + 1, frame_size):
        with suppress(OSError, struct.error):
            number, commits, salt = _FRAME.unpack(os.pread(file, _FRAME.size, at))
            first_salt = first_salt or salt
            if salt == first_salt:
                begun[number] = (file, at + _FRAME.size)
                if commits:
                    committed |= begun
                    begun = {}
    return committed


def _page(places: Places, number: int) -> bytes:
    try:
        file, at = places[number]
        return os.pread(file, PAGE_SIZE, at)
    except (KeyError, OSError):
        return b""


def _rows_on(page: bytes, places: Places) -> Iterator[Row]:
    if not page or page[0] not in (_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF):
        return
    first = 12 if page[0] == _INDEX_INTERIOR else 8
    for at in range(first, min(first + 2 * int.from_bytes(page[3:5]), len(page)), 2):
        try:
            yield _row_at(page, int.from_bytes(page[at : at + 2]), places)
        except (ValueError, IndexError, KeyError):
            continue


def _row_at(page: bytes, at: int, places: Places) -> Row:
    size, at = _varint(page, at + 4 * (page[0] == _INDEX_INTERIOR))
    if page[0] != _TABLE_LEAF:
        return _values(_payload(page, at, size, _MOST_IN_INDEX, places))
    # The id is kept in front of the row, which has a null in its place.
    row_id, at = _varint(page, at)
    return (row_id, *_values(_payload(page, at, size, _MOST_IN_TABLE, places))[1:])


def _payload(page: bytes, at: int, size: int, most: int, places: Places) -> bytes:
    here = size if size <= most else _LEAST + (size - _LEAST) % (PAGE_SIZE - 4)
    here = here if here <= most else _LEAST
    parts, onward, seen = [page[at : at + here]], page[at + here : at + here + 4], set()
    for _ in range(here, size, PAGE_SIZE - 4):
        if onward in seen:
            raise ValueError("a row's pages go round in a circle")
        seen.add(onward)
        overflow = _page(places, int.from_bytes(onward))
        onward = overflow[:4]
        parts.append(overflow[4:])
    payload = b"".join(parts)[:size]
    if len(payload) < size:
        raise ValueError("a row is cut short")
    return payload


def _values(payload: bytes) -> Row:
    """Only the types that the store writes: whole numbers and text."""
    types_end, type_at = _varint(payload, 0)
    at = types_end
    values: list[int | str | None] = []
    while type_at < types_end:
        kind, type_at = _varint(payload, type_at)
        if kind in (0, 8, 9):
            values.append(kind - 8 if kind else None)
            continue
        is_text = kind >= 13 and kind % 2
        end = at + ((kind - 13) // 2 if is_text else _INTEGER_SIZES[kind])
        values.append(payload[at:end].decode() if is_text else int.from_bytes(payload[at:end], signed=True))
        at = end
    if at != len(payload):
        raise ValueError("a row's values don't fill it")
    return tuple(values)


def _varint(raw: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. Nothing in a store needs the nine-byte form."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | raw[end] & 0x7F
        if raw[end] < 0x80:
            return value, end + 1
    raise ValueError("a number is too long")
