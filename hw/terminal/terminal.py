"""Takes over the terminal to show the mock box, and restores it on every way out."""

import codecs
import os
import select
import signal
import termios
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self

from hw.mock.mocks import Mocks
from hw.terminal.keyboard import Keyboard
from hw.terminal.picture import layout

# Escape codes that switch to the alternate screen, with no cursor and no wrapping, and that switch back.
_TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_GIVE_BACK = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_CLEAR, _CLEAR_LINE, _FAINT, _NORMAL = "\x1b[2J", "\x1b[2K", "\x1b[2m", "\x1b[0m"
_DIM_CONTRAST = 64
_ESCAPE_SECONDS = 0.05
_USUAL_SIZE = (80, 24)


class Terminal:
    """Draws the mock panel in the terminal and reads the keys, for as long as it is entered as a context.

    It does both on a thread of its own, so a slow terminal never holds the game up. That thread calls `dice`, for the
    line of a random throw, and `quit`.
    """

    def __init__(
        self,
        mocks: Mocks,
        *,
        title: str,
        dice: Callable[[], str | None],
        quit: Callable[[], None],
        playable: bool = True,
        input_fd: int = 0,
        output_fd: int = 1,
    ) -> None:
        self._panel = mocks.panel
        self._title = title
        self._quit = quit
        self._keyboard = Keyboard(mocks, dice, quit, playable)
        self._input, self._output = input_fd, output_fd
        self._drawn: dict[int, str] = {}
        self._size: tuple[int, int] | None = None
        self._running = False
        self._taken = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as taken:
            self._wake_read, self._wake_write = os.pipe()
            taken.callback(os.close, self._wake_read)
            taken.callback(os.close, self._wake_write)
            os.set_blocking(self._wake_write, False)
            if os.isatty(self._input):
                taken.callback(self._set_modes, termios.tcgetattr(self._input))
                self._set_modes(_raw_modes(self._input))
            taken.callback(self._write, _GIVE_BACK)
            self._write(_TAKE_OVER)
            if threading.current_thread() is threading.main_thread():
                previous = signal.signal(signal.SIGWINCH, lambda *_: self.refresh())
                taken.callback(signal.signal, signal.SIGWINCH, previous or signal.SIG_DFL)
            self._running = True
            thread = threading.Thread(target=self._run, name="terminal", daemon=True)
            thread.start()
            taken.callback(self._stop, thread)
            self._taken = taken.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._taken.close()

    def refresh(self) -> None:
        """Have the panel drawn again. Returns at once."""
        if self._running:
            self._wake()

    def _wake(self) -> None:
        with suppress(BlockingIOError):  # The pipe is full of such requests already.
            os.write(self._wake_write, b"!")

    def _stop(self, thread: threading.Thread) -> None:
        self._running = False
        self._wake()
        thread.join()

    def _run(self) -> None:
        try:
            self._serve()
        finally:
            # The window has closed, or a callback failed. Either way no key could end the program any more.
            if self._running:
                self._quit()

    def _serve(self) -> None:
        sources = [self._wake_read, self._input] if os.isatty(self._input) else [self._wake_read]
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._draw()
        while self._running:
            ready = select.select(sources, [], [], _ESCAPE_SECONDS if self._keyboard.unfinished else None)[0]
            if self._wake_read in ready:
                os.read(self._wake_read, 65536)
            if self._input in ready:
                if not (typed := self._read()):
                    return
                if text := decoder.decode(typed):
                    self._keyboard.feed(text)
            if not ready:
                self._keyboard.feed("")
            self._draw()

    def _read(self) -> bytes:
        try:
            return os.read(self._input, 1024)
        except OSError:
            return b""

    def _draw(self) -> None:
        size = self._window_size()
        output = []
        if size != self._size:
            self._size, self._drawn = size, {}
            output.append(_CLEAR)
        for row, line in enumerate(layout(self._panel.image(), self._title, self._keyboard.lines(), *size), 1):
            if line.startswith("│") and self._panel.contrast < _DIM_CONTRAST:
                line = _FAINT + line + _NORMAL
            if line != self._drawn.get(row):
                self._drawn[row] = line
                output.append(f"\x1b[{row};1H{_CLEAR_LINE}{line}")
        self._write("".join(output))

    def _window_size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(self._output)
        except OSError:
            return _USUAL_SIZE
        return (columns, rows) if columns and rows else _USUAL_SIZE

    def _write(self, text: str) -> None:
        data = text.encode(errors="replace")
        with suppress(OSError):  # The window has closed.
            while data:
                data = data[os.write(self._output, data) :]

    def _set_modes(self, modes: list[int | list[bytes | int]]) -> None:
        with suppress(termios.error):
            termios.tcsetattr(self._input, termios.TCSANOW, modes)


def _raw_modes(fd: int) -> list[int | list[bytes | int]]:
    """Return the terminal's modes without echo and line editing.

    Ctrl-C, Ctrl-Z and Ctrl-S then arrive as keys, so none of them can stop the program with the terminal left raw.
    """
    input_flags, output_flags, control_flags, local_flags, *speeds, characters = termios.tcgetattr(fd)
    input_flags &= ~termios.IXON
    local_flags &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
    characters[termios.VMIN], characters[termios.VTIME] = 1, 0
    return [input_flags, output_flags, control_flags, local_flags, *speeds, characters]
