"""Kill the daemon and its migration at random moments, cut its log, flip bits in its files, and watch its disk.

Run the full count with `python -m tests.faults.crashes`.
"""

import json
import logging
import multiprocessing
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random

import click

from companion.box.autoplay import Autoplay
from companion.games import all_games
from companion.referee.match import Match
from companion.store import Store
from companion.testing import rig
from hw.events import Key
from tests.faults.processes import ROOT
from tests.store.games import everything, messages, read_everything, until_idle, version_1

KILLS_PER_FOLDER = 20
CUTS_PER_LOG = 5
FLIPS_PER_MOMENT = 50
LONGEST_LIFE = 0.4
GAMES_TO_MIGRATE = 30
ROOM = 10**6


def moment(table):
    """All that has to survive of the game on the table."""
    if table is None:
        return None
    match = table.match
    facts = {"game": table.saved.id, "cursor": match.cursor, "draft": list(table.draft)}
    return facts | {"actions": len(match.actions), "sum": checksum(match.actions)}


def checksum(actions):
    return zlib.crc32(json.dumps(actions).encode())


def steps(box, random):
    """Whole games of every kind, with some undoing. Each step is named before it is taken."""
    while True:
        if not box.session.playing or box.match.state.winners:
            game = random.choice(all_games())
            yield "begin"
            box.box.command(lambda session, game=game: session.begin(Match(game, game.demo)), "test")
            box.daemon.turn()
        while box.session.table.draft:
            yield "b"
            box.press("b")
        players = Autoplay(box.daemon, random.getrandbits(32))
        while not players.over:
            keys = []
            players.move(keys.append)
            if box.match.cursor and not box.session.table.draft and random.random() < 0.05:
                keys = [Key.B]
            for key in keys:
                yield key.value
                players.press(key)
            if keys == [Key.B]:
                break


def play_until_killed(folder, seed):
    def say(kind, what):
        os.write(sys.stdout.fileno(), json.dumps([kind, what]).encode() + b"\n")

    all_games()
    say("starting", None)
    with rig(Path(folder)) as box:
        panel, receive, told = box.mocks.panel, box.mocks.panel.receive, []

        def listen_on_the_bus(*arguments, **options):
            # A moment counts as shown from the first byte of its frame.
            if not told:
                told.append(say("shown", moment(box.session.table)))
            receive(*arguments, **options)

        say("shown", moment(box.session.table))
        panel.receive = listen_on_the_bus
        for step in steps(box, Random(seed)):
            told.clear()
            say("steps", step)


