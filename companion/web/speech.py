"""Orders as they should be read aloud."""

from companion.referee.game import AnyGame
from companion.screens.words import Icon, without_icons


def spoken(game: AnyGame, text: str) -> str:
    """An icon often stands for a word, as in "put the 🌵 down". The game's help pages say for which."""
    titles = (topic.title.partition(" ") for topic in game.dialog.help)
    words = {icon: word.lower() for icon, _, word in titles if word and not without_icons(icon)}
    words |= {icon.value: icon.name.lower() for icon in Icon}
    for icon, word in words.items():
        text = text.replace(icon, " " if word in text.lower() else f" {word} ")
    return without_icons(text)
