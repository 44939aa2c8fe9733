"""Routes about the people who play: their names, pictures and figures, and joining late."""

from collections import defaultdict
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.box.desk import Desk
from companion.messages.pictures import ALL_PICTURES, label, mark
from companion.session import Session
from companion.session.people import People as Family
from companion.store import Figures, Person
from companion.vocabulary.names import clean_name, clean_names, split_names
from companion.web.bodies import Fields, answer, read_fields
from companion.web.bridge import SOURCE, Bridge
from companion.web.live import Json


class People:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def routes(self) -> list[Route]:
        posts = (self.add, self.withdraw, self.remove, self.rename, self.hide, self.picture)
        return [
            Route("/api/people", self.show),
            *(Route(f"/api/people/{each.__name__}", each, methods=["POST"]) for each in posts),
            Route("/api/join", self.join, methods=["POST"]),
        ]

    async def show(self, request: Request) -> Response:
        table = await self._bridge.ask(_who_can_join)
        listed = await self._bridge.read(_people_json)
        pictures = [{"picture": each, "label": str(label(each))} for each in ALL_PICTURES]
        return answer(table | {"people": listed, "pictures": pictures})

    async def add(self, request: Request) -> Response:
        fields = await read_fields(request)
        # Several names may be typed in one go.
        names = clean_names(name for name in split_names(fields.take("name", str)) if name.strip()) or [clean_name("")]
        return await self._change(fields, lambda people: [people.add(name) for name in names][-1])

    async def withdraw(self, request: Request) -> Response:
        fields = await read_fields(request)
        name = fields.take("name", str)
        return await self._change(fields, lambda people: people.withdraw(name))

    async def remove(self, request: Request) -> Response:
        fields = await read_fields(request)
        name = fields.take("name", str)
        return await self._change(fields, lambda people: people.remove(name))

    async def rename(self, request: Request) -> Response:
        fields = await read_fields(request)
        old, new = fields.take("name", str), fields.take("new", str)
        if "ask_first" in fields and fields.take("ask_first", bool):
            other = await self._bridge.ask(lambda box: box.desk.session.people.merges_with(old, new))
            if other:
                return await self._bridge.change(fields.revision, lambda box: {"merges_with": other.name})
        return await self._change(fields, lambda people: people.rename(old, new))

    async def hide(self, request: Request) -> Response:
        fields = await read_fields(request)
        name, hidden = fields.take("name", str), fields.take("hidden", bool)
        return await self._change(fields, lambda people: people.hide(name, hidden))

    async def picture(self, request: Request) -> Response:
        fields = await read_fields(request)
        name, picture = fields.take("name", str), fields.take("picture", str)
        return await self._change(fields, lambda people: people.set_picture(name, picture))

    async def join(self, request: Request) -> Response:
        fields = await read_fields(request)
        name = fields.take("name", str)

        def join(desk: Desk) -> None:
            desk.session.join(name, SOURCE)
            desk.go_to_game()

        return await self._bridge.perform(fields.revision, join)

    async def _change(self, fields: Fields, act: Callable[[Family], Person | None]) -> Response:
        def change(box: Box) -> Json:
            desk = box.desk
            offered = set(desk.prefs.players)
            person = act(desk.session.people)
            if desk.playing or offered <= set(desk.prefs.players):
                box.refresh()
            else:
                # A page of the set-up may be holding a name that has gone.
                box.close_pages(SOURCE)
            return {"person": _person_json(person)} if person else {}

        return await self._bridge.change(fields.revision, change)


def _people_json(session: Session) -> list[Json]:
    people, removable = session.people.listed(), session.people.removable()
    figures = defaultdict(list)
    for each in session.store.history.statistics():
        figures[each.person].append(_figures_json(each))
    return [_person_json(each) | {"figures": figures[each], "removable": each.id in removable} for each in people]


def _person_json(person: Person) -> Json:
    return {"name": person.name, "picture": mark(person.picture), "hidden": person.hidden}


def _figures_json(figures: Figures) -> Json:
    _person, game, title, games, wins, best = figures
    return {"game": game, "title": str(title), "games": games, "wins": wins, "best": best}


def _who_can_join(box: Box) -> Json:
    session = box.desk.session
    is_open = session.playing and session.has_a_free_seat()
    return {"revision": box.revision, "can_join": session.who_can_join() if is_open else None}
