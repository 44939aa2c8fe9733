"""The one format of the database, the copies and a backup: a line of JSON behind its CRC-32."""

import json
import sqlite3
from typing import Any
from zlib import crc32

CHECK_LENGTH = 8
_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


class Damaged(sqlite3.DatabaseError):
    """A file holds something that was never written, or lacks something that was."""


def seal(content: object, place: str) -> bytes:
    """Return JSON as a line behind its check. The check covers `place` too, so a line that has strayed fails it."""
    text = _JSON.encode(content).encode(errors="backslashreplace") + b"\n"
    return _check(text, place) + text


def is_sound(line: object, place: str) -> bool:
    """Tell whether a line passes its check."""
    return isinstance(line, bytes) and line.startswith(_check(line[CHECK_LENGTH + 1 :], place))


def unseal(line: bytes, place: str) -> Any:
    """Return what a line holds. Raises Damaged if it fails its check."""
    if not is_sound(line, place):
        raise Damaged("a line fails its check")
    return json.loads(line[CHECK_LENGTH + 1 :])


def short_hash(facts: object) -> str:
    """Return 64 bits that stand for some JSON. hashlib would load OpenSSL, which costs the box megabytes of memory."""
    text = json.dumps(facts).encode()
    return f"{crc32(text):08x}{crc32(text[::-1]):08x}"


def _check(text: bytes, place: str) -> bytes:
    return b"%08x " % crc32(text, crc32(place.encode()))
