"""A screen as 128 by 64 pixels."""

from companion.screens.canvas import HEIGHT, WIDTH, Canvas
from companion.screens.fitting import fits, name_forms, short_names, squeeze, wrap
from companion.screens.lists import draw_list
from companion.screens.message import draw_message, set_message
from companion.screens.model import Layout, Screen
from companion.screens.pad import draw_bar, draw_pad, set_pads
from companion.screens.scoreboard import draw_scoreboard, set_scoreboard
from companion.screens.type import BOLD, HUGE, LARGE, MEDIUM, SMALL, Font, icons, picture, width
from companion.screens.words import Icon, Names

_BAR_TOP = HEIGHT - SMALL.height
_TEXT_TOP = MEDIUM.height + 1
_TEXT_PITCH = SMALL.height + 1
_TEXT_LINES = (_BAR_TOP - _TEXT_TOP) // _TEXT_PITCH
_LIST_ROWS = 3
_CUP = 30
_WINNER_LETTERS = 15
_SPARKS = ((2, 3), (27, 1), (1, 20), (28, 18), (4, 29), (26, 28))


def draw(screen: Screen) -> Canvas:
    canvas = Canvas()
    painters = {
        Layout.QUESTION: _question,
        Layout.MENU: _menu,
        Layout.TEXT: _text,
        Layout.WIN: _win,
        Layout.PICTURE: _picture,
    }
    painters[screen.layout](canvas, screen)
    return canvas


def paginate(text: str, names: Names) -> list[str]:
    """A long text as the prompts of several text screens."""
    text = name_forms(names)[0].fill(text)
    lines = wrap(text, SMALL)
    if len(lines) <= _TEXT_LINES:
        return [text]
    return ["\n".join(lines[at : at + _TEXT_LINES]) for at in range(0, len(lines), _TEXT_LINES)]


def _title(canvas: Canvas, screen: Screen, font: Font) -> int:
    """Returns the height of the bar."""
    canvas.fill(0, 0, WIDTH, font.height)
    forms = name_forms(screen.names)
    tag = squeeze(canvas, screen.alert or screen.tag, forms[:3][-1], SMALL, WIDTH - 24)
    canvas.text(WIDTH - 1 - width(tag, SMALL), (font.height - SMALL.height) // 2, tag, SMALL, lit=False)
    room = WIDTH - 3 - (width(tag, SMALL) + 4 if tag else 0)
    own = font if fits(forms[:2][-1].fill(screen.title), font, room) else SMALL
    title = squeeze(canvas, screen.title, screen.names, own, room)
    canvas.text(2, (font.height - own.height) // 2, title, own, lit=False)
    return font.height


def _question(canvas: Canvas, screen: Screen) -> None:
    board = set_scoreboard(screen.scores, screen.names, screen.turn)
    draw_scoreboard(canvas, screen, board)
    top = _title(canvas, screen, SMALL if len(board.rows) > 1 else MEDIUM)
    room = board.top - top
    if screen.cursor is not None:
        message = set_message(screen, room - min(_LIST_ROWS, len(screen.choices)) * SMALL.height)
        draw_message(canvas, message, top, top + message.height)
        font = MEDIUM if room - message.height >= _LIST_ROWS * MEDIUM.height else SMALL
        draw_list(canvas, screen, font, top + message.height, board.top)
        return
    # The answers get larger type if the message loses nothing by it.
    settings = [(pad, set_message(screen, room - pad.height)) for pad in set_pads(canvas, screen)]
    (pad, message), (_, roomiest) = settings[0], settings[-1]
    if message != roomiest and (screen.orders or screen.notice or not message.whole):
        pad, message = settings[-1]
    draw_message(canvas, message, top, board.top - pad.height)
    draw_pad(canvas, pad, board.top - pad.height)


def _menu(canvas: Canvas, screen: Screen) -> None:
    top = _title(canvas, screen, MEDIUM) + 1
    message = set_message(screen, 3 * SMALL.height)
    draw_message(canvas, message, top, top + message.height)
    draw_list(canvas, screen, MEDIUM, top + message.height, HEIGHT)


def _text(canvas: Canvas, screen: Screen) -> None:
    _title(canvas, screen, MEDIUM)
    text = name_forms(screen.names)[0].fill(screen.prompt)
    roomy = len(wrap(text, MEDIUM)) * MEDIUM.height <= _BAR_TOP - _TEXT_TOP
    font, pitch = (MEDIUM, MEDIUM.height) if roomy else (SMALL, _TEXT_PITCH)
    for number, line in enumerate(wrap(text, font)):
        canvas.text(0, _TEXT_TOP + number * pitch, line, font)
    draw_bar(canvas, screen, _BAR_TOP)


def _win(canvas: Canvas, screen: Screen) -> None:
    """The title is who won and the tag their verb, and the prompt heads the championship's scores."""
    canvas.image.paste(picture(icons()[Icon.TROPHY], 3), (5, 6))
    for x, y in _SPARKS[screen.beat % 2 :: 2] if screen.beat else _SPARKS:
        canvas.fill(x - 1, y, 3, 1)
        canvas.fill(x, y - 1, 1, 3)
    room = WIDTH - _CUP - 2
    title = short_names(screen.names, _WINNER_LETTERS).fill(screen.title)
    font = next((font for font in (HUGE, LARGE, BOLD, MEDIUM) if fits(title, font, room)), SMALL)
    canvas.centred(
        (HUGE.height - font.height) // 2, squeeze(canvas, screen.title, screen.names, font, room), font, _CUP
    )
    canvas.centred(HUGE.height - 1 + (font is HUGE), screen.alert or screen.tag, MEDIUM, _CUP)
    board = set_scoreboard(screen.scores, screen.names, None)
    draw_scoreboard(canvas, screen, board)
    draw_bar(canvas, screen, board.top - SMALL.height - 3)
    canvas.text(0, board.top - SMALL.height - 3, screen.prompt, SMALL)
    canvas.fill(0, board.top - 2, WIDTH, 1)


def _picture(canvas: Canvas, screen: Screen) -> None:
    """The picture at the left, and the title and the text in what room is left."""
    image = picture(screen.picture)
    canvas.image.paste(image, (0, (HEIGHT - image.height) // 2))
    left, y = image.width + 3, 0
    for text, font in ((screen.title, BOLD), (screen.prompt, SMALL)):
        for line in wrap(text, font, WIDTH - left) if text else ():
            canvas.text(left, y, line, font)
            y += font.height
