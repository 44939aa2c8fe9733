"""Any game: the pages on which points, counters and boxes go in."""

from collections.abc import Iterable
from dataclasses import replace

from companion.games.anygame.dialog.pages import TO_MORE, number_page, page, spread
from companion.games.anygame.events import names_of
from companion.games.anygame.rules import Tracker
from companion.games.anygame.rules.state import Seats
from companion.games.anygame.sheet import LOWEST, SCORES, TURNS
from companion.kit import entry_in
from companion.messages import _, forms, joined, sheet_word
from companion.messages.words import who
from companion.vocabulary.dialog import Answer, Line, Question, View
from companion.vocabulary.header import Option
from companion.vocabulary.pad import Side

_WAYS = {"auto": _("by the sheet"), "yes": _("yes"), "no": _("no")}
ONE_SCORE = Option(
    "one-score",
    _("One score a turn"),
    tuple(_WAYS),
    "auto",
    _("Then entering it also passes the turn."),
    recorded=False,
    show=_WAYS.__getitem__,
)
_SCORED = forms("{names}\N{NO-BREAK SPACE}{points}", pictured="{names}{points}")
# A hand with more than this is checked in a list.
_MOST_PLAYERS, _MOST_POINTS = 5, 999


def has_one_score_a_turn(view: View[Tracker]) -> bool:
    sheet, chosen = view.state.sheet, view.prefs.get(ONE_SCORE.key, ONE_SCORE.default)
    return sheet.scoring == TURNS and (sheet.has_one_score_a_turn if chosen == ONE_SCORE.default else chosen == "yes")


def scoring(game: Tracker, seat: int, points: int) -> tuple[str, ...]:
    return (game.entry(game.points, seat, points),) if game.may_score(seat, points) else ()


def whole_turn(game: Tracker, points: int) -> tuple[str, ...]:
    """Return the entries for a turn's points, with the end of the turn unless the points bring that about."""
    if not points:
        return (game.entry(game.next),)
    if not game.may_score(game.turn, points):
        return ()
    after = game.after(entry := game.entry(game.points, game.turn, points))
    return (entry, game.entry(game.next)) if after.in_play and not after.turn_began else (entry,)


def turn_page(view: View[Tracker], news: Iterable[Line]) -> Question:
    game, prompt = view.state, _("Points?")
    if game.sheet.over is not None:
        prompt = _("{points} to go").format(points=game.sheet.to_go(game.score[game.turn]))
    return number_page(view, (game.turn,), prompt, game.sheet.amounts, lambda to: whole_turn(game, to), news=news)


def points_page(view: View[Tracker], seats: Seats, news: Iterable[Line] = ()) -> Question:
    game, seat = view.state, view.state.seat_for(seats)
    return number_page(view, seats, _("Points?"), game.sheet.amounts, lambda to: scoring(game, seat, to), news=news)


def side_points_page(view: View[Tracker], seat: int) -> Question:
    """Ask for points that come outside the walk round the table, such as a penalty. The hand is still asked for."""
    game = view.state
    is_waiting = game.has_hands and game.side_of(seat) in unscored(game)

    def entries(points: int) -> tuple[str, ...]:
        made = scoring(game, seat, points)
        return (*made, game.entry(game.fix_unscored, seat)) if made and is_waiting else made

    return number_page(view, (seat,), _("Points?"), game.sheet.amounts, entries)


def newcomer(view: View[Tracker]) -> int | None:
    """Return the seat of a latecomer who has yet to say what they start on, if the others have left the start."""
    game, settled = view.state, set()
    for step in reversed(view.steps):
        entry, seat = entry_in(step), step.after.seats[-1]
        if not entry.move.is_fix:
            break
        if entry.calls(Tracker.fix_score, Tracker.fix_head_start):
            settled.add(entry.arguments[0])
        elif entry.calls(Tracker.fix_join) and seat not in settled and seat in game.playing and not game.is_together:
            return seat if any(step.before.score[each] != game.sheet.start for each in step.before.playing) else None
    return None


