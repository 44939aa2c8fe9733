"""The project's files, and outside programs that check them."""

import os
import shutil
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
SYSTEMD = PROJECT / "systemd"


def require(program):
    """A contributor may lack the program. CI may not."""
    if found := shutil.which(program):
        return found
    if "CI" in os.environ:
        pytest.fail(f"{program} must be installed in CI")
    pytest.skip(f"{program} is not installed")


def unit_values(name, key):
    """Every word that a unit gives to a key."""
    lines = (SYSTEMD / name).read_text().splitlines()
    return [word for line in lines if line.startswith(f"{key}=") for word in line.partition("=")[2].split()]
