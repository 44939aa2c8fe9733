"""The lines of JSON that qemu's monitor and its guest agent both speak."""

import json
import socket

from tests.vm.host import SLOWNESS, wait_for


class Channel:
    def __init__(self, address):
        self._socket = socket.socket(socket.AF_UNIX)
        wait_for("qemu", lambda: self._socket.connect_ex(str(address)) == 0)
        self._heard = b""

    def close(self):
        self._socket.close()

    def ask(self, command, **arguments):
        self.send(command, **arguments)
        while "return" not in (answer := self.receive()):
            assert "error" not in answer, answer
        return answer["return"]

    def send(self, command, **arguments):
        self._socket.sendall(json.dumps({"execute": command, "arguments": arguments}).encode() + b"\n")

    def receive(self, seconds=60 * SLOWNESS):
        self._socket.settimeout(seconds)
        while b"\n" not in self._heard:
            news = self._socket.recv(65536)
            assert news, "the machine is off"
            self._heard += news
        line, _, self._heard = self._heard.partition(b"\n")
        return json.loads(line)
