"""Routes for the language, and for the box's own voice."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.box.desk import Desk
from companion.box.pages.machine.voice import VOICE_LABELS, set_voice
from companion.messages import CATALOGUES
from companion.referee.record import normalise
from companion.session.prefs import VOLUMES, Voice
from companion.vocabulary.refusals import one_of
from companion.web.bodies import answer, read_fields
from companion.web.bridge import Bridge
from companion.web.live import Json
from companion.web.problems import Refused


class LanguageAndVoice:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def routes(self) -> list[Route]:
        return [
            Route("/api/language", self.languages),
            Route("/api/language", self.set_language, methods=["POST"]),
            Route("/api/voice", self.voice),
            Route("/api/voice", self.set_voice, methods=["POST"]),
            Route("/api/voice/again", self.say_again, methods=["POST"]),
        ]

    async def languages(self, request: Request) -> Response:
        values = await self._bridge.work(
            lambda: [{"value": each, "label": CATALOGUES.name_of(each)} for each in CATALOGUES.languages]
        )
        return answer({"current": CATALOGUES.language, "values": values})

    async def set_language(self, request: Request) -> Response:
        fields = await read_fields(request)
        wanted = fields.take("language", str).strip()
        language = CATALOGUES.nearest(wanted) or wanted
        return await self._bridge.perform(fields.revision, lambda desk: desk.set_language(language))

    async def voice(self, request: Request) -> Response:
        return answer(await self._bridge.ask(_voice_json))

    async def set_voice(self, request: Request) -> Response:
        fields = await read_fields(request)
        if "says" not in fields and "volume" not in fields:
            raise Refused(400, 'Expected "says", "volume" or both.')
        says = (
            Voice(one_of(normalise(fields.take("says", str)), tuple(Voice), "a choice")) if "says" in fields else None
        )
        volume = fields.take("volume", int) if "volume" in fields else None
        if volume is not None and volume not in VOLUMES:
            raise Refused(422, f'"volume" must be from {min(VOLUMES)} to {max(VOLUMES)}.')
        return await self._bridge.perform(fields.revision, lambda desk: set_voice(desk, says, volume))

    async def say_again(self, request: Request) -> Response:
        return await self._bridge.perform((await read_fields(request)).revision, Desk.say_again)


def _voice_json(box: Box) -> Json:
    prefs = box.desk.prefs
    choices = [{"value": voice, "label": str(label)} for voice, label in VOICE_LABELS.items()]
    return {
        "says": {"current": prefs.voice, "values": choices},
        "volume": {"current": prefs.volume, "least": min(VOLUMES), "most": max(VOLUMES)},
        "fault": str(box.desk.voice_fault),
    }
