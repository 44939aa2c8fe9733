"""History for other programs: a spreadsheet, and the BG Stats app."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import quote

from companion.store import SavedGame

COLUMNS = ("id", "game", "title", "started", "ended_utc", "seconds", "championship", "finished")
COLUMNS_OF_A_PLAYER = ("seat", "player", "score", "won")
# Last, so that the columns of earlier releases keep their places.
DRAW = "draw"
# Where the decimal mark is a comma, a spreadsheet also begins a cell after a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])')
_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="


def as_csv(games: Iterable[SavedGame]) -> Iterator[str]:
    """The heading, and then each game's rows, one for each player. What isn't known is left empty."""
    yield _rows([(*COLUMNS, *COLUMNS_OF_A_PLAYER, DRAW)])
    for past in games:
        game = past
        facts = (game.id, game.header.game, str(past.title), game.started, past.ended, past.seconds or None)
        yield _rows(
            (*facts, game.series, int(past.over), seat, name, score, int(seat in game.winners), int(past.drawn))
            for seat, (name, score) in enumerate(zip(past.names, past.scores, strict=False), 1)
        )


def bg_stats_link(past: SavedGame) -> str:
    """It logs a finished game in the app, which is said to refuse a play that lacks any of these fields."""
    rules, winners = past.header.game, past.winners
    own_title = past.header.settings.get("title")
    # Smaller is better, and a winner comes first whatever the score.
    results = [
        (False, 0) if seat in winners or past.drawn else (True, (score or 0) * (1 if past.lowest_wins else -1))
        for seat, score in enumerate(past.scores, 1)
    ]
    play = {
        "sourceName": "Tabletop Companion",
        "sourcePlayId": past.uid,
        "playDate": past.ended or _in_utc(past.started),
        "durationMin": round(past.seconds / 60),
        "location": "",
        "board": "",
        "comments": "",
        "game": {
            "name": str(past.title),
            "sourceGameId": f"{rules} {own_title}" if own_title else rules,
            "bggId": 0,
            "highestWins": not past.lowest_wins,
            "noPoints": all(score is None for score in past.scores),
        },
        "players": [
            {
                "name": person.name,
                "sourcePlayerId": person.id,
                "role": "",
                "winner": seat in winners,
                "startPlayer": seat == 1,
                "score": score or 0,
                "rank": 1 + sum(other < result for other in results),
            }
            for seat, (person, score, result) in enumerate(zip(past.people, past.scores, results, strict=False), 1)
        ],
    }
    return _BG_STATS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _rows(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def _in_utc(local: str) -> str:
    """A game of the first release has only its start."""
    with suppress(ValueError, OverflowError):
        return f"{datetime.fromisoformat(local).astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    return local