def reopened(folder):
    """The moment that a box finds in the folder, which must be sound and open with no message."""
    with rig(folder) as box:
        assert (box.store.rescues, box.session.saving.fault, box.desk.pages.top) == (0, None, None), box.text
        assert box.panel_shows_the_screen()
        found = moment(box.session.table)
    with closing(sqlite3.connect(folder / "companion.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return found


def check_kill(folder, shown, steps_since):
    """The store holds what was shown, or what the steps since then have made of it."""
    found = reopened(folder)
    if shown:
        with Store(folder) as store:
            assert checksum(store.actions(shown["game"])[: shown["actions"]]) == shown["sum"], (shown, found)
    if found == shown:
        return found, "as shown"
    assert steps_since, (shown, found)
    if "begin" in steps_since:
        assert found["game"] > (shown["game"] if shown else 0), (shown, found)
    else:
        assert found["game"] == shown["game"], (shown, found)
        assert found["cursor"] >= shown["cursor"] or "b" in steps_since, (shown, found)
    return found, "a press ahead of the panel"


def kills(count, seed, scratch):
    """Each life goes on from what the one before left, log and all."""
    random, outcomes = Random(seed), Counter()
    for number in range(count):
        if number % KILLS_PER_FOLDER == 0:
            folder, shown = scratch / f"killed-{number}", None
        code = f"from tests.faults.crashes import *; play_until_killed({str(folder)!r}, {random.getrandbits(32)})"
        with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE) as child:
            child.stdout.readline()
            time.sleep(random.uniform(0, LONGEST_LIFE))
            child.kill()
            said = [json.loads(line) for line in child.stdout if line.endswith(b"\n")]
        assert child.returncode == -signal.SIGKILL
        steps_since = []
        for kind, what in said:
            shown, steps_since = (what, []) if kind == "shown" else (shown, [*steps_since, what])
        folder.mkdir(exist_ok=True)
        copy = shutil.copytree(folder, scratch / "copy")
        shown, outcome = check_kill(copy, shown, steps_since)
        outcomes[outcome if said else "while starting"] += 1
        shutil.rmtree(copy)
    return outcomes


def survives(folder, expected):
    """Commands, and then a box, must find what is `expected`. Mending is named, and is needed only once."""
    assert read_everything(folder) == expected
    with rig(folder) as box:
        said, store = messages(until_idle(box)), box.store
        assert (everything(store), store.fault) == (expected, None)
        said += messages(until_idle(box.wait(0)))
        assert ("set aside" in said, "gone" in said) == (bool(store.rescues), False), said
    if said:
        with rig(folder) as box:
            assert (everything(until_idle(box).store), box.store.rescues) == (expected, 0)
    return "named and mended" if said else "harmless"


def spoilt(count, seed, scratch, spoil, *, per_moment, most_steps):
    """Copy a running box's folder as a pulled plug leaves it, and spoil the copy."""
    random, outcomes = Random(seed), Counter()
    folder, copy = scratch / spoil.__name__, scratch / "spoilt"
    with rig(folder) as box:
        playing = steps(box, random)
        box.session.prefs.set("brightness", "low")
        for number in range(count):
            if number % per_moment == 0:
                if random.random() < 0.2:
                    box.box.perform(lambda desk: desk.go_home(), "test")
                    playing = steps(box, random)
                list(islice(playing, random.randint(2, most_steps)))
                expected = everything(box.store)
            # In this process, closing one of the database's files would drop the box's locks on it.
            subprocess.run(["cp", "-r", folder, copy], check=True)
            spoil(copy, random)
            outcomes[survives(copy, expected)] += 1
            shutil.rmtree(copy)
    return outcomes


def cut_the_log(folder, random):
    log = folder / "companion.db-wal"
    os.truncate(log, random.randrange(log.stat().st_size))


def flip_a_bit(folder, random):
    """Much of a file is empty space, so two flips in three are aimed at its header or at a byte that is in use."""
    path = folder / random.choice(["companion.db", "companion.db-wal"])
    raw = bytearray(path.read_bytes())
    at = random.randrange(len(raw))
    if (aim := random.random()) < 1 / 6:
        at = random.randrange(100)
    while 1 / 6 <= aim < 2 / 3 and not raw[at]:
        at = random.randrange(len(raw))
    raw[at] ^= 1 << random.randrange(8)
    path.write_bytes(raw)


def cuts(count, seed, scratch):
    return spoilt(count, seed, scratch, cut_the_log, per_moment=CUTS_PER_LOG, most_steps=80)


def flips(count, seed, scratch):
    return spoilt(count, seed, scratch, flip_a_bit, per_moment=FLIPS_PER_MOMENT, most_steps=300)


def migrate(folder):
    with rig(folder) as box:
        until_idle(box)


def migrations(count, seed, scratch):
    """A migration is killed again and again, until a life is long enough to end it."""
    random, outcomes = Random(seed), Counter()
    original, folder = version_1(scratch / "version-1", GAMES_TO_MIGRATE), scratch / "migrating"
    expected, began = read_everything(original), time.monotonic()
    migrate(shutil.copytree(original, scratch / "timed"))
    usual_seconds = time.monotonic() - began
    while outcomes.total() < count:
        if not folder.exists():
            shutil.copytree(original, folder)
        child = multiprocessing.get_context("fork").Process(target=migrate, args=[folder])
        child.start()
        child.join(random.uniform(0, usual_seconds) * random.choice([0.2, 1]))
        child.kill()
        child.join()
        assert child.exitcode in (0, -signal.SIGKILL)
        if child.exitcode:
            outcomes["after the new database was made" if (folder / "version-1.db").exists() else "before"] += 1
        copy = shutil.copytree(folder, scratch / "copy")
        assert survives(copy, expected) == "harmless"
        shutil.rmtree(copy)
        if not child.exitcode:
            shutil.rmtree(folder)
    return outcomes


def room(count, seed, scratch):
    """Every press is saved, and the folder never takes more than ROOM of the disk."""
    folder, most = scratch / "small", 0
    with rig(folder) as box:
        for _ in islice(steps(box, Random(seed)), count + 1):
            assert not box.session.saving.fault
            most = max(most, sum(path.stat().st_blocks * 512 for path in (folder, *folder.rglob("*"))))
        last = moment(box.session.table)
    assert (reopened(folder), most < ROOM) == (last, True), most
    return Counter({"kB of the disk at most": most // 1000})


@click.command(help=__doc__)
@click.option("--kills", "kill_count", default=500, show_default=True)
@click.option("--cuts", "cut_count", default=200, show_default=True)
@click.option("--flips", "flip_count", default=1000, show_default=True)
@click.option("--migrations", "migration_count", default=100, show_default=True)
@click.option("--presses", "press_count", default=2000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kill_count, cut_count, flip_count, migration_count, press_count, seed):
    logging.getLogger("companion.store").setLevel(logging.ERROR)
    trials = {
        "killed migrations": (migrations, migration_count),
        "presses": (room, press_count),
        "flipped bits": (flips, flip_count),
        "cut logs": (cuts, cut_count),
        "kills": (kills, kill_count),
    }
    for name, (trial, count) in trials.items():
        with tempfile.TemporaryDirectory() as scratch:
            outcomes = trial(count, seed, Path(scratch))
        click.echo(f"{count} {name}, all passed: {', '.join(f'{n} {what}' for what, n in outcomes.most_common())}")


if __name__ == "__main__":
    main()
