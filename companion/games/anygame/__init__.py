"""A tracker for any other game, for 2 to 8 players."""

from companion.games.anygame import dialog, rules, story
from companion.games.anygame.family import family
from companion.games.anygame.fixes import fix
from companion.games.anygame.options import DICE, TARGET, WINS
from companion.games.anygame.rulings import HELP, LAYOUT, RULINGS
from companion.referee.game import Dialog, Game, Rules, Setup
from companion.referee.header import Header
from companion.screens.words import Icon

GAME = Game(
    name="any-game",
    title="Any game",
    short_title="Any game",
    icon=Icon.DIE,
    setup=Setup(
        seats=range(2, 9),
        characters=("Cat", "Dog", "Owl", "Fox", "Bee", "Elk", "Hen", "Yak"),
        starter="as your game says",
        layout=LAYOUT,
        options=(WINS, TARGET, DICE),
        takes_effects=True,
    ),
    rules=Rules(start=rules.start, play=rules.play, fix=fix, legal=rules.legal, describe=rules.describe),
    dialog=Dialog(
        ask=dialog.ask,
        scores=story.scores,
        narrate=story.narrate,
        standing=story.standing,
        fixes=dialog.fixes,
        rulings=RULINGS,
        help=HELP,
        dice_due=dialog.dice_due,
        show_dice=dialog.show_dice,
    ),
    family=family,
    demo=Header("any-game", ("Mia", "Leo", "Zoë", "Papa"), {"target": "20"}),
)
