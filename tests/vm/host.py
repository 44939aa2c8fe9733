"""What this computer gives the pretend Pi: a folder, and a processor."""

import os
import time
from pathlib import Path

FOLDER = Path(os.environ.get("VM_DIR", Path(__file__).parents[2] / "build/vm"))


def _has_kvm():
    """Inside another virtual machine, /dev/kvm may be there with no processor behind it that can boot a kernel."""
    return os.access("/dev/kvm", os.W_OK) and bool({"vmx", "svm"} & set(Path("/proc/cpuinfo").read_text().split()))


# With icount the machine's clock counts a nanosecond for each instruction, however busy this computer is.
_PROCESSORS = {"kvm": "-accel kvm -cpu host", "tcg": "-accel tcg -cpu qemu64 -icount shift=0"}
ACCELERATOR = "kvm" if _has_kvm() else "tcg"
PROCESSOR = _PROCESSORS[ACCELERATOR]
SLOWNESS = 1 if ACCELERATOR == "kvm" else 5


def wait_for(what, look, seconds=60):
    """The first true answer of `look`. It is asked less and less often, since asking slows the machine down."""
    began = time.monotonic()
    while not (answer := look()):
        waited = time.monotonic() - began
        assert waited < seconds * SLOWNESS, f"waited in vain for {what}"
        time.sleep(min(0.02 + waited / 10, 1))
    return answer
