"""The game protocol: all that the rest of the box knows about any game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from companion.messages import _, game_title
from companion.referee.corrections import COMMON_RULINGS
from companion.referee.dialog import Draft, Fix, Line, Question, Ruling, ScoreSheet, Step, Timer, Topic, View
from companion.referee.header import Header, Option
from companion.referee.refusals import BadHeader, Illegal, either
from companion.referee.seats import CommonRule
from companion.referee.track import TrackRules
from companion.referee.scoreboard import Score
from companion.textfile import quoted


class State(Protocol):
    """An immutable moment of a game, which compares by value."""

    @property
    def turn(self) -> int:
        """The seat whose turn it is, or was when the game ended."""

    @property
    def winners(self) -> tuple[int, ...]:
        """Sorted seats. Empty until the game is over, and if nobody has won it."""


S = TypeVar("S", bound=State)


class Wish(NamedTuple):
    """A simulated player's move, given as the entries that it should make."""

    entries: tuple[str, ...]
    late: bool = False
    """The answer takes entries back first."""
    faces: tuple[str, ...] = ()
    """What a dice reader would send instead."""


Family = Callable[[View[S]], Wish]
"""Simulated players at a simulated table, for the demo and for counting presses."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules(Generic[S]):
    """Pure functions that deal in facts. A finished game is given no entry, unless it is `amending`."""

    start: Callable[[Header], S]
    """Raises BadHeader."""
    play: Callable[[S, list[str]], S]
    """Takes an entry's words. Raises Malformed or Illegal."""
    fix: Callable[[S, list[str]], S]
    """The same for the words after `fix`."""
    legal: Callable[[S], Sequence[str]]
    """In any order, and without corrections."""
    describe: Callable[[S], dict[str, Any]]
    """The game's own part of the JSON state. Under "players", each seat's `score`, `effects` and the rest."""
    closing: Callable[[S], str | None] = lambda state: None
    """The entry that the box makes at once to close a move, even though others are legal."""
    latecomers: Callable[[S], tuple[str, ...]] | None = None
    """Those whom `fix join NAME` has seated. None for a game that nobody can join."""
    nobody_won: Callable[[S], bool] = lambda state: False
    """The game is over all the same."""
    is_draw: Callable[[S], bool] = lambda state: False
    """Nobody has won, because the game was drawn."""
    amending: tuple[str, ...] = ()
    """The word after `fix` in each correction that changes an earlier entry, and so may change the result."""
    outdated: tuple[str, ...] = ()
    """The same for each that stored games may hold in a form that is no longer made."""
    admit: Callable[[S, str], str] = lambda state, entry: entry
    """What one of those is recorded as if it is made now. Raises Illegal."""
    abridged: tuple[str, ...] = ()
    """The first words of entries that come in too many forms for `legal` to list them all."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Dialog(Generic[S]):
    """Pure functions that deal in words."""

    ask: Callable[[View[S]], Question]
    scores: Callable[[S], tuple[Score, ...]]
    narrate: Callable[[Step[S]], Sequence[Line]]
    """First a short name for the entry, which undo uses, and then what followed from it."""
    standing: Callable[[S], Sequence[str]]
    """Where everything should stand on the table, one thing to a line."""
    fixes: Callable[[S], Sequence[Fix]]
    rulings: Mapping[str, Ruling]
    help: tuple[Topic, ...]
    dice_due: Callable[[View[S]], int] = lambda view: 0
    """How many dice the reader may throw now. For a game that takes any number, 1."""
    read_dice: Callable[[View[S], tuple[str, ...]], tuple[str, ...]] = lambda view, faces: ()
    """The entries that the reader's faces stand for, or none if they don't fit."""
    read_total: Callable[[View[S], int], tuple[str, ...]] = lambda view, total: ()
    """The same for a reader that sees only the sum of several dice, or none if each die matters."""
    show_dice: Callable[[View[S], tuple[str, ...]], Draft] = lambda view, faces: ()
    """For a game in which a throw is no entry: the draft that shows it."""
    name_face: Callable[[S, str], str] = lambda state, face: face
    """What a reader's face stands for, where the game's dice have colours or words in place of pips."""
    to_remove: Callable[[S, S], Sequence[str]] = lambda now, earlier: ()
    """What is on the table now and was not earlier, and so is in no line of the earlier `standing`."""
    begins_turn: Callable[[Step[S]], bool] = lambda step: step.before.turn != step.after.turn
    """After a skip, a new turn may be the same player's."""
    in_play: Callable[[S], Sequence[str]] = lambda state: ()
    """What a scoreboard with room shows beside the scores: the things that are no player's, such as traps."""
    objection: Callable[[Step[S]], Line | None] = lambda step: None
    """What the table should know before an amending correction is made, beside a change of the result."""
    timer: Callable[[S], Timer | None] = lambda state: None
    score_sheet: Callable[[S], ScoreSheet | None] = lambda state: None


