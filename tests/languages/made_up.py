"""A language that nobody speaks: English in Cyrillic letters. Any Latin letter that shows was never translated."""

import re
from string import ascii_letters

from babel.messages.catalog import Catalog

from companion.games import koala
from companion.games.sonic.words import COLOUR_OF
from companion.messages.locale.build import compile_catalogue

LANGUAGE = "ru"
"""For its rule, which has three plural forms."""
GREEK_NAMES = ("Μία", "Λέων", "Ζωή", "Άρης", "Νίκη", "Φώτης", "Έλλη", "Ίων", "Θάλεια", "Ρέα")

_LETTERS = "абцдефгхіжклмнопярстувшчыз"
_TO_CYRILLIC = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())
_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")
# What is printed on the buttons and on the three games' boxes, an address, and a language's name in itself.
_NO_LANGUAGE = re.compile(r"\b[AB]\b|Turbo( Team)?|Koala( Kart)?|Sonic( Super Team)?|http://\S*|^English$")
# The publishers' own names for the figures, which a crowded screen cuts down to a letter.
_FIGURES = [*koala.GAME.setup.characters, *map(str.title, COLOUR_OF)]


def disguised(text):
    parts = _PLACEHOLDER.split(text)
    return "".join(part if at % 2 else part.translate(_TO_CYRILLIC) for at, part in enumerate(parts))


def write_catalogue(template, folder):
    catalogue = Catalog(LANGUAGE, fuzzy=False)
    for message in filter(lambda message: message.id, template):
        if message.pluralizable:
            one, many = map(disguised, message.id)
            # The third form is told from the second by its ending.
            catalogue.add(message.id, (one, many, many + "ъ"))
        else:
            catalogue.add(message.id, disguised(message.id), context=message.context)
    compile_catalogue(catalogue, LANGUAGE, folder)


def english(texts, names=()):
    """The texts that hold a Latin word, other than a figure's name or one of the players' `names`, or its start."""
    words = [word for name in names for word in re.findall("[A-Za-z]+", name)]
    allowed = {*words, *(word[:length] for word in words for length in range(3, len(word)))}
    allowed |= {name[: length + 1] for name in _FIGURES for length in range(len(name))}
    return sorted({text for text in texts if set(re.findall("[A-Za-z]+", _NO_LANGUAGE.sub("", text))) - allowed})
