"""Switch the display's bus on in the Pi's config.txt, in one marked block.

Usage: boot_config.py CONFIG.TXT [DEVICE]. With no device, the block is removed. Prints "changed" if it wrote.
"""

import os
import re
import sys
from pathlib import Path

BEGIN = "# Tabletop Companion: begin"
END = "# Tabletop Companion: end"
# A block ends before any later BEGIN, so one whose END was deleted can't swallow the owner's lines.
BLOCK = re.compile(rf"^{BEGIN}(?:(?!^{BEGIN}).)*?^{END}[^\n]*\n?", re.MULTILINE | re.DOTALL)
OWN_SPEED = re.compile(r"^[ \t]*dtparam=[^#\n]*\bi2c(_arm|1)?_baudrate=", re.MULTILINE)


def bus_lines(device: str | None, others: str) -> list[str]:
    """Return the lines that switch on the bus of `device`. `others` is the rest of config.txt."""
    if device == "/dev/i2c-1":
        # A speed that the owner chose, perhaps for long wires, stays.
        return ["dtparam=i2c_arm=on"] + ([] if OWN_SPEED.search(others) else ["dtparam=i2c_arm_baudrate=400000"])
    if device in ("/dev/spidev0.0", "/dev/spidev0.1"):
        return ["dtparam=spi=on"]
    return []


def with_bus(text: str, device: str | None) -> str:
    """Return the file's text with the block for this device, and every other line as it was."""
    newline = "\r\n" if "\r\n" in text else "\n"
    others = BLOCK.sub("", text)
    lines = bus_lines(device, others)
    if not lines:
        return others
    # Without [all], the lines would belong to whichever model's section comes last.
    block = newline.join([BEGIN, "[all]", *lines, END, ""])
    if found := BLOCK.search(text):
        return others[: found.start()] + block + others[found.start() :]
    return others + (newline if others and not others.endswith("\n") else "") + block


def replace(path: Path, content: bytes) -> None:
    """Replace a file in one step, since a Pi with half a config.txt may not boot."""
    draft = path.with_name(path.name + ".new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def main(path: Path, device: str | None) -> None:
    before = path.read_bytes()
    if b"\0" in before:
        sys.exit(f"{path} is not plain text (UTF-16?): save it as UTF-8.")
    # Latin-1 gives back every byte as it came.
    after = with_bus(before.decode("latin-1"), device).encode("latin-1")
    if after != before:
        replace(path, after)
        print("changed")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
    except OSError as error:
        sys.exit(f"Can't change {sys.argv[1]}: {error.strerror}.")
