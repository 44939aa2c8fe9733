"""systemd's end of the socket for the box's own Wi-Fi."""

import socket
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

from companion.system.hotspot import Hotspot


@contextmanager
def answering_hotspot():
    """Yields the box's end, and a function that takes its request, answers with a line, and returns the connection."""
    with TemporaryDirectory() as short, socket.socket(socket.AF_UNIX) as listener, ExitStack() as connections:
        listener.bind(f"{short}/wifi")
        listener.listen()
        listener.settimeout(30)

        def answer(line):
            connection = connections.enter_context(listener.accept()[0])
            connection.settimeout(30)
            connection.sendall(f"{line}\n".encode())
            return connection

        yield Hotspot(f"{short}/wifi"), answer
