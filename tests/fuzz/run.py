"""Coverage-guided fuzzing, after `pip install atheris`.

python -m tests.fuzz.run record|entries|settings|track|reader CORPUS_FOLDER -max_total_time=60
"""

import sys
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["companion", "hw"]):
    from tests.fuzz.mutation import mutate
    from tests.fuzz.targets import TARGETS, examples

    examples()


def main(name, folder, *options):
    target, corpus = TARGETS[name], Path(folder)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, raw in enumerate(examples()[target]):
        (corpus / f"example-{number}").write_bytes(raw)

    def bytes_or_words(raw, longest, seed):
        if seed % 2:
            return atheris.Mutate(raw, longest)
        return mutate(raw, examples()[target], Random(seed))[:longest]

    arguments = [sys.argv[0], folder, f"-artifact_prefix={folder}-", "-max_len=8000", "-timeout=10", *options]
    atheris.Setup(arguments, target, custom_mutator=bytes_or_words)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
