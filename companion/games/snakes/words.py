"""Snakes and Ladders: its rules in words, what can happen, and its help."""

from companion.kit import Instruction, Rulings, _, our_rule, published


class Rule(Rulings):
    MOVE = published(_("Begin off the board, and move as far as the die shows. Squares are shared."))
    JUMP = published(_("Land on a ladder's foot and you climb it. Land on a snake's head and you slide down."))
    FINISH = our_rule(_("Too high a throw doesn't move. By a house rule it bounces back, or wins."))
    SIX = our_rule(_("By a house rule, a 6 throws again."))
    WIN = published(_("The first on the last square wins."))
    SQUARE = our_rule(_("Everyone stands between 0 and the last square."))
    ON_THE_BOARD = our_rule(
        _("No jump leaves the board or its last square."), _("Change {start}-{end}, or the squares.")
    )
    ONE_JUMP = our_rule(_("No snake or ladder ends where one begins."), _("{start}-{end} leads into another jump."))


GOES = Instruction(_("go to {end}"), Rule.MOVE, pictured="➜{end}")
CLIMBS = Instruction(
    _("{square} 🪜 up to {end}"),
    Rule.JUMP,
    pictured="{square}🪜{end}",
    spoken=_("climb the ladder from {square} to {end}"),
)
SLIDES = Instruction(
    _("{square} 🐍 down to {end}"),
    Rule.JUMP,
    pictured="{square}🐍{end}",
    spoken=_("slide down the snake from {square} to {end}"),
)
STAYS = Instruction(_("stay, you need {needs}"), Rule.FINISH, brief=_("stay"), pictured="🛑")
AGAIN = Instruction(_("throw again"), Rule.SIX, brief="🎲")

FINISHES = {"exact": _("stays"), "bounce": _("bounces"), "over": _("wins")}
ABOUT_JUMPS = _("Your board's ladders and snakes: 4-14 is a ladder, and 16-6 a snake.")
LAYOUT = _("Put a piece each beside square 1, and take one die. Boards differ: put yours in under house rules.")
HELP = {_("A turn"): _("Throw the die and tell the box. It says where to go, with any snake or ladder.")}
