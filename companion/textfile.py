"""Text as people's editors save it, and text that is safe to print."""

import codecs
import logging
import re
import unicodedata
from pathlib import Path

from bs4 import UnicodeDammit

from companion.errors import CompanionError
from companion.messages import _

MEGABYTE = 1_000_000
JOINERS = "\u200c\u200d"
"""They can't be seen, but are part of Persian and Indic spelling, and of some emoji."""
# Latin-1 reads any bytes at all, so the library never goes on to a slow guess. A file that gets that far is refused.
_ANY_BYTES = "latin-1"
_ENCODINGS = ["utf-8", "windows-1252", _ANY_BYTES]
# Up to 64 characters, which end before a plain letter or a space if they can.
_PIECE = re.compile(r".{1,64}(?=[\0-\u02ff]|\Z)|.{64}", re.DOTALL)

# It warns of lost characters when a file is merely empty.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_text(path: Path, limit: int) -> str:
    """Return the text of a file of at most `limit` bytes. No more than that is ever read."""
    return decode(read_bytes(path, limit), limit, str(path))


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a file up to one byte past the limit, by which `decode` knows that there was more."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise CompanionError(f"{path}: cannot be read: {error.strerror}") from error


def decode(raw: bytes, limit: int, origin: str) -> str:
    """Return UTF-8, UTF-16 or Windows-1252 as text, with composed accents and plain line ends."""
    if len(raw) > limit:
        size = f"{limit // MEGABYTE} MB" if limit % MEGABYTE == 0 else f"{limit:,} bytes"
        raise CompanionError(_("{file}: it is larger than the limit of {size}").format(file=origin, size=size))
    if raw in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        # The library knows this mark only when something follows it.
        return ""
    reading = UnicodeDammit(raw, user_encodings=_ENCODINGS)
    text = reading.unicode_markup or ""
    if reading.original_encoding == _ANY_BYTES or "\0" in text:
        raise CompanionError(_("{file}: it is not a text file: save it as UTF-8").format(file=origin))
    # Some DOS tools end a file with Ctrl-Z.
    return composed(text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n"))


def composed(text: str) -> str:
    """Make one character of each letter and its accents.

    It works in pieces, as a long run of accents takes quadratic time.
    """
    return text if text.isascii() else _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def folded(name: str) -> str:
    """Return a name in the form by which names are compared: case, spaces and how accents were typed don't count."""
    return composed(" ".join(name.casefold().split()))


def is_plain(text: str) -> bool:
    """Tell whether text is free of controls, private characters, and the marks that steer its direction."""
    return all(unicodedata.category(char) not in ("Cc", "Cf", "Co", "Cs") or char in JOINERS for char in text)


def printable(text: str) -> str:
    """Return the text with whatever could steer a terminal written out as an escape."""
    return "".join(
        char if char.isprintable() or char in JOINERS or char == "\n" else ascii(char)[1:-1] for char in text
    )


def quoted(text: str, longest: int = 60) -> str:
    """Quote a person's text for a message, made harmless and cut to a readable length."""
    return '"' + printable(text[:longest]) + ('..."' if len(text) > longest else '"')
