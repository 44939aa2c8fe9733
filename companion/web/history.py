"""Routes that look back: the log, rewinding, past games, and their records."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.box.desk import Desk
from companion.box.play import resume
from companion.box.table import Table
from companion.errors import CompanionError
from companion.games import FOLDERS, find_game
from companion.referee.match import AnyMatch, Match
from companion.referee.record import LARGEST_RECORD, format_record, parse_record
from companion.screens.words import Icon, Names
from companion.store import SavedGame, Store
from companion.textfile import decode
from companion.web.bodies import answer, number_in, read_body, read_fields
from companion.web.bridge import SOURCE, Bridge
from companion.web.live import Json
from companion.web.problems import Refused
from companion.web.story import Played, Storyteller, race_json

GAMES_A_PAGE = 10


class OnTheTable(NamedTuple):
    revision: int
    names: Names
    played: Played


class History:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._teller = Storyteller()

    def routes(self) -> list[Route]:
        return [
            Route("/api/log", self.log),
            Route("/api/rewind", self.rewinding),
            Route("/api/rewind", self.rewind, methods=["POST"]),
            Route("/api/games", self.games),
            Route("/api/games", self.upload, methods=["POST"]),
            Route("/api/games/{id}/race", self.race),
            Route("/api/games/{id}/record", self.record),
            Route("/api/games/{id}/resume", self.resume, methods=["POST"]),
        ]

    async def log(self, request: Request) -> Response:
        revision, names, played = await self._bridge.ask(_on_the_table)
        last = number_in(request.query_params, "action", played.saved.cursor)
        return answer({"revision": revision} | await self._bridge.work(lambda: self._teller.log(played, names, last)))

    async def rewinding(self, request: Request) -> Response:
        action = number_in(request.query_params, "action")
        revision, names, played = await self._bridge.ask(_on_the_table)
        meaning = await self._bridge.work(lambda: self._teller.rewinding(played, names, action))
        return answer({"revision": revision} | meaning)

    async def rewind(self, request: Request) -> Response:
        fields = await read_fields(request)
        action = fields.take("action", int)

        def go(desk: Desk) -> None:
            if not 0 <= action <= len(desk.at_table().match.actions):
                raise CompanionError(f"The game has no action {action}.")
            desk.go_to(action)
            desk.notice = f"{Icon.UNDO} Rewound"

        return await self._bridge.perform(fields.revision, go)

    async def games(self, request: Request) -> Response:
        before = number_in(request.query_params, "before", 0)
        table = self._bridge.feed.latest.table

        def listed() -> Json:
            with Store(self._bridge.folder) as store:
                games = {game.id: game for game in store.games()}
            # While the disk refuses, the box knows more than it does.
            games |= {table.saved.id: table.saved} if table else {}
            return _games_json([games[number] for number in sorted(games, reverse=True)], before)

        return answer(await self._bridge.work(listed))

    async def race(self, request: Request) -> Response:
        played = await self._played(request)
        return answer(await self._bridge.work(lambda: race_json(played)))

    async def record(self, request: Request) -> Response:
        played = await self._played(request)
        text = await self._bridge.work(lambda: format_record(played.saved.header, played.entries))
        headers = {"Content-Disposition": f'attachment; filename="game-{played.saved.id}.txt"'}
        return Response(text, headers=headers, media_type="text/plain")

    async def upload(self, request: Request) -> Response:
        raw = await read_body(request, what="record")
        revision = number_in(request.query_params, "revision")
        match = await self._bridge.work(
            lambda: parse_record(decode(raw, LARGEST_RECORD, "the record"), find_game).match()
        )

        def begin(box: Box) -> Json:
            box.perform(lambda desk: desk.begin(match), SOURCE)
            return {"id": box.desk.at_table().saved.id}

        return await self._bridge.change(revision, begin)

    async def resume(self, request: Request) -> Response:
        revision = (await read_fields(request)).revision
        played = await self._played(request)
        match = await self._bridge.work(lambda: _replayed(played))

        def sit_down(desk: Desk) -> None:
            saved = desk.store.game(played.saved.id)
            if saved is None:
                raise CompanionError(f"Game {played.saved.id} has been erased.")
            if match and saved == played.saved:
                desk.sit_down(Table(desk.store, saved, match))
            else:
                resume(desk, saved)

        return await self._bridge.perform(revision, sit_down)

    async def _played(self, request: Request) -> Played:
        number = number_in(request.path_params, "id")

        def if_on_the_table(box: Box) -> Played | None:
            return _on_the_table(box).played if box.desk.table and box.desk.table.saved.id == number else None

        def stored() -> Played:
            with Store(self._bridge.folder) as store:
                if saved := store.game(number):
                    return Played(saved, store.actions(number))
            raise Refused(404, f"There is no game {number}.")

        return await self._bridge.ask(if_on_the_table) or await self._bridge.work(stored)


def _on_the_table(box: Box) -> OnTheTable:
    table = box.desk.table
    if table is None:
        raise Refused(404, "No game is on the table.")
    return OnTheTable(box.revision, box.desk.names, Played(table.saved, list(table.match.actions)))


def _replayed(played: Played) -> AnyMatch | None:
    """None for a game that does not open as it was stored. The box has its own way with those."""
    saved = played.saved
    if saved.cursor <= len(played.actions):
        with suppress(CompanionError):
            return Match(find_game(saved.header.game), saved.header, played.actions, saved.cursor)
    return None


def _games_json(games: list[SavedGame], before: int) -> Json:
    """`games` are all of them, the newest first."""
    in_series = Counter((game.series, seat) for game in games for seat in game.winners)
    in_all = Counter(game.header.players[seat - 1] for game in games for seat in game.winners)

    def described(game: SavedGame) -> Json:
        rules = find_game(game.header.game) if game.header.game in FOLDERS else None
        wins = [in_series[game.series, seat] for seat in range(1, len(game.header.players) + 1)]
        look = {"title": rules.title if rules else game.header.game, "icon": rules.icon if rules else ""}
        return game.describe() | look | {"championship": wins}

    older = [game for game in games if not before or game.id < before]
    return {
        "games": [described(game) for game in older[:GAMES_A_PAGE]],
        "earlier": older[GAMES_A_PAGE - 1].id if len(older) > GAMES_A_PAGE else None,
        "wins": [{"name": name, "wins": wins} for name, wins in in_all.most_common()],
    }
