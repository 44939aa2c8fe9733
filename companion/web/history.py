"""Routes that look back: the log, rewinding, past games, and their records."""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.box.desk import Desk
from companion.errors import CompanionError
from companion.games import find_game, known_game
from companion.kit.game import AnyGame
from companion.messages import _
from companion.messages.pictures import mark
from companion.messages.words import Names
from companion.referee.match import AnyMatch, Match
from companion.referee.other_files import by_its_beginning
from companion.referee.record import LARGEST_RECORD, Record, parse_record, record_text
from companion.session import Session
from companion.session.export import bg_stats_link
from companion.session.history import Played, why_missing
from companion.session.race import race
from companion.session.session import NO_GAME
from companion.session.story import Storyteller
from companion.store import Imported, SavedGame
from companion.web.bodies import answer, number_in, read_body, read_fields
from companion.web.bridge import SOURCE, Bridge
from companion.web.live import Json, lines_json
from companion.web.problems import Refused

GAMES_A_PAGE = 10
_LONG_GAME = 5000
_GLANCE_SECONDS = 0.2
_FILE = _("the file")
_NO_SUCH_GAME = _("There is no game {id}.")


class OnTheTable(NamedTuple):
    revision: int
    game: AnyGame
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
            Route("/api/games/{id}/erase", self.erase, methods=["POST"]),
        ]

    async def log(self, request: Request) -> Response:
        revision, game, names, played = await self._bridge.ask(_on_the_table)
        last = number_in(request.query_params, "action", played.saved.cursor)

        def told() -> Json:
            rows, earlier = self._teller.log(played, last)
            shown = [row._asdict() | {"lines": lines_json(game, row.lines, names)} for row in rows]
            return {"revision": revision, "rows": shown, "earlier": earlier or None}

        return answer(await self._bridge.work(told))

    async def rewinding(self, request: Request) -> Response:
        action = number_in(request.query_params, "action")
        now = await self._bridge.ask(_on_the_table)
        put_back, undone = await self._bridge.work(lambda: self._teller.rewinding(now.played, action))
        return answer({"revision": now.revision, "put_back": list(map(now.names.fill, put_back)), "moves": len(undone)})

    async def rewind(self, request: Request) -> Response:
        fields = await read_fields(request)
        action = fields.take("action", int)

        def go(desk: Desk) -> None:
            desk.go_to(action)
            desk.notice = _("↶ Rewound")

        return await self._bridge.perform(fields.revision, go)

    async def games(self, request: Request) -> Response:
        before = number_in(request.query_params, "before", 0)

        def listed(session: Session) -> Json:
            games, earlier = session.store.history.page(before, GAMES_A_PAGE)
            wins = session.store.history.wins()
            return {
                "games": [_game_json(session, game) for game in games],
                "earlier": earlier,
                "wins": [{"name": person.name, "wins": won} for person, won in wins],
                "pictures": [mark(person.picture) for person, _won in wins],
            }

        return answer(await self._bridge.read(listed))

    async def race(self, request: Request) -> Response:
        played = await self._played(request)
        return answer(await self._bridge.work(lambda: race(played)._asdict()))

    async def record(self, request: Request) -> Response:
        played = await self._played(request)
        text = await self._bridge.work(played.record)
        headers = {"Content-Disposition": f'attachment; filename="game-{played.saved.id}.txt"'}
        return Response(text, headers=headers, media_type="text/plain")

    async def upload(self, request: Request) -> Response:
        raw = await _record_in(request)
        revision = number_in(request.query_params, "revision")
        text = await self._bridge.work(lambda: record_text(raw, _FILE))
        record = await self._bridge.work(lambda: parse_record(text, find_game, _("the record")))
        match = await self._bridge.work(lambda: replayed_beside_the_box(record))

        imported = await self._bridge.work(lambda: Imported.of(match, text))
        warnings = list(map(str, await self._bridge.work(record.warnings)))
        again = bool(number_in(request.query_params, "again", 0))

        def begin(box: Box) -> Json:
            session = box.desk.session
            saved, is_known = session.import_record(match, imported, again=again)
            box.resume(saved, None if is_known else match, SOURCE)
            past = session.store.history.game(saved.id) if is_known else None
            return {"id": saved.id, "warnings": warnings, "known": past and _game_json(session, past)}

        return await self._bridge.change(revision, begin)

    async def erase(self, request: Request) -> Response:
        revision, number = (await read_fields(request)).revision, number_in(request.path_params, "id")

        def erase(desk: Desk) -> None:
            if desk.table and desk.table.saved.id == number:
                desk.erase_game()
            else:
                desk.session.erase(number)

        def if_there(box: Box) -> None:
            if not box.desk.store.game(number):
                raise Refused(404, _NO_SUCH_GAME.format(id=number))
            box.perform(erase, SOURCE)

        return await self._bridge.change(revision, if_there)

    async def resume(self, request: Request) -> Response:
        revision = (await read_fields(request)).revision
        played = await self._played(request)
        match = await self._bridge.work(played.replayed)

        def sit_down(box: Box) -> None:
            saved = box.desk.store.game(played.saved.id)
            if saved is None:
                raise CompanionError(_("Game {id} has been erased.").format(id=played.saved.id))
            box.resume(saved, match if saved == played.saved else None, SOURCE)

        return await self._bridge.change(revision, sit_down)

    async def _played(self, request: Request) -> Played:
        number = number_in(request.path_params, "id")

        def if_on_the_table(box: Box) -> Played | None:
            return _on_the_table(box).played if box.desk.table and box.desk.table.saved.id == number else None

        def stored(session: Session) -> Played:
            if played := session.history.played(number):
                return played
            raise Refused(404, _NO_SUCH_GAME.format(id=number))

        return await self._bridge.ask(if_on_the_table) or await self._bridge.read(stored)


