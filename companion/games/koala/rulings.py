"""Koala Kart: its rules in words, its icons and its help pages."""

from companion.games.koala.state import BACKWARDS, FENCE, SURPRISE, THORNS, TURBO, Rule
from companion.referee.dialog import Ruling, Source, Topic
from companion.referee.track import START
from companion.screens.words import Icon

ICONS: dict[str, str] = {
    START: Icon.FLAG.value,
    SURPRISE: "❓",
    TURBO: "⚡",
    BACKWARDS: "⏪",
    FENCE: "🚧",
    THORNS: "🌵",
    "dart": "🎯",
    "hearts": "💕",
    "rod": "🎣",
    "ramp": "📐",
    "bridge": "🌉",
}
BACKWARDS_NOW = "⬅"
LAP_OWED = "➖"
_RULEBOOK, _PUBLISHED, _GUESS, _BOX = Source.RULEBOOK, Source.PUBLISHED, Source.GUESS, Source.BOX
_OUT_OF_REACH = "{other} is out of reach."

RULINGS: dict[str, Ruling] = {
    Rule.START: Ruling("All begin on the start with two surprise cards. Karts may share a space.", _RULEBOOK),
    Rule.WIN: Ruling("The first to hold three finish cards wins at once.", _RULEBOOK),
    Rule.AGREED_LAPS: Ruling("By house rule, the first to hold as many finish cards as you agreed wins.", _BOX),
    Rule.DICE: Ruling("Drive one die (1 to 6) times the other (1 to 3).", _PUBLISHED, "There is no ×{second}."),
    Rule.ADD: Ruling("With two ordinary dice, the house rule adds them.", _BOX),
    Rule.STOP: Ruling("On STOP the drive is spent without moving.", _RULEBOOK),
    Rule.STOP_IDLE: Ruling("After STOP, what is under the kart does not act again.", _GUESS),
    Rule.ONE_DRIVE: Ruling("A turn has one drive, and one more for each turbo. None is left.", _RULEBOOK),
    Rule.ONE_ROLL: Ruling("A drive has one throw, at its beginning.", _RULEBOOK),
    Rule.DRIVE_DUE: Ruling("A turn can't end while a drive is due.", _RULEBOOK),
    Rule.SURPRISE: Ruling("Stop on a surprise space, and take a surprise card.", _RULEBOOK),
    Rule.TURBO_SPACE: Ruling("Stop on a turbo space, and drive again in the same direction.", _RULEBOOK),
    Rule.BACKWARDS: Ruling("Stop on a backwards space, and all of your next turn goes backwards.", _RULEBOOK),
    Rule.KEEPS_DIRECTION: Ruling("The turn in which you stop on backwards keeps its direction.", _GUESS),
    Rule.BACKWARDS_USED: Ruling("A backwards turn is used up even by STOP.", _GUESS),
    Rule.BACKWARDS_AGAIN: Ruling("Stopping on backwards in a backwards turn gives another.", _GUESS),
    Rule.LAP: Ruling("Cross the line, or stop on the start from behind, and take a finish card.", _RULEBOOK),
    Rule.LAP_LOST: Ruling("Go back over the line, and give a finish card back.", _RULEBOOK),
    Rule.LINE_MOMENT: Ruling("Backwards, the lap is lost on leaving the start, not on reaching it.", _GUESS),
    Rule.LAP_OWED: Ruling("With no finish card to give back you owe a lap, and paying it earns nothing.", _GUESS),
    Rule.LAP_CARD: Ruling("A lap also earns a surprise card.", _RULEBOOK),
    Rule.LAP_CARD_ONCE: Ruling("A lap that you lost and won back earns no second surprise card.", _GUESS),
    Rule.CARDS_KEPT: Ruling("Surprise cards are never handed back.", _RULEBOOK),
    Rule.OLD_CARDS: Ruling(
        "Only cards that you held when your turn began can be played in it.", _RULEBOOK, "{seat} has no card to play."
    ),
    Rule.HAND_LIMIT: Ruling("You hold at most three surprise cards: use or discard one to take another.", _RULEBOOK),
    Rule.WAITING: Ruling("A card that still waits when the turn ends is swapped for an old one.", _GUESS),
    Rule.DISCARD: Ruling("You discard only to make room for a new card, and an old card goes first.", _GUESS),
    Rule.ANY_TIME: Ruling("Play any number of cards at any time in your turn, also after the throw.", _RULEBOOK),
    Rule.MOVING: Ruling("From a drive's first ramp or line until it stops, only ramps are played.", _GUESS),
    Rule.TRADE: Ruling("Once a turn you may trade one card with someone who agrees.", _RULEBOOK),
    Rule.TRADE_CARDS: Ruling(
        "To trade, both need a card. The table decides if it must wait a turn.", _GUESS, "{seat} has no card."
    ),
    Rule.OPPONENT: Ruling("A dart, hearts, a rod and a trade need another driver.", _RULEBOOK),
    Rule.TURBO_CARD: Ruling("A turbo card gives one more drive.", _RULEBOOK),
    Rule.TURBO_THORNS: Ruling("No turbo card after hitting thorns in the same turn.", _GUESS),
    Rule.DART: Ruling("A dart makes a driver within 7 spaces, either way, skip a turn.", _RULEBOOK, _OUT_OF_REACH),
    Rule.DART_SAME_SPACE: Ruling("A kart on your own space is in range of a dart.", _GUESS),
    Rule.HEARTS: Ruling("Hearts move you to a kart 1 to 7 spaces away.", _RULEBOOK, _OUT_OF_REACH),
    Rule.HEARTS_EITHER_WAY: Ruling("Hearts work forwards and backwards.", _GUESS),
    Rule.ROD: Ruling("A rod pulls a kart 1 to 7 spaces ahead back to your space.", _RULEBOOK, _OUT_OF_REACH),
    Rule.ROD_AHEAD: Ruling("For a rod, ahead is the race's direction, even in a backwards turn.", _GUESS),
    Rule.PULLED_OVER: Ruling(
        "Hearts or a rod over the line gain or lose a lap, and hearts can win.", _GUESS, "This one ends with {ending}."
    ),
    Rule.PULLED_IDLE: Ruling("Hearts and a rod set off no symbol and no trap.", _GUESS),
    Rule.RAMP: Ruling("A ramp jumps a space, or a broken bridge, without counting it.", _RULEBOOK),
    Rule.FENCE: Ruling("Whoever runs into a fence stops on it.", _RULEBOOK),
    Rule.FENCE_DRIVES: Ruling("After a fence, other drives that are due remain.", _GUESS),
    Rule.THORNS: Ruling("Whoever runs into thorns stops on them, and skips the next turn.", _RULEBOOK),
    Rule.THORNS_DRIVES: Ruling("After thorns, other drives that were due are lost.", _GUESS),
    Rule.BACKWARDS_TRAP: Ruling("A backwards card acts as the symbol does, on a kart that stops there.", _RULEBOOK),
    Rule.LEAVE: Ruling(
        "A trap is left on a space that you drove onto in this turn.", _RULEBOOK, "Space {space} is not one."
    ),
    Rule.TRAP_ACTS_ONCE: Ruling("A trap hides the symbol beneath, and is discarded once it has acted.", _RULEBOOK),
    Rule.TRAP_OWNER: Ruling("A trap catches its owner too, but no kart that is already there.", _GUESS),
    Rule.ONE_TRAP: Ruling("A space holds one trap.", _GUESS),
    Rule.NO_TRAP: Ruling("A trap has to be left before it can be hit.", _RULEBOOK, "No {kind} card lies there."),
    Rule.ONE_SKIP: Ruling("Skips don't add up: a second one changes nothing.", _GUESS),
    Rule.SKIP_FIRST: Ruling("A skipped turn passes at once, and a backwards turn waits until after it.", _GUESS),
    Rule.ROLL_FIRST: Ruling("With a track, every drive begins with its throw.", _BOX),
    Rule.ORDER: Ruling("With a track, a drive's ramps are entered before it crosses the line.", _BOX),
    Rule.ROUTE: Ruling(
        "The route is counted space by space, and ends early on a fence or thorns.",
        _BOX,
        'This drive ends on space {space}, and "{due}" comes next.',
    ),
    Rule.RAMP_ROUTE: Ruling("A ramp jumps a space that the kart would enter, after the last ramp.", _BOX),
    Rule.BRIDGE: Ruling("Only a ramp opens a bridge, to a kart at its end with a step still to take.", _GUESS),
    Rule.MAIN_ROAD: Ruling("The range of 7 is counted along the main road, whatever the laps.", _GUESS),
    Rule.NAME_SPACE: Ruling("With a track, a ramp or a trap has to name its space.", _BOX),
    Rule.SERIES: Ruling("A championship goes to whoever wins the most races.", _GUESS),
    Rule.LAP_COUNT: Ruling(
        "Nobody has more laps than the race, or owes over 99, and a head start leaves one to drive.",
        _BOX,
        "Laps in this race: {laps}.",
    ),
    Rule.COUNT: Ruling("Traps and drives are counted from 0 to 99, and a drive takes 1 to 36 steps.", _BOX),
    Rule.OFF_TRACK: Ruling("Karts, traps and bridges stay on the track.", _BOX, "Its spaces are 0 to {last}."),
    Rule.TRACK_SHAPE: Ruling("A track has its start, 15 to 500 spaces, and up to 50 bridges of two ends.", _BOX),
}


