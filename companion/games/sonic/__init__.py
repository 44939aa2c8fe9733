"""Sonic Super Team, for 2 to 4 players."""

from companion.games.sonic import dialog, menu, rules, story
from companion.games.sonic.family import family
from companion.games.sonic.fixes import fix
from companion.games.sonic.options import BOOSTS_RULE, SPECIAL_RULE
from companion.games.sonic.rulings import HELP, LAYOUT, RULINGS
from companion.games.sonic.teams import CHARACTERS, ask_teams
from companion.games.sonic.track import TRACKS
from companion.referee.game import Dialog, Game, Rules, Setup
from companion.referee.header import Header

GAME = Game(
    name="sonic-super-team",
    title="Sonic Super Team",
    short_title="Sonic",
    icon="🦔",
    setup=Setup(
        seats=range(2, 5),
        characters=CHARACTERS,
        starter="the youngest",
        layout=LAYOUT,
        options=(SPECIAL_RULE, BOOSTS_RULE),
        keys=("teams",),
        ask=ask_teams,
    ),
    rules=Rules(
        start=rules.start,
        play=rules.play,
        fix=fix,
        legal=rules.legal,
        describe=rules.describe,
        closing=rules.closing,
    ),
    dialog=Dialog(
        ask=dialog.ask,
        scores=story.scores,
        narrate=story.narrate,
        standing=story.standing,
        fixes=menu.fixes,
        rulings=RULINGS,
        help=HELP,
    ),
    family=family,
    demo=Header(
        "sonic-super-team", ("Mia", "Leo", "Zoë"), {"teams": "blue, red, yellow", **TRACKS.practice.settings()}
    ),
    tracks=TRACKS,
)
