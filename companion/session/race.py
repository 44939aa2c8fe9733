"""How far each player had got, turn by turn. For a long game this is slow work."""

from collections import deque
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from companion.errors import CompanionError
from companion.kit.game import AnyGame
from companion.session.saved_games import Played, game_of
from companion.vocabulary.dialog import Step
from companion.vocabulary.track import Track, TrackRules

MOST_POINTS = 200


class Race(NamedTuple):
    turns: list[int]
    lines: list[list[float]]
    """Each seat's progress after those turns."""
    whole: bool
    """False if today's rules refuse a part of the game. It is then told as far as they accept it."""


def race(played: Played) -> Race:
    """Replay a game, and note everyone's progress after up to MOST_POINTS of its turns."""
    turns: list[tuple[int, list[float]]] = []
    newest: deque[tuple[int, Any]] = deque(maxlen=1)
    stride, whole = 1, True
    try:
        game = game_of(played.saved)
        for turn, state in enumerate(_turn_ends(game, played)):
            newest.append((turn, state))
            if turn % stride == 0:
                turns.append((turn, _progress(game, state)))
            if len(turns) == MOST_POINTS:
                turns, stride = turns[::2], stride * 2
    except CompanionError:
        whole = False
    points = dict(turns) | {turn: _progress(game, state) for turn, state in newest}
    return Race(list(points), [_from_the_start(line) for line in zip_longest(*points.values())], whole)


def _from_the_start(line: tuple[float | None, ...]) -> list[float]:
    """Fill a latecomer's line in: until they join, they stand where they then begin."""
    known = [each for each in line if each is not None]
    return known[:1] * (len(line) - len(known)) + known


def _turn_ends(game: AnyGame, played: Played) -> Iterator[Any]:
    state = game.start(played.saved.header)
    entries = played.entries
    yield state
    for count, entry in enumerate(entries, 1):
        before, state = state, game.apply(state, entry)
        if game.begins_turn(Step(before, entry, state)) or count == len(entries):
            yield state


def _progress(game: AnyGame, state: Any) -> list[float]:
    """Return how far each seat has got: by its lanes or on the track if the game has those, and else its score."""
    scores = game.scores(state)
    if all(score.bars for score in scores):
        return [sum(bar.value for bar in score.bars) for score in scores]
    points = [player["score"] for player in game.facts(state)["players"]]
    if game.tracks and (track := game.tracks.current(state)):
        return _along_the_track(game.tracks, track, state, points)
    return points


def _along_the_track(rules: TrackRules[Any], track: Track, state: Any, points: list[int]) -> list[float]:
    """Return progress in lengths of the track, of which a point is one, and a piece on its way a part of one."""
    length = len(track.squares)
    come = [each * length for each in points]
    for piece in rules.pieces(state):
        if piece.seat:
            come[piece.seat - 1] += piece.square - piece.laps_owed * length
    return [round(squares / length, 3) for squares in come]
