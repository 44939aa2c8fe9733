"""What a restore has added and left out, in numbers and in words."""

from dataclasses import dataclass, field

from companion.messages import _, listed, plural


@dataclass
class Restored:
    """What a restore has added and left out."""

    games: int = 0
    """How many were added. So are `people`, `tracks`, `sheets` and the other `values`, such as preferences."""
    people: int = 0
    tracks: int = 0
    sheets: int = 0
    values: int = 0
    extended: int = 0
    """How many games were here already, and have gained moves."""
    notes: list[str] = field(default_factory=list)
    """A sentence for each thing that is here under another name, or in another way."""
    erased: list[str] = field(default_factory=list)
    """The name of each thing that was left out because it was erased, removed or replaced here."""

    def in_words(self) -> list[str]:
        """Return the summary, and then the notes. Whoever shows them goes on to name what was `erased`."""
        counts = (
            (self.games, plural("{count} game", "{count} games")),
            (self.people, plural("{count} person", "{count} people")),
            (self.tracks, plural("{count} track", "{count} tracks")),
            (self.sheets, plural("{count} sheet", "{count} sheets")),
        )
        added: list[str] = [words.format(count=count) for count, words in counts if count]
        if self.values:
            added.append(_("the preferences that were missing"))
        said: list[str] = [_("Added {things}.").format(things=listed(added))] if added else []
        if self.extended:
            extended = plural("{count} game has more moves now.", "{count} games have more moves now.")
            said.append(extended.format(count=self.extended))
        if not said and (self.notes or self.erased):
            said.append(_("Nothing was added."))
        said = said or [_("The box has every game, person, track and sheet in this backup already.")]
        return list(map(str, [*said, *self.notes]))
