"""Koala Kart: the pages on which a driver plays a card, in time or late."""

from dataclasses import replace

from companion.games.koala import cards, late, rules
from companion.games.koala.late import KoalaView, Moment
from companion.games.koala.places import name_end, name_space, seen_on
from companion.games.koala.route import free_spaces, gap, ramp_entry, route_of
from companion.games.koala.rulings import ICONS, RULINGS, named
from companion.games.koala.state import BACKWARDS, FENCE, HAND_LIMIT, THORNS, TURBO, Board, Ramp, Rule
from companion.referee.dialog import Answer, Line, Question
from companion.referee.track import PLAIN
from companion.screens.model import DIRECTIONS, Side
from companion.screens.words import Icon, who

TRAP_SIDES = {FENCE: Side.UP, THORNS: Side.DOWN, BACKWARDS: Side.A}
_OWN = "own"
_LATE = "late"
_OTHERS = "others"
_EARLIER = "earlier"
_OVER_THE_LINE = "over"
_PROMPTS = {"dart": "Who skips?", "hearts": "Go to whom?", "rod": "Pull whom back?", "trade": "Trade with whom?"}


def cards_page(view: KoalaView, words: list[str]) -> Question | None:
    """Two drivers may play: the last one, always at the left, and the one whose turn it is."""
    own_moments, last_moments = late.moments(view)
    last = _Hand(view, last_moments) if last_moments else None
    to_last = last.link(_LATE, Side.LEFT) if last else None
    own = _Hand(view, own_moments, to_last)
    # Only one of them can have driven, so a trap needs no name.
    trapper = last or own
    if _LATE in words:
        return last.page(words[words.index(_LATE) + 1 :]) if last else None
    if words:
        return (trapper if words[0] in TRAP_SIDES else own).page(words[1:] if words[0] == _OWN else words)
    traps = trapper.traps()
    if not traps and (not to_last or (own.can_play and last and not last.can_play)):
        return own.page([])
    links = [link for link in (to_last, own.link(_OWN, Side.RIGHT)) if link]
    prompt = f"{who(trapper.seat)} lays a trap, or…" if traps else "Who plays a card?"
    return Question((*traps, *links), prompt, title="Cards")


