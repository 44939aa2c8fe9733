"""A game told again, as a log and as a race. This is slow work for a long game, and is done by the worker."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from companion.games import find_game
from companion.referee import hindsight
from companion.referee.game import AnyGame
from companion.referee.match import Action, AnyMatch, Match, entries_at, lineage
from companion.referee.refusals import BadHeader, Illegal, Malformed
from companion.referee.track import Track, TrackRules
from companion.screens.words import Names
from companion.store import SavedGame
from companion.web.live import Json, lines_json
from companion.web.problems import Refused

LOG_ROWS = 50
MOST_POINTS = 200


class Played(NamedTuple):
    """A copy of a game, which shares nothing that can change with the box."""

    saved: SavedGame
    actions: list[Action]

    @property
    def entries(self) -> list[str]:
        return entries_at(self.actions, min(self.saved.cursor, len(self.actions)))


class Storyteller:
    """Keeps its own match from one request to the next, so that following a game costs only its new moves."""

    def __init__(self) -> None:
        self._match: AnyMatch | None = None

    def log(self, played: Played, names: Names, last: int) -> Json:
        """The actions up to `last`, the latest first."""
        match, taken_back = self._at(played, last), 0
        rows: list[Json] = []
        while (action := match.last_action) and (len(rows) < LOG_ROWS or taken_back):
            # A late card took the end of the move before it back.
            fresh = match.view().fresh
            steps = fresh[: max(0, len(fresh) - taken_back)]
            taken_back += len(action.took_back) - (len(fresh) - len(steps))
            if steps:
                lines = (line for step in steps for line in match.game.dialog.narrate(step))
                place = {"action": match.cursor, "parent": action.parent, "seat": steps[0].before.turn}
                rows.append(place | {"source": action.source, "lines": lines_json(match.game, lines, names)})
            match.undo()
        return {"rows": rows, "earlier": match.cursor or None}

    def rewinding(self, played: Played, names: Names, action: int) -> Json:
        """What going back to just after an action would mean."""
        line = lineage(played.actions, played.saved.cursor)
        if action and action not in line:
            raise Refused(422, f"Action {action} is not part of the game as it stands.")
        moves = hindsight.to_move_back(self._at(played, played.saved.cursor), action)
        return {"put_back": [names.fill(move) for move in moves], "moves": sum(each > action for each in line)}

    def _at(self, played: Played, action: int) -> AnyMatch:
        if action > len(played.actions):
            raise Refused(422, f"The game has no action {action}.")
        match, header = self._match, played.saved.header
        if not match or match.header != header or match.actions != played.actions[: len(match.actions)]:
            match = self._match = Match(find_game(header.game), header)
        match.actions = played.actions
        match.go_to(action)
        return match


def race_json(played: Played) -> Json:
    """How far each player had got, turn by turn. A game that today's rules refuse is told as far as they accept it."""
    turns: list[tuple[int, list[float]]] = []
    newest: deque[tuple[int, Any]] = deque(maxlen=1)
    stride, whole = 1, True
    try:
        game = find_game(played.saved.header.game)
        for turn, state in enumerate(_turn_ends(game, played)):
            newest.append((turn, state))
            if turn % stride == 0:
                turns.append((turn, _progress(game, state)))
            if len(turns) == MOST_POINTS:
                turns, stride = turns[::2], stride * 2
    except (BadHeader, Illegal, Malformed):
        whole = False
    points = dict(turns) | {turn: _progress(game, state) for turn, state in newest}
    return {"turns": list(points), "lines": [list(line) for line in zip(*points.values(), strict=True)], "whole": whole}


def _turn_ends(game: AnyGame, played: Played) -> Iterator[Any]:
    state = game.start(played.saved.header)
    entries: Sequence[str] = played.entries
    yield state
    for count, entry in enumerate(entries, 1):
        before, state = state, game.apply(state, entry)
        if state.turn != before.turn or count == len(entries):
            yield state


def _progress(game: AnyGame, state: Any) -> list[float]:
    """Lanes or a track tell more of a race than the score does, where a game has them."""
    scores = game.dialog.scores(state)
    if all(score.bars for score in scores):
        return [sum(bar.value for bar in score.bars) for score in scores]
    points = [player["score"] for player in game.rules.describe(state)["players"]]
    if game.tracks and (track := game.tracks.current(state)):
        return _along_the_track(game.tracks, track, state, points)
    return points


def _along_the_track(rules: TrackRules[Any], track: Track, state: Any, points: list[int]) -> list[float]:
    """A point is one length of the track, so a piece on its way adds a part of one."""
    length = len(track.squares)
    come = [each * length for each in points]
    for piece in rules.pieces(state):
        if piece.seat:
            come[piece.seat - 1] += piece.square - piece.laps_owed * length
    return [round(squares / length, 3) for squares in come]
