"""Sonic Super Team: asking who plays which colours."""

from collections.abc import Mapping

from companion.games.sonic.dialog import COLOUR_SIDES
from companion.games.sonic.options import colours_each
from companion.games.sonic.state import COLOURS
from companion.referee.dialog import Answer, Draft, Question
from companion.screens.model import Side
from companion.screens.words import who

CHARACTERS = tuple(colour.title() for colour in COLOURS)
"""Colours, because the figures' names would be mistaken for the figures in an order."""
_ANY = "any"


def ask_teams(players: tuple[str, ...], draft: Draft) -> Question | Mapping[str, str]:
    each = colours_each(len(players))
    # A player who is named after a colour has it.
    teams = [[name.lower()] if name.lower() in COLOURS else [] for name in players]
    picks = [word for word in draft if word in COLOURS]
    for seat, team in enumerate(teams, 1):
        while len(team) < each:
            free = [colour for colour in COLOURS if all(colour not in taken for taken in teams)]
            if picks and picks[0] in free:
                team.append(picks.pop(0))
            elif _ANY in draft or len(free) == each - len(team):
                team.append(free[0])
            else:
                return _ask_colour(seat, team, free, draft)
    return {"teams": ", ".join("+".join(team) for team in teams)}


def _ask_colour(seat: int, team: list[str], free: list[str], draft: Draft) -> Question:
    colours = (Answer(colour, COLOUR_SIDES[colour], colour=colour, draft=(*draft, colour)) for colour in free)
    prompt = f"{team[0].title()} and which other?" if team else "Which colour?"
    return Question((*colours, Answer("box picks", Side.A, draft=(*draft, _ANY))), prompt, title=who(seat))
