"""Sonic Super Team: its rules in words, and its help pages."""

from companion.games.sonic.state import AIR, FINISH, HOME, JUMP, SHIELD, SPEED, SUPER, Rule
from companion.games.sonic.track import KINDS
from companion.referee.corrections import SIT_OUT
from companion.referee.dialog import Ruling, Source, Topic
from companion.screens.words import Icon

ICONS = {
    **{kind.word: kind.icon for kind in KINDS},
    FINISH: Icon.FLAG.value,
    HOME: Icon.FLAG.value,
    SPEED: "👟",
    SUPER: "🔥",
    SHIELD: "🛡",
    AIR: "🎈",
    JUMP: "🦘",
}
CARD_NAMES = {SPEED: "Speed Boost", SUPER: "Super Boost", SHIELD: "Shield", AIR: "Air Boost", JUMP: "Super Jump"}

_RULEBOOK, _PUBLISHED, _GUESS, _BOX = Source.RULEBOOK, Source.PUBLISHED, Source.GUESS, Source.BOX
_MOVES = "This card moves {figures}."

RULINGS: dict[str, Ruling] = {
    Rule.TEAMS: Ruling(
        "Two players have two colours each. Three or four have one, and four make two sides.", _RULEBOOK
    ),
    Rule.PARTNERS: Ruling("With four players, partners sit opposite each other.", _PUBLISHED),
    Rule.WIN: Ruling("The first side with all its figures past the finish line wins.", _RULEBOOK),
    Rule.RIVAL_WIN: Ruling("A side wins even if a rival played the last card.", _GUESS),
    Rule.TURN: Ruling("A turn begins with one move card, of any colour in the game.", _RULEBOOK),
    Rule.ABSENT: Ruling("With three players, the fourth colour stays in the box.", _RULEBOOK, "Nobody has {colour}."),
    Rule.RUN: Ruling("A card must move a racing figure of its colour, even a rival's.", _RULEBOOK, _MOVES),
    Rule.OTHER_COLOUR: Ruling("Once a colour is home, its cards move its side's other colour.", _RULEBOOK, _MOVES),
    Rule.LAND: Ruling("The chosen figure runs and lands before play goes on.", _RULEBOOK),
    Rule.FINISH: Ruling("The finish needs no exact count, and figures may share a square.", _GUESS),
    Rule.DEAL: Ruling("Everyone gets six cards, and six more once all are played.", _RULEBOOK),
    Rule.SHUFFLE: Ruling("Shuffle all move cards after four deals with two players, or else after two.", _GUESS),
    Rule.COPIES: Ruling("Each move card exists twice, and the Special once. One too many still counts.", _GUESS),
    Rule.PLAIN: Ruling("From a plain or a bonus square, a figure runs the card's number.", _RULEBOOK),
    Rule.RING: Ruling("From a ring, a figure runs twice the number.", _RULEBOOK),
    Rule.SPIKES: Ruling("From spikes, a figure runs only 1.", _RULEBOOK),
    Rule.DRAW: Ruling("When a figure lands on a bonus square, its owner draws a bonus card.", _RULEBOOK),
    Rule.DOUBLE: Ruling("On a double square, whoever moved the figure picks the side.", _RULEBOOK),
    Rule.DOUBLE_KINDS: Ruling("A double is ring and spikes, ring and plain, or spikes and plain.", _PUBLISHED),
    Rule.DOUBLE_STAYS: Ruling("A figure keeps its side of a double until it moves.", _GUESS),
    Rule.LOOP: Ruling("A figure that lands in a loop goes back to the nearest ordinary square.", _RULEBOOK),
    Rule.ORDINARY: Ruling("The start, a plain square and a double with a plain side are ordinary.", _GUESS),
    Rule.SECRET: Ruling("Bonus cards are secret, so the box only counts them.", _GUESS, "{seat} holds no bonus card."),
    Rule.DECK: Ruling("There are 20 bonus cards. Nobody draws while all are held.", _GUESS),
    Rule.OWN_SIDE: Ruling("Either player of a figure's side may boost it, on anyone's turn.", _RULEBOOK),
    Rule.RIVAL: Ruling("Nobody may boost a rival's figure.", _PUBLISHED, "{figure} is not on {seat}'s side."),
    Rule.BOOST_TIME: Ruling(
        "A boost comes just before or after a figure runs. The box counts it before the landing.", _RULEBOOK
    ),
    Rule.SPEED: Ruling("Speed Boost adds 1, before a ring doubles the number. On spikes it does nothing.", _RULEBOOK),
    Rule.SPEED_SUPER: Ruling("Speed Boost adds its 1 before Super Boost doubles.", _GUESS),
    Rule.SPEED_SPIKES: Ruling("On spikes you keep your Speed Boost, unless a Shield is played first.", _GUESS),
    Rule.SUPER: Ruling("Super Boost doubles the number, only from a plain square.", _RULEBOOK),
    Rule.SUPER_PLAIN: Ruling("Super Boost works neither from a bonus square nor from shielded spikes.", _GUESS),
    Rule.SHIELD: Ruling("A Shield works only from spikes: the figure runs the full number.", _RULEBOOK),
    Rule.COMBINE: Ruling("Speed, Super and Shield can share a move, each of them once.", _GUESS),
    Rule.AIR: Ruling("Air Boost works only in a loop, and lifts the figure to an ordinary square.", _RULEBOOK),
    Rule.AIR_AHEAD: Ruling("Air Boost leads to the nearest ordinary square ahead.", _GUESS),
    Rule.JUMP: Ruling("Show a Super Jump as soon as you draw it. The figure goes to the next ring.", _RULEBOOK),
    Rule.JUMP_DOUBLE: Ruling("The ring side of a double counts for a Super Jump.", _GUESS),
    Rule.JUMP_NONE: Ruling("With no ring ahead, a Super Jump is spent and nothing moves.", _GUESS),
    Rule.JUMP_LANDED: Ruling("A Super Jump from a bonus square moves the figure that landed there.", _RULEBOOK),
    Rule.JUMP_SIDE: Ruling("A Super Jump from the Special moves any racing figure of your own side.", _GUESS),
    Rule.JUMP_ONCE: Ruling(
        "Each draw allows one Super Jump, until the next card is played.", _GUESS, "{seat} has no new bonus card."
    ),
    Rule.SPECIAL: Ruling("After the Special, everyone draws a bonus card, its player first.", _RULEBOOK),
    Rule.SPECIAL_TURN: Ruling("Playing the Special is a whole turn.", _GUESS),
    Rule.REPLACED: Ruling("By house rule, the Special's player takes the spare card and plays again.", _BOX),
    Rule.ONE_BOOST: Ruling("By house rule, a move takes only one of Speed, Super and Shield.", _BOX),
    Rule.TRUE_LANDING: Ruling("On a track, a running figure lands where the count ends.", _BOX, "That is {kinds}."),
    Rule.HAND: Ruling("A hand has up to six cards, and a turn begins with at least one.", _BOX),
    Rule.HEAD_START: Ruling("A head start is up to five bonus cards.", _BOX),
    Rule.PLACE: Ruling("A figure stands on what the track has there.", _BOX, "Square {square} is not {kind}."),
    Rule.TRACK: Ruling("A corrected track must still be playable.", _BOX, "No: {fault}."),
}


