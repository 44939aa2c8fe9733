"""Is this a Raspberry Pi?"""

from pathlib import Path

ROOT = Path("/")


def pi_model(root: Path = ROOT) -> str | None:
    """The model's name, or None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n ")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None
