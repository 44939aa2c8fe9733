"""A box whose engine is slow, beside a silent one."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.figures import Figure, ratio
from benchmarks.games import championship, stored
from benchmarks.launch import METERED, run_command, started
from benchmarks.phones import timed
from benchmarks.size import Size

IN_A_ROW = 10


def slow_engine(scratch: Path, size: Size) -> Iterator[Figure]:
    said, settings = scratch / "said", scratch / "voice.toml"
    settings.write_text(f"""[voice]\ncommand = ['sh', '-c', 'cat >> "$0"; exec sleep 5', '{said}']""")
    for kind in size.kinds:
        keys = championship(kind, size.games)[: size.voice_presses]
        said.write_text("")
        aloud = run_command(stored(scratch, [kind.new()]), "--presses", "-", program=METERED, settings=settings)
        silent = run_command(stored(scratch, [kind.new()]), "--presses", "-", program=METERED)
        times: tuple[list[float], list[float]] = [], []
        with started(scratch, *aloud) as speaking, started(scratch, *silent) as quiet:
            for at in range(0, len(keys), IN_A_ROW):
                for process, own in zip((speaking, quiet), times, strict=True):
                    own += timed(process, keys[at : at + IN_A_ROW])
        sentences = len(said.read_text().splitlines())
        assert sentences, "the engine was never asked"
        ours, baseline = (mean(own[1:]) for own in times)
        yield ratio(kind.name, ours, baseline, 1.1, "ms", f"{len(keys)} presses, {sentences} sentences begun")
