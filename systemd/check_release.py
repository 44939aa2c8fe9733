"""Check the settings and the GPIO libraries with a newly installed program, and print the display's device file.

Usage: check_release.py SETTINGS.TOML ROOT. Run it from a scratch folder, since lgpio leaves a pipe there.
"""

import sys
from importlib import import_module
from pathlib import Path

from companion.errors import CompanionError
from companion.store.durable.folder import SERVICE_FOLDER
from companion.system.config import load_settings
from companion.system.config.last_good import usable_settings
from hw.board import pi_model

# Only a Pi loads these, so a run on the mocks says nothing about them.
PI_LIBRARIES = {"lgpio": "gpiochip_open", "spidev": "SpiDev"}


def check_library(name: str, needed: str) -> None:
    """Exit with the cure unless the library `name` loads, and has the attribute `needed`."""
    try:
        module = import_module(name)
    except ImportError as error:
        sys.exit(f"{name} does not load ({error}): run `sudo apt install --reinstall python3-{name}`.")
    if not hasattr(module, needed):
        sys.exit(
            f"An empty {name} at {module.__file__} hides the real one: "
            f"run `sudo pip uninstall --break-system-packages {name}`."
        )


def main(settings: Path, root: Path) -> None:
    # The device is printed even if the settings are at fault, because the panel needs its bus to show the fault.
    usable = usable_settings(settings, root / SERVICE_FOLDER.relative_to("/"), remember=False)
    print(usable.settings.wiring.display.device_file)
    load_settings(settings)
    if pi_model(root):
        for name, needed in PI_LIBRARIES.items():
            check_library(name, needed)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), Path(sys.argv[2] or "/"))
    except CompanionError as error:
        sys.exit(str(error))
