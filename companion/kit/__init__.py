"""What every game repeats, written once. docs/new-game.md shows how to write a game with it.

A game declares its fields, moves and rulings. From those follow its parser, its legal entries, its corrections with
their menu rows, its JSON, a dialog and simulated players.
"""

from companion.kit.arguments import Amount, Die, PlayingSeat, Seat, YesNo
from companion.kit.dialog import MORE_LABEL, default_ask, lay_out, page_link
from companion.kit.game import make_game
from companion.kit.late import Moment, moments
from companion.kit.numbers import keypad
from companion.kit.players import SimulatedMove, SimulatedPlayers
from companion.kit.rules.draws import MayDraw
from companion.kit.rules.events import Event, Instruction, News, Place
from companion.kit.rules.fields import field, house_rule, pairs_rule, per_seat
from companion.kit.rules.moves import Entry, correction, head_start, move
from companion.kit.rules.rulebook import Rulebook
from companion.kit.rules.rulings import Rulings, guess, our_rule, published, rulebook
from companion.kit.setup import ANIMALS, Setup
from companion.kit.story import Removable, entry_in, last_entry, orders
from companion.messages import _, plural
from companion.vocabulary.dialog import MORE, Answer, Line, Question, Timer, View, untyped
from companion.vocabulary.header import Header
from companion.vocabulary.pad import STICKERS, Side
from companion.vocabulary.refusals import BadHeader
from companion.vocabulary.scoreboard import Bar, Effect, Score

__all__ = [
    "ANIMALS", "MORE", "MORE_LABEL", "STICKERS", "Amount", "Answer", "BadHeader", "Bar", "Die", "Effect", "Entry",
    "Event", "Header", "Instruction", "Line", "MayDraw", "Moment", "News", "Place", "PlayingSeat", "Question",
    "Removable", "Rulebook", "Rulings", "Score", "Seat", "Setup", "Side", "SimulatedMove", "SimulatedPlayers", "Timer",
    "View", "YesNo", "_", "correction", "default_ask", "entry_in", "field", "guess", "head_start", "house_rule",
    "keypad", "last_entry", "lay_out", "make_game", "moments", "move", "orders", "our_rule", "page_link", "pairs_rule",
    "per_seat", "plural", "published", "rulebook", "untyped",
]  # fmt: skip
