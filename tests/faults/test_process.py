"""`companion run` as a process: killed, stopped, started twice, and looked at by others."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli import main
from companion.games import find_game
from companion.referee.record import parse_record
from companion.store import Store
from companion.testing import rig
from tests.faults.processes import PATIENCE, press, running, until
from tests.samples import TURBO
from tests.store.games import fill, records, turbo

# The real command, which says at exit whether the panel was ever lit, and whether it still is.
WATCHING_THE_PANEL = """
import atexit, hw.mock.mocks, companion.cli
class Panel(hw.mock.mocks.Panel):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.was_on = False
        atexit.register(lambda: print(self.was_on, self.on))
    def receive(self, *arguments, **options):
        super().receive(*arguments, **options)
        self.was_on |= self.on
hw.mock.mocks.Panel = Panel
companion.cli.main()
"""
# It changes user only after importing, since Python itself may lie in root's home.
AS_ANOTHER_USER = """
import os, struct, sys, platformdirs, companion.cli, companion.cli.saved, companion.games.turbo
os.setgroups([int(sys.argv.pop(1))]), os.setgid(65534), os.setuid(65534)
companion.cli.main()
"""
GROUP = 61234


def draft(folder):
    with Store(folder) as store:
        return store.on_the_table().draft


def test_killed_after_one_die_of_three_it_starts_with_the_same_pixels(tmp_path):
    keys = "left up right down"
    with rig(tmp_path / "never killed") as box:
        expected = box.begin(TURBO).press(keys).mocks.panel.image()
        assert "next die" in box.screen.prompt
    fill(tmp_path / "data", [turbo()])
    with running(tmp_path / "data") as process:
        press(process, keys)
        until(lambda: len(records(tmp_path / "data")[1]) == 2 and draft(tmp_path / "data"))
    assert process.returncode == -signal.SIGKILL
    with running(tmp_path / "data", "--snapshot", tmp_path / "again.png") as process:
        process.stdin.close()
        assert process.wait(PATIENCE) == 0
    with Image.open(tmp_path / "again.png") as again:
        assert again.tobytes() == expected.tobytes()


def test_sigterm_blanks_the_panel(tmp_path):
    with running(tmp_path, command=(sys.executable, "-c", WATCHING_THE_PANEL), stdout=subprocess.PIPE) as process:
        process.terminate()
        assert process.wait(PATIENCE) == 0
        assert process.stdout.read().split() == [b"True", b"False"]


def test_one_daemon_to_a_folder_until_it_is_killed(tmp_path):
    (tmp_path / "record").write_text(TURBO)
    commands = (["import", str(tmp_path / "record")], ["run", "--mock", "--presses", os.devnull])
    with running(tmp_path / "data"):
        for command in commands:
            result = CliRunner().invoke(main, command)
            assert (result.exit_code, "the box is running" in result.output) == (1, True)
    assert records(tmp_path / "data") == {}
    assert CliRunner().invoke(main, commands[0]).exit_code == 0


def test_an_export_is_a_whole_moment_of_the_game_while_the_daemon_writes(tmp_path):
    fill(tmp_path / "data", [turbo()])
    # Two throws are made and taken back, again and again, on new branches.
    keys = "left up right b b " * 4
    exported = set()
    with running(tmp_path / "data") as process:
        for _ in range(20):
            press(process, keys)
            for _ in range(3):
                result = CliRunner().invoke(main, ["export"])
                assert result.exit_code == 0, result.output
                exported.add(tuple(parse_record(result.stdout, find_game).match().entries))
    assert exported <= {(), ("throw blue",), ("throw blue", "throw green red")}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_another_user_in_the_group_reads_the_games_and_one_outside_it_is_told_why_not():
    def read(command, group=GROUP):
        arguments = [sys.executable, "-c", AS_ANOTHER_USER, str(group), command, "--data", folder]
        return subprocess.run(arguments, capture_output=True, text=True, timeout=PATIENCE, umask=0o077)

    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chown(folder, 0, GROUP)
        folder.chmod(0o2770)
        fill(folder, [turbo("throw red")])
        assert read("export").stdout.endswith("throw red\n")
        assert {path.stat().st_mode & 0o060 for path in folder.iterdir()} == {0o060}
        assert {path.stat().st_gid for path in folder.iterdir()} == {GROUP}
        with running(folder, umask=0o007) as process:
            press(process, "a a")
            until(lambda: len(records(folder)[1]) == 2)
            assert "Leo" in read("status").stdout
        assert read("export").stdout.endswith("throw red\nstop\n")
        outsider = read("status", GROUP + 1)
        assert (outsider.returncode, "may not be read by this user" in outsider.stderr) == (1, True)