class _Hand:
    """What one driver may still play, at the newest of some moments and at those before it."""

    def __init__(self, view: KoalaView, moments: list[Moment], to_last_driver: Answer | None = None) -> None:
        self._view = view
        self._moments = moments
        self._to_last_driver = to_last_driver
        self._moment = moments[0]
        self._state = moments[0].state
        self._legal = cards.legal(self._state)
        self.seat = self._state.turn
        self.can_play = self._state.now.playable > 0

    def page(self, words: list[str]) -> Question | None:
        match words:
            case [] if first := self._first_answers():
                more = [self._turn_to(_OTHERS, "more", Side.A)] if self._other_answers() else []
                question = Question((*first, *more), "Which card?")
            case [] | ["others"]:
                question = Question(self._other_answers(), "What else?" if self.can_play else "No card to play")
            case ["others" | "leave", _, *_]:
                return self.page(words[1:])
            case ["earlier", *rest] if earlier := self._earlier():
                return _Hand(self._view, [earlier]).page(rest)
            case ["dart" | "hearts" | "rod" | "trade" as card, *over]:
                question = self._targets(card, bool(over))
            case ["leave"]:
                question = Question(tuple(self.traps()), "Leave which trap?")
            case [kind, *steps] if kind in TRAP_SIDES and self._state.board and self._has("leave"):
                question = self._along_the_route(self._state.board, kind, int(steps[0]) if steps else 0)
            case ["ramp"]:
                question = Question(self._ramps(), "Jump what?")
            case _:
                return None
        tag = f"{Icon.CARD * self._state.now.playable}{' late' if self._moment.take_back else ''}"
        return replace(question, title=who(self.seat), tag=tag.strip()) if question.answers else None

    def link(self, word: str, side: Side) -> Answer | None:
        has_answers = self._legal or self._other_answers()
        return self._turn_to(word, f"{who(self.seat)}'s {Icon.CARD}", side) if has_answers else None

    def traps(self) -> list[Answer]:
        answers = []
        for kind, side in TRAP_SIDES.items():
            if len(entries := self._has(f"leave {kind}")) > 1:
                answers.append(self._turn_to(kind, named(kind), side))
            elif entries:
                answers.append(self._moment.answer(named(kind), side, entries[0]))
        return answers

    def _first_answers(self) -> list[Answer]:
        turbo = self._moment.answer(named(TURBO), Side.UP, TURBO) if self._has(TURBO) else None
        aimed = (self._aimed("dart", Side.RIGHT), self._aimed("hearts", Side.DOWN), self._aimed("rod", Side.LEFT))
        return [answer for answer in (turbo, *aimed) if answer]

    def _other_answers(self) -> tuple[Answer, ...]:
        answers = [self._ramp(), self._aimed("trade", Side.RIGHT)]
        answers.append(self._to_last_driver if self.can_play else self._unknown_card())
        if self._has("discard"):
            answers.append(self._moment.answer("discard", Side.A, "discard"))
        if self._earlier():
            answers.append(self._turn_to(_EARLIER, "before GO", Side.DOWN))
        elif self._has("leave"):
            answers.append(self._turn_to("leave", f"{ICONS[FENCE]}{ICONS[THORNS]} trap", Side.DOWN))
        return tuple(answer for answer in answers if answer)

    def _has(self, verb: str) -> list[str]:
        return [entry for entry in self._legal if entry.startswith(verb)]

    def _turn_to(self, word: str, label: str, side: Side) -> Answer:
        return Answer(label, side, draft=(*self._view.draft, word))

    def _earlier(self) -> Moment | None:
        """With a track, the moment between the throw and the drive, when other karts were in range."""
        return next((moment for moment in self._moments[1:] if cards.legal(moment.state)), None)

    def _unknown_card(self) -> Answer | None:
        """The table may know of a card that the box doesn't."""
        moment = self._moments[-1]
        seat, held = moment.state.turn, moment.state.driver(moment.state.turn).cards
        if held == HAND_LIMIT:
            return None
        warning = Line(f"By my count {who(seat)} has no card to play. Count one more?", Rule.OLD_CARDS)
        return moment.answer("but I have!", Side.LEFT, f"fix cards {seat} {held + 1}", warning=warning)

    def _aimed(self, card: str, side: Side) -> Answer | None:
        entries = self._has(card)
        if len(entries) == 1:
            return self._at(entries[0], f"{ICONS.get(card, card)} {who(int(entries[0].split()[1]))}", side)
        return self._turn_to(card, named(card), side) if entries else None

    def _at(self, entry: str, label: str, side: Side | None) -> Answer:
        card, other = entry.split()[:2]
        wasted = card == "dart" and self._state.driver(int(other)).skip
        warning = Line(f"{who(int(other))} skips already. {RULINGS[Rule.ONE_SKIP].text}", Rule.ONE_SKIP)
        return self._moment.answer(label, side, entry, warning=warning if wasted else None)

    def _targets(self, card: str, over: bool) -> Question:
        """Up to four seats each keep a side. Without a track, crossing the line is a page further."""
        entries, prompt = self._has(card), f"{ICONS.get(card, '')} {_PROMPTS[card]}".strip()
        crossing = [] if self._state.board else [entry for entry in entries if entry.endswith("line")]
        if over:
            return Question(tuple(self._at(entry, _over_label(entry), None) for entry in crossing), prompt)
        on_pad = self._state.seats <= len(DIRECTIONS)
        answers = [
            self._at(entry, self._target_label(other), DIRECTIONS[other - 1] if on_pad else None)
            for entry in entries
            if entry not in crossing
            for other in [int(entry.split()[1])]
        ]
        if crossing:
            draft = (*self._view.draft, _OVER_THE_LINE)
            answers.append(Answer(f"over {Icon.FLAG} line", Side.A if on_pad else None, draft=draft))
        return Question(tuple(answers), prompt)

    def _target_label(self, other: int) -> str:
        board = self._state.board
        spaces = gap(board, self._state.turn, other) if board else None
        return f"{who(other)} {spaces:+}" if spaces else who(other)

    def _along_the_route(self, board: Board, kind: str, steps: int) -> Question:
        """Stepping past one end of the route leads to the other."""
        spaces = free_spaces(board)
        space = spaces[steps % len(spaces)]
        draft = self._view.draft[: self._view.draft.index(kind) + 1]
        answers = (
            self._moment.answer(f"{ICONS[kind]} here", Side.A, f"leave {kind} {space}"),
            Answer("step back", Side.LEFT, draft=(*draft, str((steps + 1) % len(spaces)))),
            Answer("step on", Side.RIGHT, draft=(*draft, str((steps - 1) % len(spaces)))),
        )
        return Question(answers, orders=(Line(_behind(board, self.seat, space), Rule.LEAVE),))

    def _ramp(self) -> Answer | None:
        if self._state.board:
            return self._turn_to("ramp", named("ramp"), Side.UP) if self._open_ramps() else None
        if not self._state.now.due:
            return late.forgotten(self._view, "ramp", named("ramp"), Side.UP)
        return self._moment.answer(named("ramp"), Side.UP, "ramp") if self.can_play else None

    def _open_ramps(self) -> tuple[Ramp, ...]:
        state = self._moments[-1].state
        return late.open_ramps(state, state.board) if state.board and state.now.go is not None else ()

    def _ramps(self) -> tuple[Answer, ...]:
        moment, ramps = self._moments[-1], self._open_ramps()
        if not ramps or not (board := moment.state.board):
            return ()
        helpful = late.helpful_ramps(moment.state, board)
        return tuple(_jump(moment, board, ramp) for ramp in dict.fromkeys([*helpful, *ramps]))


def jumped(board: Board, ramp: Ramp) -> str:
    return ICONS["bridge"] if len(ramp) == 2 else seen_on(board, ramp[0])


def _jump(moment: Moment, board: Board, ramp: Ramp) -> Answer:
    after = rules.play(moment.state, ramp_entry(ramp).split())
    end = name_end(board, route_of(after, after.board or board)).replace("the ", "")
    what = jumped(board, ramp)
    if len(ramp) == 1:
        what = f"step {route_of(moment.state, board).entered.index(ramp[0]) + 1} {what.replace(PLAIN, '')}".strip()
    return replace(moment.answer(what, None, ramp_entry(ramp)), note=f"to {end}" if end else "")


def _over_label(entry: str) -> str:
    card, other, line = entry.split()
    way = "on" if line == "+line" else "back"
    return (
        f"{way} over {Icon.FLAG} to {who(int(other))}"
        if card == "hearts"
        else f"{who(int(other))} back over {Icon.FLAG}"
    )


def _behind(board: Board, seat: int, space: int) -> str:
    """Counted back along the route, unless hearts have taken the kart off its end."""
    if board.place(seat) != board.driven[-1]:
        return name_space(board, space)
    back = board.driven[::-1].index(space)
    seen = seen_on(board, space)
    where = f"{back} behind {who(seat)}" if back else f"under {who(seat)}"
    return where + (f", on {seen}" if seen != PLAIN else "")
