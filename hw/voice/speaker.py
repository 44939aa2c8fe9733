"""Says sentences one at a time, on a thread of its own, so that nobody waits for it."""

import os
import signal
import subprocess
import tempfile
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hw.board import ROOT
from hw.events import Emit, VoiceBack, VoiceFault
from hw.voice.cards import alsa_device
from hw.voice.engines import Run, as_text, engines_for, playing

# For one process and one sentence. Speech itself takes about 0.08 s a letter.
PATIENCE_SECONDS, _SECONDS_A_LETTER = 8.0, 0.12


class Manner(NamedTuple):
    language: str
    percent: int = 100
    device: str | None = None


class _Failed(Exception):
    def __init__(self, fault: VoiceFault) -> None:
        self.fault = fault


class Speaker:
    def __init__(self, command: tuple[str, ...], emit: Emit, root: Path = ROOT) -> None:
        """With no `command`, the best engine that is installed speaks."""
        self._command, self._emit, self._root = command, emit, root
        self._changed = threading.Condition()
        self._waiting: deque[tuple[str, Manner]] = deque()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None
        self._speaking = self._hushed = self._closed = False

    def say(self, sentences: Iterable[str], manner: Manner, *, cut_in: bool = False) -> None:
        """In place of all that has not begun. The sentence under way is finished, unless this one should `cut_in`."""
        with self._changed:
            self._waiting = deque((sentence, manner) for sentence in sentences)
            if cut_in:
                self._hush()
            if self._waiting and not self._thread:
                self._thread = threading.Thread(target=self._speak_all, name="speaker", daemon=True)
                self._thread.start()
            self._changed.notify_all()

    def finish(self, seconds: float) -> bool:
        """Wait until all is said, and return whether it was."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._waiting or self._speaking), seconds)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._hush()
            self._changed.notify_all()
        if self._thread:
            self._thread.join()

    def _hush(self) -> None:
        self._hushed = True
        if self._process:
            _end(self._process)

    def _speak_all(self) -> None:
        has_failed = False
        while True:
            with self._changed:
                self._speaking = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                self._speaking, self._hushed = True, False
                sentence, manner = self._waiting.popleft()
            try:
                self._speak(sentence, manner)
            except _Failed as failed:
                has_failed = True
                self._emit(failed.fault)
            except OSError as error:
                has_failed = True
                self._emit(VoiceFault("crashed", str(error.filename or error.strerror)))
            else:
                if has_failed and not self._hushed:
                    has_failed = False
                    self._emit(VoiceBack())

    def _speak(self, sentence: str, manner: Manner) -> None:
        seconds = PATIENCE_SECONDS + _SECONDS_A_LETTER * len(sentence)
        if self._command:
            told = {"COMPANION_LANGUAGE": manner.language, "COMPANION_VOLUME": str(manner.percent)}
            self._run(Run(self._command, as_text(sentence)), seconds, os.environ | told)
            return
        if not (engine := next(engines_for(manner.language, self._root), None)):
            raise _Failed(VoiceFault("missing", "espeak-ng"))
        with tempfile.TemporaryDirectory(prefix="companion-voice-") as folder:
            file = Path(folder) / "sentence.wav"
            self._run(engine.recording(sentence, manner.percent, file), seconds)
            self._run(playing(file, alsa_device(manner.device, self._root)), seconds)

    def _run(self, run: Run, seconds: float, environment: dict[str, str] | None = None) -> None:
        if self._hushed:
            return
        program, nowhere = run.command[0], subprocess.DEVNULL
        try:
            # In a group of its own, so that a script ends together with the programs that it started.
            process = subprocess.Popen(
                run.command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, env=environment, process_group=0
            )
        except FileNotFoundError:
            raise _Failed(VoiceFault("missing", program)) from None
        with self._changed:
            self._process = process
            if self._hushed:
                _end(process)
        # `communicate` with a timeout would wake every few milliseconds to look.
        too_slow = threading.Timer(seconds, _end, [process])
        too_slow.start()
        process.communicate(f"{run.text}\n".encode())
        was_slow = process.returncode == -signal.SIGKILL
        too_slow.cancel()
        with self._changed:
            self._process = None
        if process.returncode and not self._hushed:
            raise _Failed(VoiceFault("slow" if was_slow else "silent" if program == "aplay" else "crashed", program))


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