def _topic(word: str, text: str) -> Topic:
    return Topic(f"{ICONS[word]} {CARD_NAMES.get(word, word.title())}", text)


HELP = (
    Topic("A turn", "Play a card of any colour. Tell the box its colour, its number, who runs, and where they land."),
    Topic("Colours", "Blue: Sonic, Tails. Red: Amy, Knuckles. Black: Shadow, Silver. Yellow: Metal Sonic, Rouge."),
    Topic(
        "The scores",
        f"A number counts a side's figures that are home. T{ICONS['ring']} means that Tails is on a ring, "
        f"and A{ICONS['spikes']} that Amy is on spikes.",
    ),
    _topic("ring", "A figure that starts here runs twice the card's number."),
    _topic("spikes", "A figure that starts here runs only 1, whatever the card."),
    _topic("bonus", "When a figure lands here, its owner draws a bonus card and keeps it secret."),
    _topic("loop", "A figure that lands here goes back to the nearest plain square. A double's plain side counts."),
    Topic(f"{ICONS['ring/spikes']} Double", "It has two sides. Whoever moves a figure onto it picks one."),
    Topic(f"{Icon.CARD} Special", 'Play it instead of a move, under "more". Everyone draws a bonus card.'),
    Topic("Boosting", 'Boosts are under "more", until the next card. Boost your own side only, on anyone\'s turn.'),
    _topic(SPEED, "Adds 1 to the number, before any doubling. On spikes it needs a Shield first."),
    _topic(SUPER, "Doubles the number, for a figure that starts on a plain square."),
    _topic(SHIELD, "A figure on spikes runs the card's full number."),
    _topic(AIR, "A figure that lands in a loop goes on to the next plain square, and not back."),
    _topic(JUMP, 'Show it as soon as you draw it, and enter it under "more". The figure goes to the next ring.'),
    Topic(
        SIT_OUT,
        "Nobody sits out in this game, because every hand has to be played. Someone else takes over the seat, "
        "with its cards, until its player is back. The box needs no change.",
    ),
)

LAYOUT = (
    "Put the figures on the start. With three players, leave the fourth colour's figures and cards in the box. "
    "With four, partners sit opposite each other. Shuffle the bonus cards into one pile and the move cards into "
    "another, and deal six move cards each. Keep them secret. The youngest begins, and play goes clockwise."
)
