"""Routes for setting up: names, house rules, tracks, and a new game."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.box.box import Box
from companion.box.desk import Desk
from companion.box.house_rules import option_values, set_option
from companion.box.setup import seat_players
from companion.errors import CompanionError
from companion.games import all_games, find_game
from companion.referee.game import AnyGame
from companion.referee.names import clean_name, clean_names
from companion.referee.record import normalise
from companion.referee.refusals import one_of
from companion.referee.track import Track
from companion.screens.words import COLOURS
from companion.textfile import quoted
from companion.tracks.library import NamedTrack, find_track, remove_track, save_track, tracks_of
from companion.web.bodies import Fields, answer, read_fields
from companion.web.bridge import Bridge
from companion.web.live import Json, kinds_json
from companion.web.play import values_json
from companion.web.problems import Refused
from hw.events import Key


class Setup:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def routes(self) -> list[Route]:
        posts = {
            "/api/names": self.names,
            "/api/rule": self.rule,
            "/api/new": self.new_game,
            "/api/tracks/save": self.save_track,
            "/api/tracks/choose": self.choose_track,
            "/api/tracks/remove": self.remove_track,
        }
        return [Route("/api/setup", self.show), *(Route(path, each, methods=["POST"]) for path, each in posts.items())]

    async def show(self, request: Request) -> Response:
        games = await self._bridge.work(all_games)
        return answer(await self._bridge.ask(lambda box: _setup_json(box, games)))

    async def names(self, request: Request) -> Response:
        fields = await read_fields(request)
        if "players" not in fields and "colours" not in fields:
            raise Refused(400, 'Expected "players", "colours" or both.')
        players = clean_names(fields.list_of("players", str)) if "players" in fields else None
        colours = _colour_names(fields) if "colours" in fields else None

        def rename(desk: Desk) -> None:
            if players is not None:
                desk.prefs.set("players", list(players))
            if colours is not None:
                desk.prefs.set("colours", colours)
            # A page that is open may be offering the old names.
            desk.pages.clear()

        return await self._bridge.perform(fields.revision, rename)

    async def rule(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        options = {option.key: option for option in game.setup.options}
        option = options[one_of(normalise(fields.take("key", str)), options, f"a house rule of {game.title}")]
        value = option.parse(normalise(fields.take("value", str)))
        return await self._bridge.perform(fields.revision, lambda desk: set_option(desk, game, option, value))

    async def new_game(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        players = clean_names(fields.list_of("players", str))
        game.check_seats(players)

        def seat(desk: Desk) -> None:
            desk.go_home()
            seat_players(desk, game, players)

        return await self._bridge.perform(fields.revision, seat)

    async def save_track(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        bridges = fields.list_of("bridges", list) if "bridges" in fields else []
        if not all(len(ends) == 2 and all(type(end) is int and end >= 0 for end in ends) for ends in bridges):
            raise Refused(400, 'Each of "bridges" must be the numbers of two squares, as in [12, 21].')
        squares = tuple(map(normalise, fields.list_of("squares", str)))
        track = Track(squares, tuple(sorted({(low, high) for low, high in bridges})))
        named = NamedTrack(game, clean_name(fields.take("name", str)), track)

        def save(desk: Desk) -> None:
            save_track(desk.store, named)
            desk.prefs.set_track(game, named.name)

        return await self._bridge.perform(fields.revision, save)

    async def choose_track(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        name = fields.take("name", str)
        return await self._bridge.perform(
            fields.revision, lambda desk: desk.prefs.set_track(game, name and _track(desk, game, name).name)
        )

    async def remove_track(self, request: Request) -> Response:
        fields, game = await self._about_a_game(request)
        name = fields.take("name", str)
        return await self._bridge.perform(
            fields.revision, lambda desk: remove_track(desk.store, _track(desk, game, name))
        )

    async def _about_a_game(self, request: Request) -> tuple[Fields, AnyGame]:
        fields = await read_fields(request)
        name = normalise(fields.take("game", str))
        # The first look at a game imports it.
        return fields, await self._bridge.work(lambda: find_game(name))


def _track(desk: Desk, game: AnyGame, name: str) -> NamedTrack:
    if track := find_track(desk.store, game, clean_name(name)):
        return track
    raise CompanionError(f"{game.title} has no track called {quoted(name)}")


def _colour_names(fields: Fields) -> dict[str, str]:
    """A colour that is left out or blank goes by its own name."""
    given = fields.take("colours", dict)
    for colour, name in given.items():
        one_of(colour, COLOURS, "a colour")
        if not isinstance(name, str):
            raise Refused(400, f"The name of {colour} must be text.")
    names = clean_names(given.get(colour, "").strip() or colour for colour in COLOURS)
    return dict(zip(COLOURS, names, strict=True))


def _setup_json(box: Box, games: list[AnyGame]) -> Json:
    desk = box.desk
    return {
        "revision": box.revision,
        "players": desk.prefs.players,
        "fixed_players": desk.settings.players,
        "colours": dict(zip(COLOURS, desk.prefs.colours, strict=True)),
        "keys": [key for key in Key if key in desk.settings.wiring.keys],
        "games": [_game_json(desk, game) for game in games],
    }


def _game_json(desk: Desk, game: AnyGame) -> Json:
    values, setup = option_values(desk, game), game.setup
    return {
        "name": game.name,
        "title": game.title,
        "icon": game.icon,
        "seats": [setup.seats[0], setup.seats[-1]],
        "characters": setup.characters,
        "starter": setup.starter,
        "line_up": desk.prefs.line_up(game),
        "rules": [
            {"key": option.key, "label": option.label, "about": option.about, "current": values[option.key]}
            | values_json(option.values, option.show, desk.names)
            for option in setup.options
        ],
        "tracks": _tracks_json(desk, game),
    }


def _tracks_json(desk: Desk, game: AnyGame) -> Json | None:
    if not game.tracks:
        return None
    chosen = find_track(desk.store, game, desk.prefs.track(game))
    saved = [
        {"name": each.name, "built_in": each.is_practice, **each.track._asdict()}
        for each in tracks_of(desk.store, game)
    ]
    return {**kinds_json(game.tracks), "chosen": chosen.name if chosen else "", "saved": saved}
