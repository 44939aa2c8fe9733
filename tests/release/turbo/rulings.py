"""Turbo Team: its rules in words, and its help pages."""

from tests.release.turbo.state import Rule
from companion.referee.dialog import Ruling, Source, Topic
from companion.messages.words import Icon

DOO_DOO_ICON = "💩"
_RULEBOOK, _PUBLISHED, _GUESS = Source.RULEBOOK, Source.PUBLISHED, Source.GUESS
_HOME = "The {colour} animal is home."

RULINGS: dict[str, Ruling] = {
    Rule.DICE: Ruling("Throw one die, then two if you like, then three.", _RULEBOOK, "This is throw {due}."),
    Rule.FACES: Ruling("Every die has each colour, the trophy and the doo-doo once.", _GUESS),
    Rule.STOP: Ruling("You may stop after the first or the second throw.", _RULEBOOK),
    Rule.CANCEL: Ruling("A trophy and a doo-doo of the same throw cancel each other.", _RULEBOOK),
    Rule.ALL_CANCEL: Ruling("If all dice of a throw cancel, you may still stop or go on.", _RULEBOOK),
    Rule.OLD_TROPHY: Ruling("A trophy from an earlier throw cancels no doo-doo.", _PUBLISHED),
    Rule.BUST: Ruling("A doo-doo that is left over ends the turn, and its dice are lost.", _PUBLISHED),
    Rule.MOVE: Ruling("Each colour that you kept moves its animal one hop.", _RULEBOOK),
    Rule.PAST_TARGET: Ruling("Hops past the target are lost.", _GUESS),
    Rule.TROPHY: Ruling("A kept trophy moves one animal that is not home two hops.", _RULEBOOK, _HOME),
    Rule.TROPHY_WHOLE: Ruling("Every trophy is worth two hops, and is never split.", _GUESS),
    Rule.TROPHY_FIRST: Ruling("The throwing is over, and a trophy has to be spent first.", _RULEBOOK),
    Rule.CLEAR: Ruling("A trophy can send the doo-doo from your own board to the centre.", _RULEBOOK),
    Rule.WAITING: Ruling("Dice of a blocked colour move if a trophy clears the way in that turn.", _GUESS),
    Rule.BLOCKED: Ruling("An animal can't move while the doo-doo is in front of it.", _RULEBOOK),
    Rule.PLACE: Ruling("On the thrower's board, the doo-doo blocks an animal that is not home.", _RULEBOOK, _HOME),
    Rule.LATER_BUST: Ruling("A bust with the brown or the grey dice brings the doo-doo too.", _PUBLISHED),
    Rule.PLACER: Ruling("Whoever had the doo-doo places it. From the centre, the next player does.", _RULEBOOK),
    Rule.PLACE_FIRST: Ruling("The doo-doo has to be placed before play goes on. Nobody may decline.", _GUESS),
    Rule.STAYS: Ruling("If the thrower already has the doo-doo, it stays where it is.", _GUESS),
    Rule.WIN: Ruling("The first to bring all four animals home wins.", _RULEBOOK),
    Rule.GENTLE: Ruling("With the gentle house rule, a bust loses only its own throw.", Source.BOX),
    Rule.LANE: Ruling("An animal stands between its start and its target.", Source.BOX, "A lane has {hops} hops."),
}

HELP = (
    Topic("A turn", "Throw the white die. If you dare, the two brown ones, and then the three grey. Stop to move."),
    Topic("Colours", "Each colour that you keep moves that animal one hop. The stickers show which way to push."),
    Topic(
        f"{Icon.TROPHY} Trophy",
        "It cancels a doo-doo of the same throw. Or it moves one animal two hops, or clears your doo-doo away.",
    ),
    Topic(
        f"{DOO_DOO_ICON} Doo-doo",
        "One that no trophy cancels loses the whole turn. It then blocks one of your animals until it is moved.",
    ),
    Topic("The bars", "Beside each score, one bar for each animal: red, yellow, green, blue. A full bar is home."),
    Topic("Plain dice", "1 is red, 2 yellow, 3 green, 4 blue, 5 a trophy and 6 a doo-doo."),
)

LAYOUT = (
    "Everyone takes a board and four animals of one kind, and puts each on the start of its own colour. "
    "The doo-doo and the six dice go in the centre. "
    'Whoever first says "Turbo Team Trophy" three times begins, or else the youngest. Play goes clockwise.'
)
