"""Is this a Raspberry Pi, and does it keep what is written?"""

from pathlib import Path

ROOT = Path("/")
_IN_RAM = ("overlay", "tmpfs", "ramfs")


def pi_model(root: Path = ROOT) -> str | None:
    """The model's name, or None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n ")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def is_in_ram(folder: Path, root: Path = ROOT) -> bool:
    """Whether all that is written there goes with the power, as under raspi-config's overlay file system."""
    try:
        mounts = [line.split() for line in (root / "proc/self/mounts").read_text(errors="replace").splitlines()]
    except OSError:
        return False
    # Of two at one place, the later covers the earlier.
    kinds = {Path(place.replace("\\040", " ")): kind for _device, place, kind, *_rest in mounts}
    folder = folder.resolve()
    return next((kinds[place] for place in (folder, *folder.parents) if place in kinds), "") in _IN_RAM
