"""Routes that answer the box's question, press its buttons, and correct the game."""

import math
from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.box.desk import Desk
from companion.games import die_faces
from companion.kit.game import Game
from companion.messages import _
from companion.messages.words import Names
from companion.referee.hindsight import warning_about
from companion.referee.record import clean_entry, normalise
from companion.textfile import quoted
from companion.vocabulary.dialog import Answer, Dial, Fix
from companion.vocabulary.refusals import either
from companion.vocabulary.track import MOST_SQUARES
from companion.web.bodies import Fields, answer, read_fields
from companion.web.bridge import SOURCE, Bridge
from companion.web.live import Json
from companion.web.problems import Refused
from companion.web.snapshot import Snapshot
from hw.events import Key, Press
from hw.reader.formats import Parser
from hw.wiring import DiceWiring

_LONGEST_LINE = 200
_MOST_PLAIN_NUMBERS = 40
_MOST_FIXES = 200


class Play:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._reader = Parser(DiceWiring(more_words=die_faces))

    def routes(self) -> list[Route]:
        posts = (self.choose, self.back, self.press, self.throw, self.entry, self.fix, self.undo, self.redo, self.menu)
        return [
            *(Route(f"/api/{each.__name__}", each, methods=["POST"]) for each in posts),
            Route("/api/question/answer", self.answer_question, methods=["POST"]),
            Route("/api/question/back", self.question_before, methods=["POST"]),
            Route("/api/fixes", self.fixes),
        ]

    async def answer_question(self, request: Request) -> Response:
        fields = await read_fields(request)
        index = fields.take("index", int)

        def give(box: Box) -> None:
            screen, acts, _back = box.unfolded()
            if not 0 <= index < len(acts):
                raise Refused(422, f"The question has {len(acts)} answers, counted from 0.")
            act, choice = acts[index], screen.choices[index]
            if isinstance(choice, Answer) and choice.dial:
                act = partial(act, _number(fields, choice.dial))
            box.act(act, SOURCE)

        return await self._tap(fields, give)

    async def question_before(self, request: Request) -> Response:
        def back(box: Box) -> None:
            if not (act := box.unfolded().back):
                raise Refused(422, "There is no question before this one.")
            box.act(act, SOURCE)

        return await self._tap(await read_fields(request), back)

    async def choose(self, request: Request) -> Response:
        fields = await read_fields(request)
        index = fields.take("index", int)

        def choose(box: Box) -> None:
            if not 0 <= index < len(box.screen.choices):
                raise Refused(422, f"The screen has {len(box.screen.choices)} choices, counted from 0.")
            box.choose(index, SOURCE)

        return await self._bridge.change(fields.revision, choose)

    async def back(self, request: Request) -> Response:
        return await self._bridge.change((await read_fields(request)).revision, lambda box: box.back(SOURCE))

    async def press(self, request: Request) -> Response:
        fields = await read_fields(request)
        name = fields.take("key", str)
        fitted = [key.value for key in Key if key in self._bridge.settings.wiring.keys]
        if normalise(name) not in fitted:
            raise Refused(422, f"{quoted(name)} is not a button of this box: expected {either(fitted)}.")
        # It has no time on the pins' clock, so it is never half of a double tap. The revision guards against those.
        press = Press(Key(normalise(name)), at=math.nan)
        return await self._tap(fields, lambda box: box.handle(press))

    async def throw(self, request: Request) -> Response:
        fields = await read_fields(request)
        line = fields.take("line", str).strip()
        throw = self._reader.parse(line.encode(errors="replace")) if len(line) <= _LONGEST_LINE else None
        if throw is None:
            reason = _("{line} is not a throw: expected faces, as in {example}.")
            raise Refused(422, reason.format(line=quoted(line), example='"ROLL 4 2"'))

        return await self._bridge.change(fields.revision, lambda box: {"counted": box.throw(throw)})

    async def entry(self, request: Request) -> Response:
        fields = await read_fields(request)
        entry = clean_entry(fields.take("entry", str))

        def enter(desk: Desk) -> None:
            desk.enter([entry])
            desk.go_to_game()

        return await self._bridge.perform(fields.revision, enter)

    async def fix(self, request: Request) -> Response:
        fields = await read_fields(request)
        given = fields.list_of("entries", str) if "entries" in fields else [fields.take("entry", str)]
        if not 0 < len(given) <= _MOST_FIXES:
            raise Refused(422, f'"entries" must hold 1 to {_MOST_FIXES} corrections.')
        entries = list(map(clean_entry, given))
        if (other := next((entry for entry in entries if not Game.is_fix(entry)), None)) is not None:
            raise Refused(422, f'{quoted(other)} is not a correction: expected an entry that begins with "fix".')

        ask_first = "ask_first" in fields and fields.take("ask_first", bool)

        def fix(desk: Desk) -> Json:
            if ask_first and (warning := warning_about(desk.at_table().match, entries)):
                return {"changed": False, "warning": desk.names.fill(warning)}
            changed = desk.fix(*entries)
            desk.go_to_game()
            return {"changed": changed}

        return await self._bridge.perform(fields.revision, fix)

    async def undo(self, request: Request) -> Response:
        return await self._tap(await read_fields(request), lambda box: box.perform(Desk.undo, SOURCE))

    async def redo(self, request: Request) -> Response:
        return await self._tap(await read_fields(request), lambda box: box.perform(Desk.redo, SOURCE))

    async def menu(self, request: Request) -> Response:
        fields = await read_fields(request)
        show = Box.show_menu if fields.take("open", bool) else Box.close_pages
        return await self._bridge.change(fields.revision, lambda box: show(box, SOURCE))

    async def fixes(self, request: Request) -> Response:
        snapshot = self._bridge.feed.latest
        return await self._bridge.work(lambda: answer(_fixes_json(snapshot)))

    async def _tap(self, fields: Fields, act: Callable[[Box], None]) -> Response:
        """`tap` says that a person sent it, who may have been racing someone at the buttons."""
        by_a_person = "tap" in fields and fields.take("tap", bool)

        def tapped(box: Box) -> None:
            with box.stray_presses.tapping():
                act(box)

        return await self._bridge.change(fields.revision, tapped if by_a_person else act)


