"""Models of the OLED controllers: bytes in, pixels out. They share no code with the driver that they check."""

from PIL import Image

_ROWS, _PAGES, _VISIBLE_COLUMNS = 64, 8, 128


class Controller:
    """The commands and the memory that all controllers have. A new one is dark, with noise in its memory."""

    columns = 128
    # The low bits of its status, as owners report them. None is known for an SSD1309.
    kind = 0x00
    # How many bytes follow each command that takes any.
    arguments = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)

    def __init__(self) -> None:
        self.on = False
        self.contrast = 0x7F
        self._memory = bytearray((index * 167 ^ index >> 3) & 0xFF for index in range(self.columns * _PAGES))
        self._page = self._column = 0
        self._columns_remapped = self._rows_remapped = False
        self._unfinished: list[int] = []

    @property
    def lit(self) -> bool:
        return self.on

    @property
    def status(self) -> int:
        return self.kind | (0x00 if self.on else 0x40)

    def command(self, sent: bytes) -> None:
        for byte in sent:
            self._unfinished.append(byte)
            code, *arguments = self._unfinished
            if len(arguments) == self.arguments.get(code, 0):
                self._unfinished = []
                self._obey(code, arguments)

    def data(self, sent: bytes) -> None:
        """Store bytes by page addressing: the column advances, and what runs off the end is lost."""
        kept = sent[: max(0, self.columns - self._column)]
        self._store(kept)
        self._column += len(kept)

    def image(self) -> Image.Image:
        """Return what the glass shows.

        Modules are made so that it is upright when columns and rows are both remapped.
        """
        if not self.lit:
            return Image.new("1", (_VISIBLE_COLUMNS, _ROWS))
        first = (self.columns - _VISIBLE_COLUMNS) // 2
        by_column = b"".join(self._memory[column :: self.columns] for column in range(first, first + _VISIBLE_COLUMNS))
        image = Image.frombytes("1", (_ROWS, _VISIBLE_COLUMNS), by_column, "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE)
        if not self._columns_remapped:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return image if self._rows_remapped else image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _store(self, run: bytes) -> None:
        start = self._page * self.columns + self._column
        self._memory[start : start + len(run)] = run

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code == 0x81:
            self.contrast = arguments[0]
        elif code in (0xA0, 0xA1):
            self._columns_remapped = code == 0xA1
        elif code in (0xC0, 0xC8):
            self._rows_remapped = code == 0xC8
        else:
            self._address(code, arguments)

    def _address(self, code: int, arguments: list[int]) -> None:
        if code <= 0x0F:
            self._column = self._column & 0xF0 | code
        elif code <= 0x1F:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code <= 0xB7:
            self._page = code - 0xB0


class Sh1106(Controller):
    columns = 132
    kind = 0x08
    arguments = Controller.arguments | {0xAD: 1}


class Ssd1309(Controller):
    """A controller that also has horizontal addressing, in which data fills a window and then starts it again."""

    arguments = Controller.arguments | {0x20: 1, 0x21: 2, 0x22: 2}

    def __init__(self) -> None:
        super().__init__()
        self._horizontal = False
        self._left, self._right, self._top, self._bottom = 0, self.columns - 1, 0, _PAGES - 1

    def data(self, sent: bytes) -> None:
        if not self._horizontal:
            super().data(sent)
            return
        while sent:
            room = max(1, self._right + 1 - self._column)
            run, sent = sent[:room], sent[room:]
            self._store(run)
            self._column += len(run)
            if self._column > self._right:
                self._column = self._left
                self._page = self._top if self._page >= self._bottom else self._page + 1

    def _address(self, code: int, arguments: list[int]) -> None:
        if code == 0x20:
            self._horizontal = arguments[0] & 0x03 == 0
            self._column %= self.columns
        elif not self._horizontal:
            super()._address(code, arguments)
        elif code == 0x21:
            self._left, self._right = (column % self.columns for column in arguments)
            self._column = self._left
        elif code == 0x22:
            self._top, self._bottom = (page % _PAGES for page in arguments)
            self._page = self._top


class Ssd1306(Ssd1309):
    """An SSD1309 with a charge pump, which must be switched on before anything shows."""

    arguments = Ssd1309.arguments | {0x8D: 1}
    kind = 0x06
    _pumping = False

    @property
    def lit(self) -> bool:
        return self.on and self._pumping

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code == 0x8D:
            self._pumping = bool(arguments[0] & 0x04)
        else:
            super()._obey(code, arguments)


CONTROLLERS: dict[str, type[Controller]] = {"ssd1306": Ssd1306, "ssd1309": Ssd1309, "sh1106": Sh1106}
