"""The score sheet as a table, and the timer's pause."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.vocabulary.dialog import Cell
from companion.web.bodies import answer, read_fields
from companion.web.bridge import SOURCE, Bridge
from companion.web.live import Json
from companion.web.play import values_json
from companion.web.snapshot import Snapshot


def score_sheet_routes(bridge: Bridge) -> list[Route]:
    async def score_sheet(request: Request) -> Response:
        snapshot = bridge.feed.latest
        return await bridge.work(lambda: answer(_sheet_json(snapshot)))

    async def timer(request: Request) -> Response:
        fields = await read_fields(request)
        paused = fields.take("paused", bool)
        return await bridge.change(fields.revision, lambda box: box.pause(paused, SOURCE))

    return [Route("/api/score-sheet", score_sheet), Route("/api/timer", timer, methods=["POST"])]


def _sheet_json(snapshot: Snapshot) -> Json:
    table, names = snapshot.table, snapshot.names
    if not (table and (sheet := table.game.score_sheet(table.view.state))):
        return {"revision": snapshot.revision, "columns": [], "rows": []}

    def cell_json(cell: Cell) -> Json:
        if not (fix := cell.fix) or (table.view.state.is_over and not table.game.amends(fix.prefix)):
            return {"text": names.fill(cell.text), "fix": None}
        facts = {"label": names.fill(fix.label), "prefix": fix.prefix, "current": fix.current}
        return {"text": names.fill(cell.text), "fix": facts | values_json(fix.values, fix.show, names)}

    rows = [{"label": names.fill(row.label), "cells": list(map(cell_json, row.cells))} for row in sheet.rows]
    return {"revision": snapshot.revision, "columns": list(map(names.fill, sheet.columns)), "rows": rows}