def _number(fields: Fields, dial: Dial) -> int:
    if dial.takes(number := fields.take("number", int)):
        return number
    least, most, step = dial.numbers[0], dial.numbers[-1], dial.numbers.step
    if most <= 0:
        least, most = -most, -least
    in_steps = _("Give a number from {least} to {most}, in steps of {step}.")
    reason = in_steps if step > 1 else _("Give a number from {least} to {most}.")
    raise Refused(422, reason.format(least=least, most=most, step=step))


def values_json(values: range | tuple[str, ...], show: Callable[[str], str], names: Names) -> Json:
    """What something may be set to: a list, or the ends of a range that is too long for one."""
    # Numbers that have names, such as the squares of a track, are worth a long list.
    if isinstance(values, range) and len(values) > (_MOST_PLAIN_NUMBERS if show is str else MOST_SQUARES):
        return {"least": values[0], "most": values[-1]}
    return {"values": [{"value": word, "label": names.fill(show(word))} for word in map(str, values)]}


def _fixes_json(snapshot: Snapshot) -> Json:
    table, names = snapshot.table, snapshot.names

    def described(fix: Fix) -> Json:
        words = {"topic": names.fill(fix.topic), "label": names.fill(fix.label), "prefix": fix.prefix}
        return words | {"current": fix.current} | values_json(fix.values, fix.show, names)

    fixes = table.game.fixes(table.view.state) if table else ()
    return {"revision": snapshot.revision, "fixes": [described(fix) for fix in fixes]}
