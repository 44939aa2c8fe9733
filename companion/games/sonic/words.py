"""Sonic Super Team: the figures and the bonus cards, as records spell them and as people see them."""

from companion.messages import _
from companion.messages.words import COLOUR_LABELS

FIGURES_OF = {
    "blue": ("sonic", "tails"),
    "red": ("amy", "knuckles"),
    "black": ("shadow", "silver"),
    "yellow": ("metal", "rouge"),
}
COLOUR_OF = {figure: colour for colour, pair in FIGURES_OF.items() for figure in pair}
EMBLEMS = dict(zip(COLOUR_OF, "🦔🦊🔨🥊🕶✋🔧🦇", strict=True))
"""What stands for each figure on the big face."""
COLOURS = {colour: COLOUR_LABELS.get(colour, _("black")) for colour in FIGURES_OF}

SPEED, SUPER, SHIELD, AIR, JUMP = "speed", "super", "shield", "air", "jump"
BOOSTS = {SPEED: _("Speed Boost"), SUPER: _("Super Boost"), SHIELD: _("Shield"), AIR: _("Air Boost")}
