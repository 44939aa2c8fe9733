"""Koala Kart: what a header may say, and what the family may prefer."""

from companion.referee.corrections import YES_NO
from companion.referee.header import Option

LAPS = Option("laps", "Laps", range(1, 10), "3", "How many finish cards win the race.")
DICE = Option("dice", "Dice", ("multiply", "add"), "multiply", "Add them if your edition has two ordinary dice.")
ASK_DICE = Option(
    "ask-dice",
    "Ask for the dice",
    YES_NO,
    "no",
    "The box works out how far to go, for children who can't multiply yet.",
    recorded=False,
)