def start_page(view: View[Tracker], seat: int) -> Question:
    """Ask what a latecomer starts on. A alone gives them the worst score at the table."""
    game = view.state
    others = [game.score[each] for each in game.playing if each != seat] or [game.sheet.start]
    worst = (max if game.sheet.wins == LOWEST else min)(others)
    prompt = _("Starts on? The worst is {score}").format(score=worst)
    return number_page(view, (seat,), prompt, SCORES, lambda to: (game.entry(game.fix_score, seat, to),), worst)


def unscored(game: Tracker) -> list[Seats]:
    return [side for side in game.sides_of(game.playing) if game.scored.isdisjoint(side)]


def _in_this_hand(game: Tracker, side: Seats) -> int:
    return sum(game.columns[seat].at(game.round) for seat in side)


def hand_page(game: Tracker) -> Question:
    """Show the whole hand, to be checked before it counts. Its sum gives a slip away."""
    hand = {side: _in_this_hand(game, side) for side in game.sides_of(game.playing)}
    deal, title = game.entry(game.deal), _("{points} in all").format(points=sum(hand.values()))
    if len(game.seats) > _MOST_PLAYERS or max(map(abs, hand.values())) > _MOST_POINTS:
        return replace(
            page(game, (deal.answer(_("All correct")), *changes(game), replace(TO_MORE, side=None))), title=title
        )
    each = [_SCORED.format(names=names_of(side), points=points) for side, points in hand.items()]
    half = -(-len(each) // 2)
    rows = Line(joined((joined(row, ", ") for row in (each[:half], each[half:])), ",\n", spoken=", "))
    change = Answer(_("change"), Side.RIGHT, draft=("change",))
    return replace(page(game, (deal.answer(_("OK"), Side.A), change, TO_MORE), "", rows), title=title)


def changes(game: Tracker, *path: str) -> list[Answer]:
    sides = game.sides_of(game.playing)
    return [
        Answer(names_of(side), note=str(_in_this_hand(game, side)), draft=(*path, f"change {side[0]}"))
        for side in sides
    ]


def change_page(view: View[Tracker], seat: int) -> Question:
    game, side = view.state, view.state.side_of(seat)
    now = game.entered_in(seat, game.round)

    def mend(points: int) -> tuple[str, ...]:
        entry = game.entry(game.fix_scored, seat, game.round, points)
        return (entry,) if game.allows(entry) else ()

    return number_page(view, side, _("In place of {points}?").format(points=now), game.sheet.amounts, mend, now)


def counter_page(view: View[Tracker], seat: int, name: str) -> Question:
    game, now = view.state, view.state.counter(seat, name)
    prompt = _("{name}?").format(name=sheet_word(name))
    return number_page(view, (seat,), prompt, SCORES, lambda to: (game.entry(game.count, seat, to, name),), now)


def next_counter(view: View[Tracker]) -> tuple[int, str] | None:
    """Return the seat and the counter to ask for next. With hands, a counter goes round the table to the dealer."""
    game = view.state
    if not (game.has_hands and view.fresh and (entry := entry_in(view.fresh[0])).calls(Tracker.count)):
        return None
    seat, _number, name = entry.arguments
    return None if seat == game.dealer else (game.seat_after(seat), name)


def counter_link(game: Tracker, name: str) -> Answer:
    """Return the link to a counter of the first player who has to say theirs."""
    seat = game.seat_after(game.dealer) if game.has_hands else game.turn
    return Answer(sheet_word(name), draft=(f"count {seat} {name}",))


def box_page(view: View[Tracker], side: Seats, name: str, news: Iterable[Line] = ()) -> Question:
    game, seat = view.state, view.state.seat_for(side)

    def fill(points: int) -> tuple[str, ...]:
        return (game.entry(game.box, seat, points, name),) if game.floored(seat, points) in SCORES else ()

    prompt = _("Points off for {box}?") if name in game.sheet.minus else _("Points for {box}?")
    return number_page(view, side, prompt.format(box=sheet_word(name)), game.sheet.points_for(name), fill, news=news)


def seats_page(view: View[Tracker], prompt: str, word: str, rest: str = "") -> Question:
    """Ask for a seat. Each answer leads to that seat's own page."""
    game = view.state
    links = (Answer(who(seat), draft=(*view.draft, f"{word} {seat} {rest}".strip())) for seat in game.playing)
    return page(game, spread(links), prompt)
