"""The listening socket, and the address at which a phone finds it."""

import errno
import fcntl
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

from companion.messages import Message, _

ANYWHERE = ("0.0.0.0", "::")
_SIOCGIFADDR = 0x8915
_DEAD_AFTER_MILLISECONDS = 30_000
# Columns of /proc/net/route.
_INTERFACE, _MASK = 0, 7


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens at an address, or raise OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        if sys.platform == "linux":
            # Connections inherit this, so a phone that has left the house gives up its place among the listeners.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _DEAD_AFTER_MILLISECONDS)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def why_not_listening(error: OSError, host: str, port: int) -> str:
    reasons: dict[int | None, Message] = {
        errno.EADDRINUSE: _("Port {port} is in use by another program."),
        errno.EACCES: _("Port {port} is not allowed: use one above 1023."),
        errno.EADDRNOTAVAIL: _("{host} is not an address of this machine."),
    }
    reason = reasons.get(error.errno, _("Cannot listen on {host}, port {port}: {cause}."))
    return reason.format(host=host, port=port, cause=error.strerror)


def public_address(host: str, port: int) -> str:
    """Return HOST:PORT as a browser should be given it."""
    if host in ANYWHERE:
        host = lan_address() or local_name()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def local_name() -> str:
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


def lan_address() -> str | None:
    """Return this machine's address on its network, if it has one.

    The kernel is asked, so nothing is sent anywhere and no router is needed.
    """
    if sys.platform != "linux":
        return None
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for name in routed_interfaces(Path("/proc/net/route").read_text(errors="replace")):
            with suppress(OSError):
                answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                return socket.inet_ntoa(answer[20:24])
    return None


def routed_interfaces(table: str) -> list[str]:
    """Return the interfaces in the kernel's routing table.

    The one that leads to the router comes first, and then wireless ones, such as a hotspot.
    """
    rows = [line.split() for line in table.splitlines()[1:] if line.strip()]
    # The default route is the one whose mask is 0.
    rows.sort(key=lambda row: (int(row[_MASK], 16) != 0, not row[_INTERFACE].startswith("wl")))
    return list(dict.fromkeys(row[_INTERFACE] for row in rows))