@dataclass(frozen=True, kw_only=True, eq=False)
class Setup:
    """What the box needs to know before the first entry."""

    seats: range
    characters: tuple[str, ...]
    """Names for players who have given none."""
    starter: str
    """Who goes first, in a few words."""
    layout: str
    """How to lay the real game out."""
    options: tuple[Option, ...] = ()
    keys: tuple[str, ...] = ()
    """The header lines that `ask` settles."""
    ask: Callable[[tuple[str, ...], Draft], Question | Mapping[str, str]] = lambda players, draft: {}
    """The next question once the players are known, with answers that lead to drafts; at last, header lines."""
    takes_effects: bool = False
    """The family's own effects, from the settings, go into the header."""
    reseat: Callable[[Header, Sequence[int]], Mapping[str, str]] = lambda header, seats: {}
    """The header lines that go by seat, for a rematch in which the players of these seats sit in this order."""
    names_colours: bool = False
    """Its texts use what the family calls the colours, so the phone page asks for that."""
    usual: Mapping[str, str] = field(default_factory=dict)
    """A sheet's header lines. Where one is an option, it holds until the family sets another value."""
    asked_anew: tuple[str, ...] = ()
    """The options that set-up asks for whenever other people play."""

    def lines(self, values: Mapping[str, str], effects: Sequence[str] = ()) -> dict[str, str]:
        """The header lines for these values of the options. A default goes without saying."""
        chosen = ((option, values.get(option.key, option.default)) for option in self.options if option.recorded)
        lines = {option.key: value for option, value in chosen if option.required or value != option.default}
        return lines | ({"effects": ", ".join(effects).lower()} if effects and self.takes_effects else {})


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[S]):
    """`companion.kit.make_game` builds one from a rulebook. Its texts are messages, or plain strings.

    A game and its parts compare by identity, so that they can be the keys of a dictionary.
    """

    name: str
    title: str
    short_title: str
    icon: str
    setup: Setup
    rules: Rules[S]
    dialog: Dialog[S]
    family: Callable[[Header, Random], Family[S]]
    """Makes the simulated players."""
    demo: Header
    tracks: TrackRules[S] | None = None
    faces: tuple[str, ...] = ()
    """The words on its dice, beside numbers, as a dice reader sends them."""
    sheet: str = ""
    """The title of the sheet that it starts, if it is one of the games that the shelf makes of the tracker."""

    @property
    def key(self) -> str:
        """What its house rules and its line-up are kept under."""
        return f"{self.name}:{self.sheet.casefold()}" if self.sheet else self.name

    def title_in(self, header: Header) -> str:
        """A sheet's record has one of its own."""
        return game_title(header.settings["title"]) if "title" in header.settings else self.title

    @staticmethod
    def is_fix(entry: str) -> bool:
        return entry.split(maxsplit=1)[:1] == ["fix"]

    def check_seats(self, players: Sequence[str]) -> None:
        seats = self.setup.seats
        if len(players) not in seats and (len(seats) == 1 or seats.step > 1):
            fault = _("{game} is for {counts} players, not {given}")
            raise BadHeader(
                "players", fault.format(game=self.title, counts=either(map(str, seats)), given=len(players))
            )
        if len(players) not in seats:
            fault = _("{game} is for {least} to {most} players, not {given}")
            raise BadHeader(
                "players", fault.format(game=self.title, least=seats[0], most=seats[-1], given=len(players))
            )

    def start(self, header: Header) -> S:
        self.check_seats(header.players)
        known = ["game", "players", *self.setup.keys, *(option.key for option in self.setup.options if option.recorded)]
        known += ["effects"] * self.setup.takes_effects
        if self.tracks:
            known += ["track", "bridges"] if self.tracks.has_bridges else ["track"]
        for key in header.settings:
            if key not in known:
                fault = _("{key} is not a header of {game}: expected {choices}")
                raise BadHeader(key, fault.format(key=quoted(key), game=self.title, choices=either(known)))
        return self.rules.start(header)

    def players(self, header: Header, state: S) -> tuple[str, ...]:
        return header.players + (self.rules.latecomers(state) if self.rules.latecomers else ())

    def is_over(self, state: S) -> bool:
        return bool(state.winners) or self.rules.nobody_won(state)

    def amends(self, entry: str) -> bool:
        """Whether it is a correction of an earlier entry, which a finished game takes too."""
        return self.is_fix(entry) and any(verb in self.rules.amending for verb in entry.split()[1:2])

    def is_outdated(self, entry: str) -> bool:
        return self.is_fix(entry) and any(verb in self.rules.outdated for verb in entry.split()[1:2])

    def admit(self, state: S, entry: str) -> str:
        """An entry that is made now, as it is recorded. PackedGame entries are applied as they stand. Raises Illegal."""
        return self.rules.admit(state, entry) if self.is_outdated(entry) else entry

    def apply(self, state: S, entry: str) -> S:
        if self.is_over(state) and not self.amends(entry):
            raise Illegal(CommonRule.OVER)
        words = entry.split()
        return self.rules.fix(state, words[1:]) if self.is_fix(entry) else self.rules.play(state, words)

    def legal(self, state: S) -> list[str]:
        return [] if self.is_over(state) else sorted(self.rules.legal(state))

    def automatic(self, state: S) -> str | None:
        """The entry that needs no person: one that closes a move, or the only legal one."""
        if self.is_over(state):
            return None
        if closing := self.rules.closing(state):
            return closing
        legal = self.rules.legal(state)
        return legal[0] if len(legal) == 1 else None

    def describe(self, header: Header, state: S) -> dict[str, Any]:
        """The state as JSON."""
        own, names = self.rules.describe(state), self.players(header, state)
        return {
            "game": self.name,
            "turn": None if self.is_over(state) else state.turn,
            "over": self.is_over(state),
            "winners": list(state.winners),
            "draw": self.rules.is_draw(state),
            **own,
            "players": [{"name": name, **facts} for name, facts in zip(names, own["players"], strict=True)],
            "legal": self.legal(state),
        }

    def ruling(self, rule: str) -> Ruling:
        return self.dialog.rulings.get(rule) or COMMON_RULINGS[rule]

    def explain(self, refusal: Illegal) -> Line:
        """A refusal in plain words."""
        return Line(self.ruling(refusal.rule).refusing(refusal.facts), refusal.rule)


AnyGame = Game[Any]
