"""The pretend Pi under qemu: one core, a Zero 2 W's memory, a USB serial port, a sound card, and no network card."""

import re
import shlex
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.vm.agent import Agent
from tests.vm.channel import Channel
from tests.vm.host import FOLDER, PROCESSOR, wait_for

# Nothing in the machine needs protecting. At fixed addresses, qemu translates a program once and not at each start.
_KERNEL_LINE = "console=ttyS0 quiet panic=-1 mitigations=off norandmaps nokaslr init_on_alloc=0 cryptomgr.notests"
_AS_PI = "setpriv --reuid pi --regid pi --init-groups --reset-env env -C /home/pi LANG=C.UTF-8"


class Machine:
    """It runs on a copy of the card, inside a `with`. To `resume` is to go on from where `save` left that card."""

    def __init__(self, card, *, resume=False, waveshare=False):
        self.waveshare, self._resume = waveshare, resume
        self._scratch = tempfile.TemporaryDirectory(dir=FOLDER, prefix="run-")
        self._folder = Path(self._scratch.name)
        self.card, self.sound = self._folder / "card.qcow2", self._folder / "sound.wav"
        self._qemu, self._connections = None, []
        if card.suffix == ".img":
            subprocess.run(["qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", card, self.card], check=True)
        else:
            shutil.copy(card, self.card)

    def __enter__(self):
        try:
            self.switch_on("-loadvm saved" * self._resume)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.cut_power()
        self._scratch.cleanup()

    def switch_on(self, more_options=""):
        here = self._folder
        options = f"""
            -nodefaults -display none -no-reboot {PROCESSOR} -smp 1 -m 512 -serial file:console
            -kernel ../kernel -initrd ../initrd -append '{_KERNEL_LINE} pretend_pi.waveshare={self.waveshare:d}'
            -drive file=card.qcow2,if=virtio -drive file=../stick.img,if=virtio,format=raw,readonly=on
            -qmp unix:monitor,server=on,wait=off
            -device virtio-serial -chardev socket,id=agent,path=agent,server=on,wait=off
            -device virtserialport,chardev=agent,name=org.qemu.guest_agent.0
            -device qemu-xhci -chardev socket,id=reader,path=reader,server=on,wait=off
            -audiodev wav,id=sound,path=sound.wav -device intel-hda -device hda-output,audiodev=sound {more_options}
        """
        self._qemu = subprocess.Popen(["qemu-system-x86_64", *shlex.split(options)], cwd=here, stdin=subprocess.DEVNULL)
        self._monitor, self.agent = Channel(here / "monitor"), Agent(here / "agent")
        self._reader = socket.socket(socket.AF_UNIX)
        self._connections = [self._monitor, self.agent, self._reader]
        self._monitor.ask("qmp_capabilities")
        wait_for("the machine to boot", self.agent.answers, 120)

    def save(self, card):
        """Ends the machine, and leaves its card and its memory in that file."""
        self.root("sync")
        assert self._monitor.ask("human-monitor-command", **{"command-line": "savevm saved"}) == ""
        self._monitor.send("quit")
        self.wait_until_off()
        self.card.replace(card)

    def cut_power(self):
        """Whatever the kernel has not yet sent to the card is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
        for connection in self._connections:
            connection.close()

    def wait_until_off(self):
        wait_for("the machine to go off", lambda: self._qemu.poll() is not None)
        self.cut_power()

    def shut_down(self):
        self.agent.begin("systemctl poweroff")
        self.wait_until_off()

    def reboot(self):
        self.shut_down()
        self.switch_on()

    def begin(self, script, *, as_root=False):
        """As the user pi, with the groups that a new login would have."""
        login = f"{_AS_PI} bash -o pipefail -ec {shlex.quote(script)}"
        return self.agent.begin(script if as_root else login)

    def attempt(self, script, *, as_root=False):
        process = self.begin(script, as_root=as_root)
        return wait_for(script, lambda: self.agent.outcome(process), 600)

    def run(self, script, *, as_root=False):
        done = self.attempt(script, as_root=as_root)
        assert done.status == 0, f"{script}\n{done.output}"
        return done.output.strip()

    def root(self, script):
        return self.run(script, as_root=True)

    def plug_in_reader(self):
        self._reader.connect(str(self._folder / "reader"))
        self._monitor.ask("device_add", driver="usb-serial", chardev="reader")

    def print_from_reader(self, line):
        self._reader.sendall(line.encode() + b"\r\n")

    def logged_at(self, message):
        """The seconds from the kernel's start to each time that it said this, in the last boot."""
        console = (self._folder / "console").read_text(errors="replace")
        return [float(seconds) for seconds in re.findall(rf"\[ *([\d.]+)\] {message}", console)]
