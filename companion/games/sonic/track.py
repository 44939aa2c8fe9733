"""Sonic Super Team: what a track is made of, and how to find a square on it."""

from collections.abc import Sequence

from companion.kit.tracks import show_kind, track_rules
from companion.messages import _, forms, pgettext
from companion.vocabulary.track import PLAIN, PLAIN_LABEL, START, SquareKind, Track

BONUS, RING, SPIKES, LOOP, FINISH, HOME = "bonus", "ring", "spikes", "loop", "finish", "home"
_SQUARES = (
    SquareKind(PLAIN, PLAIN_LABEL, "⬜", "white"),
    SquareKind(BONUS, _("bonus"), "🌟", "deepskyblue"),
    SquareKind(RING, _("ring"), "⭕", "gold"),
    SquareKind(SPIKES, _("spikes"), "🔺", "tomato"),
    SquareKind(LOOP, _("loop"), "➰", "mediumseagreen"),
    SquareKind("ring/spikes", _("ring/spikes"), "🔶", "orange"),
    SquareKind("ring/plain", _("ring/plain"), "🌓", "khaki"),
    SquareKind("spikes/plain", _("spikes/plain"), "🔷", "pink"),
)
_BEYOND = (SquareKind(FINISH, _("finish"), "🏁", "white"), SquareKind(HOME, _("home"), "🏁", "white"))
KINDS = {kind.word: kind for kind in (*_SQUARES, *_BEYOND)}
NAMES = {word: show_kind(kind) for word, kind in KINDS.items()}
_LANDMARKS = {BONUS: pgettext("landmark", "bonus"), RING: pgettext("landmark", "ring")}
_LANDMARKS |= {SPIKES: pgettext("landmark", "spikes"), LOOP: pgettext("landmark", "loop")}
_DOUBLE = pgettext("landmark", "double")
# The practice track is our own design, and not a published board.
_PRACTICE = """
    start plain plain bonus plain ring plain plain spikes plain
    bonus ring/plain plain loop loop plain plain ring/spikes plain bonus
    plain spikes plain plain ring plain spikes/plain bonus plain plain
    loop loop plain ring plain plain spikes bonus plain ring/spikes
    plain plain ring plain bonus plain loop loop plain spikes
    plain ring/plain plain bonus plain spikes/plain plain spikes plain plain
"""


def landings(track: Sequence[str], square: int) -> list[str]:
    """List what a figure that stops on `square` may stand on: one kind, or either side of a double."""
    if square >= len(track):
        return [FINISH]
    return [PLAIN] if track[square] == START else track[square].split("/")


def next_ahead(track: Sequence[str], square: int, kind: str) -> int | None:
    """Return the nearest square ahead that is of this kind or has such a side, or None."""
    return next((ahead for ahead in range(square + 1, len(track)) if kind in landings(track, ahead)), None)


def ordinary_behind(track: Sequence[str], square: int) -> int:
    """Return the nearest square behind that has a plain side, or else the start."""
    return next((behind for behind in range(square - 1, 0, -1) if PLAIN in landings(track, behind)), 0)


def landmark(word: str, following: str) -> str:
    """Return what people would call a square. A loop of several squares is one landmark, at its end."""
    if word in (START, PLAIN) or word == following == LOOP:
        return PLAIN
    return _DOUBLE if "/" in word else forms(_LANDMARKS.get(word, KINDS[word].label), brief=KINDS[word].icon)


def _fault(track: Track) -> str | None:
    last_ordinary = ordinary_behind(track.squares, len(track.squares))
    if LOOP not in track.squares[last_ordinary:]:
        return None
    fault = _("square {square} is a loop with no way out: it needs a plain square somewhere ahead")
    return fault.format(square=track.squares.index(LOOP, last_ordinary))


TRACKS = track_rules(_SQUARES, Track(tuple(_PRACTICE.split())), fault=_fault)
