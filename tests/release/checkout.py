"""The last release itself, taken from git, and a way to run these modules against it."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "0523fe5"
ROOT = Path(__file__).parents[2]
PINNED = Path(__file__).parent / "pinned"


@contextmanager
def release(commit=COMMIT):
    """A temporary folder with the release's packages in it."""
    archive = subprocess.run(["git", "archive", commit, "companion", "hw"], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This needs a git clone that has the commit {commit}.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def start_in(folder, module, *arguments, **options):
    """Run a module of this package in a process where `companion` and `hw` are those in `folder`."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}
    command = [sys.executable, "-m", f"tests.release.{module}", *map(str, arguments)]
    return subprocess.Popen(command, cwd=folder, env=environment, **options)


def insist_on_the_release():
    import companion

    if Path(companion.__file__).parents[1].resolve() == ROOT.resolve():
        sys.exit("This must run against the release, and not against today's code.")
