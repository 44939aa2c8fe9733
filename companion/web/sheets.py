"""Routes for the family's own sheets. docs/api.md lists them."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.games.shelf.file import SheetFile, format_sheet
from companion.games.shelf.library import file_name
from companion.messages import _
from companion.tomlfile import LARGEST_FILE
from companion.vocabulary.refusals import BadHeader
from companion.web.bodies import answer, read_fields
from companion.web.bridge import SOURCE, Bridge
from companion.web.problems import Refused


class Sheets:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def routes(self) -> list[Route]:
        posts = {"/api/sheets/save": self.save, "/api/sheets/remove": self.remove}
        gets = [Route("/api/sheets", self.listed), Route("/api/sheets/file", self.export)]
        return [*gets, *(Route(path, each, methods=["POST"]) for path, each in posts.items())]

    async def listed(self, request: Request) -> Response:
        sheets, own = await self._bridge.read(lambda session: (session.shelf.sheets(), session.shelf.own()))
        return answer({"sheets": [{"own": file in own, "keys": file.values()} for file in sheets]})

    async def export(self, request: Request) -> Response:
        title = request.query_params.get("title", "")
        if not (file := await self._bridge.ask(lambda box: box.desk.session.shelf.find(title))):
            raise Refused(404, "There is no sheet with that title.")
        headers = {"Content-Disposition": f'attachment; filename="{file_name(title) or "sheet"}.toml"'}
        return Response(format_sheet(file), media_type="application/toml", headers=headers)

    async def save(self, request: Request) -> Response:
        fields = await read_fields(request)
        keys, replaces = fields.take("keys", dict), fields.take("replaces", str) if "replaces" in fields else ""

        def read() -> SheetFile:
            if len(format_sheet(file := SheetFile.of(keys)).encode()) > LARGEST_FILE:
                fault = _("the sheet is larger than the limit of {limit:,} bytes").format(limit=LARGEST_FILE)
                raise BadHeader("help", fault)
            return file

        def save(box: Box) -> dict[str, object]:
            shelf = box.desk.session.shelf
            shelf.save(file, replaces)
            _after_a_change(box)
            return {"game": shelf.game(file.title).key}

        try:
            file = await self._bridge.work(read)
            return await self._bridge.change(fields.revision, save)
        except BadHeader as error:
            return answer({"error": str(error), "key": error.key}, 422)

    async def remove(self, request: Request) -> Response:
        fields = await read_fields(request)
        title = fields.take("title", str)

        def remove(box: Box) -> None:
            box.desk.session.shelf.remove(title)
            _after_a_change(box)

        return await self._bridge.change(fields.revision, remove)


def _after_a_change(box: Box) -> None:
    """A set-up that is open on the box may be that of the sheet as it was."""
    if box.desk.playing:
        box.refresh()
    else:
        box.close_pages(SOURCE)
