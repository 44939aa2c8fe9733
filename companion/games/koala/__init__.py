"""Koala Kart, for 2 to 6 players."""

from companion.games.koala import dialog, dice, menu, rules, story
from companion.games.koala.family import family
from companion.games.koala.fixes import fix
from companion.games.koala.options import ASK_DICE, DICE, LAPS
from companion.games.koala.rulings import HELP, LAYOUT, RULINGS
from companion.games.koala.track import PRACTICE, TRACKS
from companion.referee.game import Dialog, Game, Rules, Setup
from companion.referee.header import Header

GAME = Game(
    name="koala-kart",
    title="Koala Kart",
    short_title="Koala",
    icon="🐨",
    setup=Setup(
        seats=range(2, 7),
        characters=("Joyjoy", "Lisa", "Tiny", "Pawpaw", "Trish", "Austin"),
        starter="the highest throw",
        layout=LAYOUT,
        options=(LAPS, DICE, ASK_DICE),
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
        dice_due=dice.dice_due,
        read_dice=dice.read_dice,
    ),
    family=family,
    demo=Header("koala-kart", ("Joyjoy", "Lisa", "Tiny", "Pawpaw"), {"laps": "2", **PRACTICE.settings()}),
    tracks=TRACKS,
)
