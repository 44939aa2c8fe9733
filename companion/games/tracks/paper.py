"""A track as a printable SVG, to check against the real board."""

from html import escape
from math import ceil, sqrt

from companion.games.tracks.named import NamedTrack, track_rules
from companion.messages import _, plural
from companion.textfile import printable
from companion.vocabulary.track import SquareKind

# The page in millimetres. This size fits on both A4 and US Letter.
_WIDTH, _HEIGHT, _MARGIN, _TOP = 210, 279, 12, 34
# The distance from one square to the next, and a square's side, in units that are scaled to fit the page.
_PITCH, _SIDE = 100, 84


def track_svg(named: NamedTrack) -> str:
    """Draw a track on one page, and return the SVG."""
    rules, (squares, bridges) = track_rules(named.game), named.track
    across, down = _WIDTH - 2 * _MARGIN, _HEIGHT - _TOP - _MARGIN
    columns = max(6, ceil(sqrt((len(squares) + 1) * across / down)))
    rows = ceil((len(squares) + 1) / columns)
    if rows / columns > down / across:
        columns += 1

    def centre(square: int) -> tuple[int, int]:
        """Return a square's centre, on a road that snakes down the page."""
        row, column = divmod(square, columns)
        return (columns - 1 - column if row % 2 else column) * _PITCH + _PITCH // 2, row * _PITCH + _PITCH // 2

    def notes(square: int) -> list[str]:
        starts: list[str] = [_("bridge to {square}").format(square=high) for low, high in bridges if low == square]
        return starts + [_("bridge from {square}").format(square=low) for low, high in bridges if high == square]

    road = " ".join("{},{}".format(*centre(square)) for square in range(len(squares) + 1))
    ending = _("back to start") if rules.is_ring else _("finish")
    whose = _("Our own design, not a published board.") if named.is_practice else _("As a family described it.")
    size = plural("{count} square.", "{count} squares.").format(count=len(squares))
    about = escape(f"{size} {whose}")
    title = escape(printable(f"{named.game.title}: {named.name}"))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}mm" height="{_HEIGHT}mm"',
        f' viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        f'<text x="{_MARGIN}" y="20" font-size="7" font-weight="bold">{title}</text>',
        f'<text x="{_MARGIN}" y="28" font-size="4.5">{about}</text>',
        f'<g transform="translate({_MARGIN} {_TOP}) scale({across / columns / _PITCH:.5f})" text-anchor="middle">',
        f'<polyline points="{road}" fill="none" stroke="#555" stroke-width="14"/>',
        *(_square(centre(at), str(at), rules.kind(word), notes(at)) for at, word in enumerate(squares)),
        _square(centre(len(squares)), "", SquareKind(ending, ending, "", "white"), []),
        "</g></svg>",
    ]
    return "\n".join(parts) + "\n"


def _square(centre: tuple[int, int], number: str, kind: SquareKind, notes: list[str]) -> str:
    half = _SIDE // 2
    box = f'x="{-half}" y="{-half}" width="{_SIDE}" height="{_SIDE}" rx="12"'
    return "".join(
        [
            f'<g transform="translate({centre[0]} {centre[1]})"><rect {box} fill="white"/>',
            # The colour is pale, so that the words can be read and little ink is used.
            f'<rect {box} fill="{escape(kind.colour)}" fill-opacity="0.45" stroke="#222" stroke-width="2"/>',
            f'<text y="-16" font-size="20" font-weight="bold">{number}</text>',
            f'<text y="6" font-size="12">{escape(str(kind.label))}</text>',
            *(f'<text y="{21 + 11 * row}" font-size="10">{escape(str(note))}</text>' for row, note in enumerate(notes)),
            "</g>",
        ]
    )
