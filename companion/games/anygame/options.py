"""Any game: what a header may say."""

from companion.errors import CompanionError
from companion.games.anygame.state import USUAL_EFFECTS
from companion.referee.header import Header, Option
from companion.referee.names import clean_effects
from companion.referee.refusals import BadHeader

WINS = Option("wins", "Who wins", ("highest", "lowest"), "highest", "The highest score, or the lowest?")
TARGET = Option(
    "target",
    "Target",
    range(10_000),
    "0",
    "The game ends when a score reaches this.",
    show=lambda word: "none" if word == "0" else word,
)
MOST_DICE = 6
DICE = Option(
    "dice", "Dice in a throw", range(1, MOST_DICE + 1), "1", "For a reader that sees one die at a time.", recorded=False
)


def effect_names(header: Header) -> tuple[str, ...]:
    typed = header.settings.get("effects", "").split(",")
    try:
        own = clean_effects(name for name in typed if name.strip())
    except CompanionError as error:
        raise BadHeader("effects", str(error)) from error
    return tuple(dict.fromkeys((*own, *USUAL_EFFECTS)))
