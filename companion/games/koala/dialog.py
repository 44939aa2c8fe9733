"""Koala Kart: the question that begins a drive, and what "more" offers.

Without a track, the first page holds what happens most: a plain space, STOP, a card played and a surprise space.
"""

from dataclasses import replace
from itertools import groupby

from companion.games.koala import dice, late
from companion.games.koala.card_pages import OWN, TRADE, TRAP_SIDES, cards_page, jumped
from companion.games.koala.events import show_drive
from companion.games.koala.fixes import Koala
from companion.games.koala.not_there import KartNotThere, unknown_trap
from companion.games.koala.rulings import Rule
from companion.games.koala.words import BACKWARDS, FENCE, NAMES, RAMP, SURPRISE, THORNS, TURBO
from companion.kit import MORE, MORE_LABEL, Answer, Line, Question, View, _, entry_in, last_entry, orders, page_link
from companion.kit.not_there import NOT_THERE, NOT_THERE_LABEL
from companion.messages import joined
from companion.messages.words import Icon, ordinal, who
from companion.vocabulary.corrections import YES_NO, show_yes_no
from companion.vocabulary.header import Option
from companion.vocabulary.pad import Side
from companion.vocabulary.track import PLAIN

_WHY_ASK = _("The box works out how far to go, for children who can't multiply yet.")
ASK_DICE = Option("ask-dice", _("Ask for the dice"), YES_NO, "no", _WHY_ASK, recorded=False, show=show_yes_no)
_CARDS, _DICE, _NO_DICE, _SPACES, _HIT, _RARE = "cards", "dice", "no-dice", "spaces", "hit", "rare"
_ASK_HIT, _ASK_ELSE = _("Hit which trap?"), _("What else?")


def ask(view: View[Koala]) -> Question:
    """Return the present question: the page that the draft leads to, or else the first page of a drive."""
    # A saved draft may have lost its page, as when a preference has changed since.
    question = _page(view) or _first_page(replace(view, draft=()))
    return question if question.title else replace(question, tag=_tag(view.state))


def wants_dice(view: View[Koala]) -> bool:
    """Return whether the box asks for the dice now, as it does with a track or with "Ask for the dice"."""
    return view.state.may_roll and bool(view.state.track or view.prefs.get(ASK_DICE.key) == "yes")


def _page(view: View[Koala]) -> Question | None:
    menus = {MORE: _more, _DICE: dice.first_die, _NO_DICE: _landing, _SPACES: _other_spaces, _HIT: _hits, _RARE: _rare}
    if not view.draft:
        return None
    if view.draft[-1] in menus:
        return menus[view.draft[-1]](view)
    first, *words = [word for word in view.draft if word not in menus]
    if first == NOT_THERE:
        return KartNotThere(view).page(words) if view.state.track else None
    if first == TRADE:
        return cards_page(view, [OWN, TRADE])
    return cards_page(view, words) if first == _CARDS else dice.rest_of_throw(view, [first, *words])


def _first_page(view: View[Koala]) -> Question:
    if not wants_dice(view):
        question = _landing(view)
    elif view.by_reader and view.state.track:
        # A driver who uses the reader needs the buttons only for cards, so the dice move to a further page.
        links = (
            page_link(view, _DICE, _("🎲 by hand"), Side.DOWN, folded=True),
            page_link(view, MORE, MORE_LABEL, Side.A),
        )
        answers = (*_ramp_offer(view), _cards(view), dice.stop_answer(view.state), *links)
        question = Question(answers, _("Throw the dice"))
    else:
        question = dice.first_die(view)
        more = page_link(view, MORE, _("📐 ramp? more") if _ramp_offer(view) else _("🃏 more"), Side.A)
        question = replace(question, answers=(*question.answers, more))
    return replace(question, orders=_orders(view))


def _orders(view: View[Koala]) -> tuple[Line, ...]:
    game, steps = view.state, view.fresh
    # Without a track, a line or a ramp that has entries after it was added late. Their orders were given already.
    if steps and not game.track and entry_in(steps[0]).calls(Koala.line, Koala.ramp):
        steps = steps[:1]
    lines = orders(steps)
    if steps and not lines and entry_in(steps[0]).calls(Koala.trade, Koala.discard, Koala.dart):
        lines = last_entry(steps)
    if game.go is None:
        return lines
    drive = game.drive()._replace(thrown=() if lines else game.thrown, by_ramp=False)
    return (Line(show_drive(drive), Rule.ADD if game.adds_dice else Rule.DICE), *lines)


def _tag(game: Koala) -> str:
    drives = f"{game.drives}{Icon.DIE}" if game.drives > 1 else ""
    if game.backwards:
        return joined([drives, _("⬅BACKWARDS")])
    place = ordinal(game.race_order()[game.turn]) if game.track else ""
    return joined([drives, place, Icon.CARD * game.cards[game.turn]])


