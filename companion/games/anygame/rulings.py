"""Any game: how the tracker counts, in words, and its help pages."""

from companion.games.anygame.state import Rule
from companion.referee.dialog import Ruling, Source, Topic
from companion.screens.words import Icon

AGAIN_ICON = "🔁"
EFFECT_ICONS = {"shield": "🔰", "frozen": "🧊", "double": "⏫", "poison": "💀"}

_TEXTS = {
    Rule.TURN: "The turn goes to the next player who is at the table.",
    Rule.ROUND: "A round is over once everyone has had a turn, or skipped one.",
    Rule.POINTS: "An entry gives or takes 1 to 99 points, and a score stays between -999 and 9999.",
    Rule.TARGET: "When a score reaches the target the game ends, and the best score wins.",
    Rule.FINISH: "The best score at the table wins. Equal scores share the win.",
    Rule.SKIP: "A skip costs the next turn. Skips don't add up.",
    Rule.AGAIN: "An extra turn follows this one. There is one at a time.",
    Rule.REVERSE: "Play goes round the other way until it is reversed again.",
    Rule.EFFECT: "An effect counts down whenever a turn of its player ends.",
    Rule.FEW_EFFECTS: "A player has at most three effects at once.",
    Rule.NO_EFFECT: "Only an effect that a player has can be removed.",
}
RULINGS: dict[str, Ruling] = {rule: Ruling(text, Source.BOX) for rule, text in _TEXTS.items()}

HELP = (
    Topic("Points", "Up gives the player a point, and down takes one. Right is for more. A passes the turn."),
    Topic("The end", 'With a target the game ends by itself. Without one, choose "Finish" under "more".'),
    Topic(f"{Icon.SKIP} Skip", _TEXTS[Rule.SKIP]),
    Topic(f"{AGAIN_ICON} Extra turn", _TEXTS[Rule.AGAIN]),
    Topic(f"{Icon.REVERSE} Reversed", _TEXTS[Rule.REVERSE]),
    Topic(
        "Effects",
        f"{', '.join(f'{icon} {name}' for name, icon in EFFECT_ICONS.items())}. Your own show their first letter, "
        f"and {Icon.STAR} stands for several. The box only remembers them: your game says what they do.",
    ),
)

LAYOUT = (
    'Lay your game out as its own rules say. Under "house rules", tell the box who wins and whether there is a target.'
)
