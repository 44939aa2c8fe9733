"""Sonic Super Team: the questions that the box asks. A turn is colour, number, figure and landing."""

from dataclasses import replace

from companion.games.sonic import late, not_there, orders, rules, story
from companion.games.sonic.places import show_kind
from companion.games.sonic.rulings import CARD_NAMES, ICONS
from companion.games.sonic.state import (
    AIR,
    BONUS,
    COLOUR_OF,
    FIGURES_OF,
    FINISH,
    JUMP,
    LOOP,
    NUMBERS,
    PLAIN,
    RING,
    SHIELD,
    SPEED,
    SPIKES,
    SUPER,
    SonicState,
)
from companion.referee.dialog import Answer, Draft, Line, Question, View
from companion.screens.model import DIRECTIONS, STICKERS, Side
from companion.screens.words import Icon, who

SonicView = View[SonicState]
# There is no black sticker, and no green figure.
COLOUR_SIDES = {colour: STICKERS.get(colour, STICKERS["green"]) for colour in FIGURES_OF}
_MORE = "more"
_HIGH = "high"
_LANDING_SIDES = {PLAIN: Side.A, RING: Side.LEFT, SPIKES: Side.RIGHT, BONUS: Side.UP}
# Super Boost needs a plain square and a Shield needs spikes, so they can share a side.
_BOOST_SIDES = {SPEED: Side.LEFT, SUPER: Side.RIGHT, SHIELD: Side.RIGHT, AIR: Side.UP}
_PAIR = (Side.LEFT, Side.RIGHT)


def ask(view: SonicView) -> Question:
    state = view.state
    if view.draft[:1] == (_MORE,):
        question = _ask_under_more(view)
    elif not state.move:
        question = _ask_number(view.draft) if view.draft and view.draft[0] in state.colours else _ask_colour(view)
    else:
        question = _ask_landing(view) if state.runner else _ask_runner(view)
    # Between moves the title bar says which figures are the player's, unless that would read as an answer there.
    team = "" if question.orders else f"team {'+'.join(state.teams[state.turn - 1])}"
    tag = f"{state.move.colour.upper()} {state.move.number}" if state.move else team
    return question if question.tag else replace(question, tag=tag)


def _orders(view: SonicView) -> tuple[Line, ...]:
    if not view.steps:
        return (Line(orders.DEAL.text, orders.DEAL.rule),)
    due = orders.for_screen(view.fresh, view.state)
    return due or tuple(story.name(step) for step in view.fresh[:1] if step.entry.startswith("fix"))


def _ask_colour(view: SonicView) -> Question:
    colours = (
        Answer(colour, side, colour=colour, draft=(colour,))
        for colour, side in COLOUR_SIDES.items()
        if colour in view.state.colours
    )
    return Question((*colours, Answer("more", Side.A, draft=(_MORE,))), "Which card?", _orders(view))


def _ask_number(draft: Draft) -> Question:
    colour = draft[0]

    def card(value: int, side: Side) -> Answer:
        return Answer(str(value), side, colour=colour, entries=(f"card {colour} {value}",))

    # Every number is always on offer: leaving out those that are used up would show what the hands hold.
    if _HIGH in draft:
        answers = tuple(map(card, NUMBERS[4:], _PAIR))
    else:
        answers = (*map(card, NUMBERS, DIRECTIONS), Answer("5 or 6", Side.A, draft=(colour, _HIGH)))
    return Question(answers, "Which number?", tag=f"{colour.upper()} ?")


def _ask_runner(view: SonicView) -> Question:
    state = view.state
    assert state.move
    answers = []
    for figure, side in zip(rules.runners(state, state.move.colour), _PAIR, strict=False):
        on = state.spot(figure).on
        note = f"{show_kind(on)}\nGO {rules.distance(state.move.number, on)}"
        answers.append(Answer(figure.title(), side, note, COLOUR_OF[figure], entries=(f"run {figure}",)))
    if state.track:
        answers.append(Answer("more", Side.A, draft=(_MORE,)))
    return Question(tuple(answers), "Who runs?", _orders(view))


def _ask_landing(view: SonicView) -> Question:
    state = view.state
    kinds = rules.possible_landings(state)
    if kinds == [BONUS]:
        answers = [Answer(f"take {ICONS[BONUS]} card", Side.A, entries=("land bonus",))]
        prompt, more = "Boost first?", "more"
    else:
        answers = [_landing(kind, side) for kind, side in _LANDING_SIDES.items() if kind in kinds]
        prompt, more = ("Which side?", "more") if state.track else ("Lands on?", f"{ICONS[LOOP]}{ICONS[FINISH]} more")
    return Question((*answers, Answer(more, Side.DOWN, draft=(_MORE,))), prompt, _orders(view))


