"""`python -m tests.release.compare [GAMES]`: fresh random games, played by the last release and by today's code."""

import json
import lzma
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random, randrange

import click

from companion.games import find_game
from companion.referee.record import format_record
from companion.testing.walking import random_header
from companion.vocabulary.refusals import BadHeader
from companion.vocabulary.track import Track
from tests.games.anygame.sheets import random_sheet
from tests.release.checkout import PINNED, release, start_in
from tests.release.entries import FORMS
from tests.release.traces import check

NEWER_KEYS = ("winner", "minus")
"""The keys of a sheet that the release does not have."""


def new_game(name, seed):
    """Return the text of a random header. Odd seeds have a track if the game can, and most of Any game's a sheet."""
    game, random = find_game(name), Random(f"{name} {seed}")
    header = random_header(game, random)
    settings = {key: value for key, value in header.settings.items() if key not in ("track", "bridges")}
    if name == "any-game" and seed % 4:
        sheet = random_sheet(len(header.players), random)
        settings = {key: value for key, value in sheet.items() if key not in NEWER_KEYS}
    if game.tracks and seed % 2:
        settings |= (game.tracks.practice if random.random() < 0.3 else _track(game.tracks, random)).settings()
    return format_record(replace(header, settings=settings), [])


def _track(rules, random):
    words = [kind.word for kind in rules.kinds]
    while True:
        length = random.randint(rules.shortest, 40)
        squares = ("start", *(random.choice(["plain", random.choice(words)]) for _ in range(length)))
        ends = (sorted(random.sample(range(length + 1), 2)) for _ in range(random.randrange(4) * rules.has_bridges))
        try:
            return rules.checked(Track(squares, tuple(sorted(set(map(tuple, ends))))))
        except BadHeader:
            continue


def compare(folder, first_seed, games, pin, name):
    counts, reports, pinned = Counter(), [], []
    with start_in(folder, "traces", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as released:
        with released.stdin:
            json.dump([(seed, new_game(name, seed)) for seed in range(first_seed, first_seed + games)], released.stdin)
        for trace in map(json.loads, released.stdout):
            if pin:
                pinned.append(trace)
            made = [(entry, after) for entry, goes_on, after in trace["tries"] if goes_on]
            counts["games"] += 1
            counts["won"] += bool(made[-1][1]["state"]["winners"])
            counts["entries"] += len(made)
            counts["corrections"] += sum(entry.startswith("fix") for entry, _ in made)
            counts["late cards"] += sum(bool(took_back) for took_back, _ in trace["actions"])
            counts["other entries accepted"] += sum(bool(after) for *_, after in trace["tries"]) - len(made)
            counts["refused"] += sum(not after for *_, after in trace["tries"])
            if report := check(trace):
                reports.append(f"# Seed {trace['seed']}\n{report}")
    if released.returncode:
        raise RuntimeError(f"the release stopped in {name}, at seed {first_seed + counts['games']}")
    if pin:
        (PINNED / "0.2.0" / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(pinned).encode()))
    return counts, reports


@click.command()
@click.argument("games", type=click.IntRange(1), default=1000)
@click.option("--seed", type=int, help="The first game's seed, to play the same games again.")
@click.option("--game", "names", type=click.Choice(list(FORMS)), multiple=True, default=list(FORMS), help="Only this.")
@click.option("--pin", is_flag=True, help="Keep these games of the release for the tests.")
def main(games, seed, names, pin):
    """Check that today's code accepts and refuses what the release did, and gives the same JSON after every entry."""
    seed = randrange(10**9) if seed is None else seed
    print(f"Seeds from {seed}", flush=True)
    differing = 0
    with release() as folder, ProcessPoolExecutor() as workers:
        results = workers.map(partial(compare, folder, seed, games, pin), names)
        for name, (counts, reports) in zip(names, results, strict=True):
            figures = ", ".join(f"{count:,} {what}" for what, count in counts.items())
            print(f"{name}: {figures}: {f'{len(reports)} games DIFFER' if reports else 'the same'}", flush=True)
            if reports:
                print(f"\n{min(reports, key=len)}\n")
            differing += len(reports)
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