def _more(view: View[Koala]) -> Question:
    """Return the page that "more" opens while the box asks for the dice."""
    if not view.state.track:
        no_dice = page_link(view, _NO_DICE, _("no dice"), Side.UP)
        return Question((_cards(view), *_forgotten_line(view), no_dice), _ASK_ELSE)
    level = groupby(view.state.race_order().items(), key=lambda item: item[1])
    race = " > ".join(" = ".join(who(seat) for seat, _place in karts) for _place, karts in level)
    not_there = page_link(view, NOT_THERE, NOT_THERE_LABEL, Side.DOWN)
    return Question((*_ramp_offer(view), _cards(view), not_there), f"{Icon.FLAG} {race}")


def _landing(view: View[Koala]) -> Question:
    game, prompt = view.state, _("Landed on?")
    more = page_link(view, _SPACES, _("⚡⏪🏁 more"), Side.DOWN, folded=True, heading=prompt)
    stop = [dice.stop_answer(game)] if game.may_roll else []
    answers = (_land(game, PLAIN, Side.A), *stop, _cards(view), _land(game, SURPRISE, Side.UP), more)
    return Question(answers, prompt)


def _other_spaces(view: View[Koala]) -> Question:
    game = view.state
    again = bool(view.steps) and entry_in(view.steps[-1]).calls(Koala.line)
    warning = Line(_("That lap is counted. Is this another, in the same drive?"), Rule.LAP) if again else None
    lap = game.entry(game.line).answer(_("🏁 lap"), Side.DOWN, warning=warning)
    likely_traps = [kind for kind in (FENCE, THORNS) if game.traps[kind]]
    # A backwards card is seldom hit, since a kart has to stop on it. It is offered only if no other trap is laid.
    if not likely_traps and game.traps[BACKWARDS]:
        likely_traps = [BACKWARDS]
    match likely_traps:
        case [kind]:
            hit = replace(_hit(game, kind, Side.UP), label=_("hit {trap}").format(trap=NAMES[kind]))
        case _:
            hit = page_link(view, _HIT, _("hit a trap 🚧🌵"), Side.UP, folded=True, heading=_ASK_HIT)
    turbo, backwards = _land(game, TURBO, Side.RIGHT), _land(game, BACKWARDS, Side.LEFT)
    more = page_link(view, _RARE, MORE_LABEL, Side.A, folded=True, heading=_ASK_ELSE)
    return Question((lap, turbo, hit, backwards, more), _("What happened?"))


def _hits(view: View[Koala]) -> Question:
    answers = [_hit(view.state, kind, side) for kind, side in TRAP_SIDES.items()]
    if view.state.may_roll:
        answers.append(page_link(view, _DICE, _("🎲 dice"), Side.LEFT, heading=_ASK_ELSE))
    return Question(tuple(answers), _ASK_HIT)


def _rare(view: View[Koala]) -> Question:
    game = view.state
    answers = [
        page_link(view, _HIT, _("hit 🚧🌵, or 🎲"), Side.UP, folded=True, heading=_ASK_HIT),
        replace(_hit(game, BACKWARDS, Side.A), label=_("hit ⏪")),
    ]
    answers += (entry.answer(NAMES[RAMP], Side.DOWN) for entry in game.offers(game.ramp))
    if game.offers(game.trade):
        answers.append(page_link(view, TRADE, _("trade"), Side.LEFT))
    return Question((*answers, *_forgotten_line(view)), _ASK_ELSE)


def _land(game: Koala, kind: str, side: Side) -> Answer:
    return game.entry(game.land, kind).answer(NAMES[kind], side)


def _hit(game: Koala, kind: str, side: Side) -> Answer:
    hit = game.entry(game.hit, kind)
    if game.traps[kind]:
        return hit.answer(NAMES[kind], side)
    return Answer(NAMES[kind], side, entries=(game.entry(game.fix_traps, kind, 1), hit), warning=unknown_trap(kind))


def _forgotten_line(view: View[Koala]) -> list[Answer]:
    game = view.steps[-1].before if view.steps else view.state
    label = _("{seat} forgot 🏁").format(seat=who(game.turn))
    return [answer] if (answer := late.forgotten(view, Koala.line, label, Side.RIGHT)) else []


def _cards(view: View[Koala]) -> Answer:
    return page_link(view, _CARDS, _("play 🃏"), Side.LEFT, folded=True)


def _ramp_offer(view: View[Koala]) -> list[Answer]:
    if not (moment := late.last_drive(view)) or not (ramps := late.helpful_ramps(moment.game)):
        return []
    game = moment.game
    label = _("{seat}: 📐 ramp over {what}").format(seat=who(game.turn), what=jumped(game, ramps[0]))
    return [moment.answer(label, Side.UP, game.entry(game.ramp, ramps[0]))]
