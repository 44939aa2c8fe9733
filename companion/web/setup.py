"""Routes for setting up: names, house rules, tracks, and a new game."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.games import TRACKER, all_games, find_game, load_faults
from companion.games.shelf.library import shipped_sheets
from companion.kit.game import AnyGame
from companion.messages.words import COLOURS
from companion.referee.record import normalise
from companion.session import Session
from companion.session.next_game import NextGame
from companion.vocabulary.header import Option
from companion.vocabulary.names import clean_name, clean_names
from companion.vocabulary.refusals import one_of
from companion.vocabulary.track import Track
from companion.web.bodies import Fields, answer, read_fields
from companion.web.bridge import SOURCE, Bridge
from companion.web.live import Json, kinds_json
from companion.web.play import values_json
from companion.web.problems import Refused
from hw.events import Key

_SHEET = f"{TRACKER}:"


class Setup:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def routes(self) -> list[Route]:
        posts = {
            "/api/names": self.names,
            "/api/parts": self.parts,
            "/api/rule": self.rule,
            "/api/next/rule": self.next_rule,
            "/api/new": self.new_game,
            "/api/tracks/save": self.save_track,
            "/api/tracks/choose": self.choose_track,
            "/api/tracks/remove": self.remove_track,
        }
        return [Route("/api/setup", self.show), *(Route(path, each, methods=["POST"]) for path, each in posts.items())]

    async def show(self, request: Request) -> Response:
        games = await self._bridge.work(_loaded_games)
        wanted = request.query_params.get("game", "")
        return answer(await self._bridge.ask(lambda box: _setup_json(box, games, wanted)))

    async def names(self, request: Request) -> Response:
        fields = await read_fields(request)
        colours = _colour_names(fields)

        def rename(box: Box) -> None:
            box.desk.session.prefs.set_colours(colours)
            box.refresh()

        return await self._bridge.change(fields.revision, rename)

    async def parts(self, request: Request) -> Response:
        """Opens the box's own pages for them, which the phone mirrors."""
        return await self._bridge.change((await read_fields(request)).revision, lambda box: box.show_parts(SOURCE))

    async def rule(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        option, value = _rule(fields, game)
        return await self._bridge.perform(fields.revision, lambda desk: desk.set_rule(game, option, value))

    async def next_rule(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        option, value = _rule(fields, game)
        return await self._prepare(fields, game, lambda next_game: next_game.set_rule(option, value))

    async def new_game(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        players = clean_names(fields.list_of("players", str))
        game.check_seats(players)
        return await self._bridge.change(fields.revision, lambda box: box.set_up(game, players, SOURCE))

    async def save_track(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        bridges = fields.list_of("bridges", list) if "bridges" in fields else []
        if not all(len(ends) == 2 and all(type(end) is int and end >= 0 for end in ends) for ends in bridges):
            raise Refused(400, 'Each of "bridges" must be the numbers of two squares, as in [12, 21].')
        squares = tuple(map(normalise, fields.list_of("squares", str)))
        track = Track(squares, tuple(sorted({(low, high) for low, high in bridges})))
        name = clean_name(fields.take("name", str))
        old_name = fields.take("replaces", str) if "replaces" in fields else ""

        def save(next_game: NextGame) -> None:
            next_game.save_track(track, name)
            old = next_game.find_track(old_name)
            if old and not old.is_practice and old != next_game.find_track(name):
                next_game.remove_track(old.name)

        return await self._prepare(fields, game, save)

    async def choose_track(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        name = fields.take("name", str)
        return await self._prepare(fields, game, lambda next_game: next_game.choose_track(name and clean_name(name)))

    async def remove_track(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        name = fields.take("name", str)
        return await self._prepare(fields, game, lambda next_game: next_game.remove_track(clean_name(name)))

    async def _prepare(self, fields: Fields, game: AnyGame, act: Callable[[NextGame], None]) -> Response:
        return await self._bridge.perform(fields.revision, lambda desk: act(desk.session.next_game(game)))

    async def _about_a_game(self, request: Request) -> tuple[Fields, AnyGame]:
        fields = await read_fields(request)
        name = normalise(fields.take("game", str))
        if name.startswith(_SHEET):
            return fields, await self._bridge.ask(lambda box: box.desk.session.shelf.game(name.removeprefix(_SHEET)))
        # The first look at a game imports it.
        return fields, await self._bridge.work(lambda: find_game(name))


def _rule(fields: Fields, game: AnyGame) -> tuple[Option, str]:
    options = {option.key: option for option in game.setup.options}
    if not options:
        raise Refused(422, f"{game.title} has no house rules.")
    option = options[one_of(normalise(fields.take("key", str)), options, f"a house rule of {game.title}")]
    return option, option.parse(normalise(fields.take("value", str)))


def _colour_names(fields: Fields) -> dict[str, str]:
    """A colour that is left out or blank goes by its own name."""
    given = fields.take("colours", dict)
    for colour, name in given.items():
        one_of(colour, COLOURS, "a colour")
        if not isinstance(name, str):
            raise Refused(400, f"The name of {colour} must be text.")
    names = clean_names(given.get(colour, "").strip() or colour for colour in COLOURS)
    return dict(zip(COLOURS, names, strict=True))


def _loaded_games() -> list[AnyGame]:
    """The shipped sheets are read here too, where no press waits for it."""

    shipped_sheets()
    return all_games()


def _setup_json(box: Box, games: list[AnyGame], wanted: str) -> Json:
    """Of the sheets, only the `wanted` one is described in full."""
    session = box.desk.session
    shelf = session.shelf.games()
    games = [*games, *(game for game in shelf if game.sheet and game.key == wanted)]
    return {
        "revision": box.revision,
        "players": session.prefs.players,
        "fixed_players": session.settings.players,
        "colours": dict(zip(COLOURS, session.prefs.colours, strict=True)),
        "keys": [key for key in Key if key in session.settings.wiring.keys],
        "games": [_game_json(session, game) for game in games],
        "shelf": [
            {"name": game.key, "title": str(game.title), "icon": game.icon, "sheet": game.sheet} for game in shelf
        ],
        "last_played": session.prefs.last_played,
        "failed_games": [{"name": name, "cause": cause} for name, cause in load_faults().items()],
    }


def _game_json(session: Session, game: AnyGame) -> Json:
    setup, next_game = game.setup, session.next_game(game)
    current, upcoming = session.rules(game), next_game.rules()
    return {
        "name": game.key,
        "sheet": game.sheet,
        "help": str(setup.layout) if game.sheet else "",
        "title": str(game.title),
        "icon": game.icon,
        "seats": [setup.seats[0], setup.seats[-1]],
        "seats_step": setup.seats.step,
        "characters": list(map(str, setup.characters)),
        "known_names": next_game.known_names(),
        "starter": str(setup.starter),
        "names_colours": setup.names_colours,
        "line_up": next_game.line_up(),
        "under_way": session.is_under_way(game),
        "rules": [
            {"key": option.key, "label": str(option.label), "about": str(option.about), "recorded": option.recorded}
            | {"current": current[option.key], "next": upcoming[option.key]}
            | {"required": option.required or option.key in setup.asked_anew}
            | ({"text": True} if option.pairs_of else values_json(option.values, option.show, session.names))
            for option in setup.options
        ],
        "tracks": _tracks_json(next_game),
    }


def _tracks_json(next_game: NextGame) -> Json | None:
    if not (rules := next_game.game.tracks):
        return None
    chosen = next_game.track()
    saved = [
        {"name": each.name, "label": str(each.label), "built_in": each.is_built_in, **each.track._asdict()}
        for each in next_game.choice_of_tracks()
    ]
    return {**kinds_json(rules), "chosen": chosen.name if chosen else "", "saved": saved}
