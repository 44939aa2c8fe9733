"""Yahtzee: its boxes, its rules in words, what can happen, and its help."""

from companion.kit import Instruction, Rulings, _, guess, our_rule, published
from companion.messages import pgettext
from companion.messages.words import with_icon

NAMES = {"ones": _("ones"), "twos": _("twos"), "threes": _("threes"), "fours": _("fours"), "fives": _("fives")}
NAMES |= {"sixes": _("sixes"), "three-of-a-kind": _("3 of a kind"), "four-of-a-kind": _("4 of a kind")}
NAMES |= {"full-house": _("full house"), "small-straight": _("small straight"), "large-straight": _("large straight")}
NAMES |= {"yahtzee": _("Yahtzee"), "chance": _("chance")}
BOXES = {box: with_icon(icon, NAMES[box]) for box, icon in zip(NAMES, "⚀⚁⚂⚃⚄⚅③④🏡📶📈⭐❓", strict=True)}
RULES = {"yahtzee": pgettext("Hasbro's rules, beside Schmidt's", "Yahtzee"), "kniffel": _("Kniffel")}


class Rule(Rulings):
    DICE = our_rule(_("The final five dice are entered once a turn, or not at all."))
    ONCE = published(_("Every turn fills one open box, if need be with 0."))
    WORTH = published(_("A box scores just what the five dice give there."), _("{box} can't be {points}."))
    UPPER = published(_("63 or more in the upper six boxes earns 35."))
    DECLARE = our_rule(_("Once the Yahtzee box is filled, five alike are entered as dice."))
    FORCED = published(_("Another five alike must go in their upper box if it is open. In Kniffel they may."))
    JOKER = published(_("With their upper box filled, they score in full in a lower box, or else 0 in an upper."))
    EXTRA = published(_("With 50 in the Yahtzee box, another five alike earn 100."))
    KNIFFEL = guess(_("In Kniffel they earn 50, in their upper box only, and only with 50 in the Yahtzee box."))


SCORES = Instruction(
    "{box} {points}",
    Rule.WORTH,
    pictured="{box}+{points}",
    spoken=_("you get {points} for {box}"),
    box=BOXES.__getitem__,
)
UPPER_BONUS = Instruction(_("bonus 35"), Rule.UPPER, pictured="🌟+35", spoken=_("you get the bonus of 35"))
EXTRA = Instruction(_("{points} extra"), Rule.EXTRA, pictured="⭐+{points}", spoken=_("you get {points} extra"))

LAYOUT = _("Take five dice and a cup. The box is the score pad.")
HELP = {
    _("A turn"): _("Throw up to three times, keeping any dice. Choose a box, or enter the dice to see each score."),
    _("⚀ to ⚅"): _("The upper boxes add up the dice of one number. The title shows how near the bonus at 63 is."),
    _("③ ④ ❓"): _("Three alike, four alike and chance add up all five dice. Chance takes any throw."),
    _("🏡 📶 📈 ⭐"): _("Three and two alike score 25, four in a row 30, five in a row 40, and five alike 50."),
}
