"""Where the phone page listens, and the names it answers to."""

import re

from companion.system.config.section import SettingsError
from companion.textfile import quoted

_HOST = r"[a-z0-9_][a-z0-9_.-]{0,252}"
_ADDRESS = re.compile(rf"(?:({_HOST})|\[([0-9a-f.]*:[0-9a-f:.]{{1,44}})\]):([0-9]{{1,5}})")


def parse_address(text: str) -> tuple[str, int]:
    """Parse HOST:PORT, with an IPv6 host in brackets. Port 0 leaves the choice to the system."""
    match = _ADDRESS.fullmatch(text.strip().lower())
    if not match or int(match[3]) > 65535 or not _has_valid_labels(match[1] or "ipv6"):
        raise SettingsError(f"expected HOST:PORT such as 0.0.0.0:8080, with a port up to 65535, found {quoted(text)}")
    return match[1] or match[2], int(match[3])


def parse_host(text: str) -> str:
    """Check a host name, and return it in lower case without a final dot."""
    host = text.strip().lower().removesuffix(".")
    if not re.fullmatch(_HOST, host) or not _has_valid_labels(host):
        raise SettingsError(f"expected a host name such as games.lan, with no http:// or port, found {quoted(text)}")
    return host


def _has_valid_labels(host: str) -> bool:
    # The socket library raises a UnicodeError for an empty label, or one of 64 characters or more.
    return all(0 < len(label) < 64 for label in host.removesuffix(".").split("."))