def named(kind: str) -> str:
    """A kind of space or card, with its icon if it has one."""
    return f"{ICONS.get(kind, '')} {kind}".strip()


HELP = (
    Topic("A turn", "Throw both dice, multiply them and drive. Then tell the box what you stopped on."),
    Topic(f"{Icon.STOP} STOP", "You stay where you are. The space under you does nothing, but you may play cards."),
    Topic(
        f"{Icon.FLAG} Laps",
        "Over the line you take a finish card and a surprise card. Backwards over it, you give the finish card back.",
    ),
    Topic(
        f"{ICONS[SURPRISE]} Surprise",
        "Take a card, and lay it face up. You can play it from your next turn on. With three, swap one for it.",
    ),
    Topic(f"{ICONS[TURBO]} Turbo", "On the space, or with the card: throw and drive again."),
    Topic(
        f"{ICONS[BACKWARDS]} Backwards",
        "Stop on it, and your next turn goes backwards. The card is a trap that does the same, once.",
    ),
    Topic(f"{ICONS['dart']} Dart", "A driver up to 7 spaces ahead or behind skips a turn. Two darts make one skip."),
    Topic(f"{ICONS['hearts']} Hearts", "Move to a kart 1 to 7 spaces ahead or behind. That space does nothing."),
    Topic(f"{ICONS['rod']} Rod", "Pull a kart that is 1 to 7 spaces ahead back to your space."),
    Topic(f"{ICONS['ramp']} Ramp", "While you drive, jump one space without counting it, or cross a broken bridge."),
    Topic(f"{ICONS[FENCE]} Fence", "Leave it on a space you just drove onto. The next kart to reach it stops there."),
    Topic(f"{ICONS[THORNS]} Thorns", "Like a fence, and that driver also skips a turn. Mind your own thorns!"),
    Topic("Trading", "Once a turn, swap one card with a driver who agrees."),
    Topic(
        "Late cards",
        "The box passes the turn by itself. Until the next driver begins, the last one can still play a card.",
    ),
    Topic(
        "The marks",
        f"The number is finish cards. {Icon.SKIP} skips a turn. {BACKWARDS_NOW} goes backwards now, and "
        f"{ICONS[BACKWARDS]} next turn. {LAP_OWED} owes a lap.",
    ),
)

LAYOUT = (
    "Choose one of the board's two tracks, and put every kart on its start. "
    "Shuffle the surprise cards, and give each driver two, face up. Keep the finish cards near the line. "
    "Everyone throws, and the highest begins. Play goes clockwise."
)
