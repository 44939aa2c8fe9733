"""Sonic Super Team: what a header may say."""

from companion.games.sonic.state import COLOURS
from companion.referee.header import Header, Option
from companion.referee.refusals import BadHeader, either
from companion.screens.words import counted
from companion.textfile import quoted

SPECIAL_RULE = Option(
    "special",
    "The Special",
    ("turn", "replaced"),
    "turn",
    "Playing it is a whole turn, or you take the spare card and play again.",
    show={"turn": "ends the turn", "replaced": "play again"}.__getitem__,
)
BOOSTS_RULE = Option("boosts", "Boosts a move", ("any", "one"), "any", "Speed, Super and Shield together, or only one.")

_EXAMPLES = {2: "blue+red, black+yellow", 3: "blue, red, black", 4: "blue, red, black, yellow"}


def colours_each(seats: int) -> int:
    return 2 if seats == 2 else 1


def read_teams(header: Header) -> tuple[tuple[str, ...], ...]:
    seats = len(header.players)
    example = f'"teams: {_EXAMPLES[seats]}"'
    text = header.settings.get("teams", "").strip().removesuffix(",")
    if not text:
        raise BadHeader("teams", f"the header needs a line such as {example}")
    teams = tuple(tuple(colour.strip() for colour in team.split("+")) for team in text.split(","))
    if len(teams) != seats:
        found = counted(len(teams), "team")
        raise BadHeader("teams", f"there are {seats} players and {found}: expected one for each, as in {example}")
    seen = set()
    for colour in (colour for team in teams for colour in team):
        if colour not in COLOURS:
            raise BadHeader("teams", f"{quoted(colour)} is not a colour: expected {either(COLOURS)}")
        if colour in seen:
            raise BadHeader("teams", f"{quoted(colour)} is there twice")
        seen.add(colour)
    if any(len(team) != colours_each(seats) for team in teams):
        each = counted(colours_each(seats), "colour")
        raise BadHeader("teams", f"{seats} players have {each} each, as in {example}")
    return teams
