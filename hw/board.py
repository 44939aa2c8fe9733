"""Finds out whether this is a Raspberry Pi, and whether a folder survives a restart."""

from pathlib import Path

ROOT = Path("/")
_IN_RAM = ("overlay", "tmpfs", "ramfs")


def pi_model(root: Path = ROOT) -> str | None:
    """Return the name of the Pi's model, or None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n ")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def is_in_ram(folder: Path, root: Path = ROOT) -> bool:
    """Return whether `folder` is held in RAM, as under raspi-config's overlay file system."""
    try:
        mounts = [line.split() for line in (root / "proc/self/mounts").read_text(errors="replace").splitlines()]
    except OSError:
        return False
    # Where two file systems are mounted at one place, the later one hides the earlier.
    kinds = {Path(place.replace("\\040", " ")): kind for _device, place, kind, *_rest in mounts}
    folder = folder.resolve()
    return next((kinds[place] for place in (folder, *folder.parents) if place in kinds), "") in _IN_RAM