def _landing(kind: str, side: Side) -> Answer:
    return Answer(show_kind(kind), side, entries=(f"land {kind}",))


def _ask_under_more(view: SonicView) -> Question:
    topic = view.draft[1] if len(view.draft) > 1 else ""
    if topic == not_there.PAGE and view.state.track:
        return not_there.ask(view, view.draft[:2], view.draft[2:])
    if topic == JUMP and (jumps := _jumps(view.state, view.draft)):
        return _ask_jump(view.state, view.draft, jumps)
    if holders := _holders(view, topic):
        answers = tuple(replace(answer, side=side) for answer, side in zip(holders, _PAIR, strict=False))
        return Question(answers, f"Whose {CARD_NAMES[topic]}?")
    return _ask_more(view)


def _ask_more(view: SonicView) -> Question:
    state = view.state
    answers = []
    if state.runner and not state.track:
        answers += [_landing(LOOP, Side.UP), _landing(FINISH, Side.A)]
    if jumps := rules.jumps(state):
        answers.append(_toward_jump(f"{ICONS[JUMP]} Super Jump", Side.UP, (_MORE, JUMP), jumps))
    for card, side in _BOOST_SIDES.items():
        label = f"{ICONS[card]} {card.title()}"
        match _holders(view, card):
            case [only]:
                answers.append(replace(only, label=label, side=side))
            case [_, _]:
                answers.append(Answer(label, side, draft=(_MORE, card)))
    if not state.move:
        answers.append(Answer(f"{Icon.CARD} Special", Side.DOWN, entries=("card special",)))
    if state.track:
        answers.append(Answer("Not there", Side.A, draft=(_MORE, not_there.PAGE)))
    boosted = next((moment.state.move for moment in late.boosts(view).values()), None)
    if state.runner and not state.track:
        return Question(tuple(answers), "Loop, finish or boost?" if boosted else "Loop or finish?")
    return Question(tuple(answers), f"Boost {boosted.figure.title()}, or…" if boosted else "What else?")


def _holders(view: SonicView, card: str) -> list[Answer]:
    """An answer for each player who could play this boost. That depends on how many cards they hold, not on which."""
    return [
        Answer(who(int(entry.split()[2])), entries=(entry,), take_back=moment.take_back)
        for entry, moment in late.boosts(view).items()
        if entry.split()[1] == card
    ]


def _jumps(state: SonicState, draft: Draft) -> list[str]:
    """The legal jumps that have the seat and the figure chosen so far."""
    return [entry for entry in rules.jumps(state) if set(draft[2:]) <= set(entry.split())]


def _toward_jump(label: str, side: Side, draft: Draft, jumps: list[str]) -> Answer:
    return Answer(label, side, entries=(jumps[0],)) if len(jumps) == 1 else Answer(label, side, draft=draft)


def _ask_jump(state: SonicState, draft: Draft, jumps: list[str]) -> Question:
    """Who drew it, which figure, and whether a ring lies ahead: each only if there is a choice."""
    seats = list(dict.fromkeys(entry.split()[1] for entry in jumps))
    figures = list(dict.fromkeys(entry.split()[2] for entry in jumps))

    def choice(word: str, label: str, index: int) -> Answer:
        return _toward_jump(label, DIRECTIONS[index], (*draft, word), _jumps(state, (*draft, word)))

    if len(seats) > 1:
        answers = [choice(seat, who(int(seat)), int(seat) - 1) for seat in sorted(seats)]
        prompt = "Who drew it?"
    elif len(figures) > 1:
        side = state.side_figures(int(seats[0]))
        # A side of two has its figures left and right, as they are when one of them runs.
        places = (3, 1, 0, 2)
        answers = [choice(figure, figure.title(), places[side.index(figure)]) for figure in figures]
        prompt = "Who jumps?"
    else:
        ways = {False: (f"yes, to the {ICONS[RING]}", Side.A), True: ("no ring", Side.DOWN)}
        answers = [Answer(*ways[entry.endswith("none")], entries=(entry,)) for entry in jumps]
        prompt = f"A ring ahead of {figures[0].title()}?"
    return Question(tuple(answers), prompt, title=who(int(seats[0])) if len(seats) == 1 else "", tag=CARD_NAMES[JUMP])
