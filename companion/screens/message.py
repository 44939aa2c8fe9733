"""The notice, the orders and the prompt, in the largest type that fits."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.screens.canvas import WIDTH, Canvas
from companion.screens.fitting import fits, name_forms, squeeze, wrap
from companion.screens.model import Screen
from companion.screens.type import BOLD, HUGE, LARGE, MEDIUM, SMALL, Font
from companion.screens.words import Names

# The first line's type, and that of the others.
_STYLES = (
    (HUGE, MEDIUM),
    (HUGE, SMALL),
    (LARGE, MEDIUM),
    (LARGE, SMALL),
    (BOLD, MEDIUM),
    (BOLD, SMALL),
    (MEDIUM, MEDIUM),
    (MEDIUM, SMALL),
    (SMALL, SMALL),
)
_Lines = tuple[tuple[str, Font], ...]


class Message(NamedTuple):
    lines: _Lines
    whole: bool = True

    @property
    def height(self) -> int:
        return sum(font.height for _, font in self.lines)


def set_message(screen: Screen, height: int) -> Message:
    """The best setting of the screen's message in `height` rows."""
    notice, prompt = (screen.notice,), (screen.prompt,)
    if screen.notice:
        drafts = [notice + screen.orders + prompt, notice + screen.orders, notice + prompt, notice]
    else:
        drafts = [screen.orders + prompt, screen.orders or prompt]
        drafts[:0] = [(screen.reminder, *draft) for draft in drafts if screen.reminder]
    forms = name_forms(screen.names)
    # The prompt gives way before names become stubs.
    for tier in (forms[:3], forms[3:]):
        for draft in drafts:
            for names in tier:
                parts = [names.fill(part) for part in draft if part]
                for lines in _settings(parts, large=bool(screen.orders) and draft[0] == screen.orders[0]):
                    if Message(lines).height <= height:
                        return Message(lines)
    *_, flowed = _settings([forms[-1].fill(part) for part in drafts[-1] if part], large=False)
    return Message(flowed[: height // SMALL.height], whole=False)


def draw_message(canvas: Canvas, message: Message, top: int, bottom: int) -> None:
    y = (top + bottom - message.height) // 2
    for number, (text, font) in enumerate(message.lines, 1):
        if not message.whole and number == len(message.lines):
            canvas.note_cut(text)
            text = squeeze(canvas, text + "…", Names(), font, WIDTH)
        canvas.centred(y, text, font)
        y += font.height
    if not message.whole and not message.lines:
        canvas.note_cut("the whole message")


def _settings(parts: list[str], *, large: bool) -> Iterator[_Lines]:
    """Ways to set the parts, the most readable first. Only an order gets the largest type."""
    for first, others in _STYLES if large else _STYLES[4:]:
        lines = tuple((part, others if index else first) for index, part in enumerate(parts))
        if all("\n" not in text and fits(text, font, WIDTH) for text, font in lines):
            yield lines
    for first in (LARGE, BOLD) if large and len(parts) == 2 else ():
        if fits(parts[0], first, WIDTH):
            yield ((parts[0], first), *((line, SMALL) for line in wrap(parts[1], SMALL)))
    for font in (MEDIUM, SMALL):
        yield tuple((line, font) for part in parts for line in wrap(part, font))
    run_on = " ".join(part if part[-1] in ".!?:" else f"{part}." for part in parts).removesuffix(".")
    yield tuple((line, SMALL) for line in wrap(run_on, SMALL))
