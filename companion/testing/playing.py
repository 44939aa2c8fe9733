"""Ways to play a game in a test, without the box round it. Each takes a `game` that need not be installed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from companion.games import find_game
from companion.kit.game import AnyGame
from companion.referee.match import READER, AnyMatch, Match
from companion.referee.presses import route_to
from companion.referee.record import Record, parse_record
from companion.vocabulary.dialog import View
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import Illegal


def read(record: str, game: AnyGame | None = None) -> Record:
    return parse_record(record, lambda name: game if game and name == game.name else find_game(name))


class Played:
    """A game after some entries, seen through its JSON state."""

    def __init__(self, header: str, *entries: str, game: AnyGame | None = None) -> None:
        record = read("\n".join([header, *entries]), game)
        self.game, self.header = record.game, record.header
        self.state = self.game.start(self.header)
        for step in record.steps():
            self.state = step.after
        self.json = self.game.describe(self.header, self.state)
        self.turn, self.legal, self.winners = self.json["turn"], self.json["legal"], self.json["winners"]

    def player(self, seat: int) -> dict[str, Any]:
        facts: dict[str, Any] = self.json["players"][seat - 1]
        return facts

    def refusal(self, entry: str) -> str:
        """Return the rule that forbids `entry` now."""
        try:
            self.game.apply(self.state, self.game.admit(self.state, entry))
        except Illegal as refusal:
            assert self.game.explain(refusal).text
            return refusal.rule
        raise AssertionError(f"{entry!r} is not refused")


def simulate(
    header: Header,
    seed: int,
    *,
    reader: bool = False,
    three_buttons: bool = False,
    prefs: Mapping[str, str] | None = None,
    game: AnyGame | None = None,
) -> Iterator[tuple[AnyMatch, View[Any], tuple[str, ...]]]:
    """Let simulated players play through the dialogs. Yields the match, a view and the presses of each answer."""
    game = game or find_game(header.game)
    match = Match(game, header)
    players = game.simulated_players(header, Random(seed))
    while not match.is_over:
        view = replace(match.view(), prefs=prefs or {})
        move = players(view)
        keys: tuple[str, ...] = ()
        if reader and move.faces:
            match.play(game.read_dice(view, move.faces), source=READER)
        else:
            keys, answer = route_to(game, view, move, three_buttons)
            match.play(answer.entries, answer.take_back)
        yield match, view, keys
