"""A game's rules in words, each with its source. "Why?" and every refusal cite one."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from companion.vocabulary.dialog import Ruling, Source


class Doubtful(str):
    """The name of a rule that the table may overrule."""

    ruling: Ruling


class Clause:
    """One ruling in a `Rulings` class, where it reads as its name: `Rule.OLD_CARDS` is "old-cards"."""

    name: str

    def __init__(self, source: Source, text: str, detail: str = "", *, firm: bool | None = None) -> None:
        """Declare a ruling.

        `detail` goes before the text in a refusal, with the facts that `require` was given. What a rule forbids stays
        on offer with an objection, unless the rule is `firm`, as all but guesses are.
        """
        self.ruling = Ruling(text, source, detail)
        self.firm = source is not Source.GUESS if firm is None else firm

    def set_name(self, name: str) -> None:
        self.name = name
        if not self.firm:
            self.name = Doubtful(name)
            self.name.ruling = self.ruling

    def __get__(self, instance: object, owner: type) -> str:
        return self.name


class Rulings:
    """A game's rulings. Subclass it, with a line for each: `BUST = rulebook(_("A 1 loses the turn's points."))`."""

    by_id: ClassVar[Mapping[str, Ruling]] = {}

    def __init_subclass__(cls, separator: str = "-") -> None:
        own = {name: clause for name, clause in vars(cls).items() if isinstance(clause, Clause)}
        for name, clause in own.items():
            clause.set_name(name.lower().replace("_", separator))
        cls.by_id = {**cls.by_id, **{clause.name: clause.ruling for clause in own.values()}}


rulebook = partial(Clause, Source.RULEBOOK)
published = partial(Clause, Source.PUBLISHED)
guess = partial(Clause, Source.GUESS)
our_rule = partial(Clause, Source.BOX)