def _on_the_table(box: Box) -> OnTheTable:
    table = box.desk.table
    if table is None:
        raise Refused(404, NO_GAME)
    played = Played(table.saved, list(table.match.actions), box.desk.store.history.notes(table.saved.id))
    return OnTheTable(box.revision, table.game, box.desk.names, played)


def replayed_beside_the_box(record: Record) -> AnyMatch:
    """A full garbage collection stops every thread while it goes through all moves so far, so they are kept from it.

    They hold no cycles, and so are still freed when the game is left.
    """

    def entries() -> Iterator[str]:
        for number, step in enumerate(record.steps(), 1):
            if number % _LONG_GAME == 0:
                gc.freeze()
            yield step.entry

    return Match.from_entries(record.game, record.header, entries(), "import")


async def _record_in(request: Request) -> bytes:
    """A photo is refused as a photo, which helps more than to hear that it is too large."""
    if int(request.headers.get("content-length", 0)) > LARGEST_RECORD:
        with suppress(TimeoutError):
            if refusal := by_its_beginning(await asyncio.wait_for(anext(request.stream()), _GLANCE_SECONDS)):
                raise Refused(413, refusal)
    return await read_body(request)


def _game_json(session: Session, past: SavedGame) -> Json:
    saved, game = past, known_game(past.header.game)
    if game and (title := saved.header.settings.get("title")) and session.shelf.find(title):
        game = session.shelf.game(title)
    standing = session.store.history.championship(saved.series)
    return past.describe() | {
        "title": str(past.title),
        "icon": game.icon if game else "",
        "pictures": [mark(person.picture) for person in past.people],
        "over": past.over,
        "ended": past.ended or None,
        "seconds": past.seconds or None,
        "championship": [standing.wins[person] for person in past.people],
        "best_of": standing.best_of,
        "champions": [person.name for person in standing.champions],
        "bg_stats": bg_stats_link(past) if past.over else None,
        "missing": str(why_missing(saved)) or None,
    }
