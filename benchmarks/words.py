"""How many of the box's words Whisper gets wrong, for each language and each engine that is installed.

Usage: python -m benchmarks.words MODEL_FOLDER
"""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import jiwer
from faster_whisper import WhisperModel
from num2words import num2words

from benchmarks.games import play
from companion.games import all_games
from companion.messages import CATALOGUES
from companion.messages.words import Names
from companion.referee.match import Match
from companion.session.speech import Speech
from hw.voice.engines import Engine, engines_for

NAMES = ("Emma", "Anna", "Max", "Laura")
# The sentences that are taken from each game, and those in one clip. Whisper invents text on clips that are short.
A_GAME, A_BATCH = 8, 6


def sentences() -> list[str]:
    """Choose sentences from simulated games of every kind. No two differ only in their names and numbers."""
    chosen, random = [], Random(0)
    for game in all_games():
        match, kinds = Match(game, replace(game.demo, players=NAMES[: len(game.demo.players)])), {}
        for _ in play(match, 0):
            for text in Speech(game, Names(match.players), match.view(), has_orders=True, has_turn=True).sentences():
                kinds[re.sub("|".join([r"\d+", *NAMES]), "", text)] = text
        chosen += random.sample(list(kinds.values()), min(A_GAME, len(kinds)))
    random.shuffle(chosen)
    return chosen


def plain(text: str, language: str) -> str:
    """Reduce a text to lower-case words, with numbers spelt out, since Whisper writes them either way."""
    spelt = re.sub(r"\d+", lambda number: f" {num2words(int(number[0]), lang=language)} ", text)
    return " ".join(re.findall(r"\w+", spelt.lower()))


def transcribed(model: WhisperModel, engine: Engine, language: str, batch: list[str], folder: Path) -> str:
    """Have the engine say a batch of sentences as one clip, and return what Whisper hears."""
    files = [folder / f"{number}.wav" for number in range(len(batch))]
    for text, file in zip(batch, files, strict=True):
        run = engine.recording(text, 100, file)
        subprocess.run(run.command, input=run.text.encode(), check=True, capture_output=True)
    subprocess.run(["sox", "-V1", *files, folder / "batch.wav"], check=True)
    segments, _ = model.transcribe(str(folder / "batch.wav"), language=language, temperature=0)
    return " ".join(segment.text for segment in segments)


def main(model_folder: str) -> None:
    model = WhisperModel(model_folder, device="cpu", compute_type="int8")
    for language in CATALOGUES.languages:
        CATALOGUES.use(language)
        texts = sentences()
        batches = [texts[at : at + A_BATCH] for at in range(0, len(texts), A_BATCH)]
        wanted = [plain(" ".join(batch), language) for batch in batches]
        for engine in engines_for(language):
            with TemporaryDirectory() as folder:
                heard = [
                    plain(transcribed(model, engine, language, batch, Path(folder)), language) for batch in batches
                ]
            size = f"{len(texts)} sentences, {len(' '.join(wanted).split())} words"
            print(
                f"{language}  {engine.name:<10} {engine.voice:<7} {jiwer.wer(wanted, heard):4.0%}  {size}", flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1])
