"""Any game: skips, extra turns, the direction and timed effects. What an effect does is up to the game."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from companion.games.anygame import events
from companion.games.anygame.events import show_effect, show_turns
from companion.games.anygame.rules.state import State
from companion.games.anygame.rulings import Rule
from companion.kit import PlayingSeat, _, correction, field, move, per_seat
from companion.kit.arguments import Argument, meanings
from companion.vocabulary.refusals import one_of

MOST_EFFECTS = 3
TURNS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "on": None}
"""How long an effect may last. None is until it is removed."""

_EFFECT = Argument(
    read=lambda game, words: one_of(words, game.effect_names, _("an effect")),
    values=lambda game: game.effect_names,
    show=lambda game, name: show_effect(name),
    takes_rest=True,
)
_TURNS_LEFT = meanings({"off": 0, **TURNS}, _("a number of turns"), lambda game, turns: show_turns(turns))
EffectName = Annotated[str, _EFFECT]
Turns = Annotated[int | None, meanings(TURNS, _("a number of turns"))]


class Effects(State):
    skips = per_seat(False, _("Skips"), label=_("{seat} skips"), word="skip", in_json=False)
    reversed = field(False, _("Direction"), label=_("Play is reversed"))
    extra_turn = field(False, _("Extra turn"), word="again", each_turn=True, in_json=False, catch_up=False)
    timed_effects: dict[int, dict[str, int | None]] = per_seat({})
    """Each seat's effects, with the turns that are left of each."""

    @move(_("🔄 Other way round"), Rule.REVERSE, legal=lambda game: [()])
    def reverse(self) -> None:
        self.reversed = not self.reversed

    @move(_("{seat}: extra turn"), Rule.AGAIN, legal=lambda game: [] if game.extra_turn else [()])
    def again(self) -> None:
        self.require(not self.extra_turn, Rule.AGAIN)
        self.extra_turn = True

    @move(
        _("{seat} will skip"), Rule.SKIP, legal=lambda game: [(seat,) for seat in game.playing if not game.skips[seat]]
    )
    def skip(self, seat: PlayingSeat) -> None:
        self.require(not self.skips[seat], Rule.SKIP, seat=seat)
        self.skips[seat] = True

    def may_get(self, seat: int) -> list[str]:
        """List the effects that can be given to a player, or renewed."""
        held = self.timed_effects[seat]
        return list(self.effect_names if len(held) < MOST_EFFECTS else held)

    def _possible_effects(self) -> Iterator[tuple[int, int | None, str]]:
        return ((seat, turns, name) for seat in self.playing for name in self.may_get(seat) for turns in TURNS.values())

    @move(_("{seat}: {name}"), Rule.EFFECT, legal=_possible_effects)
    def effect(self, seat: PlayingSeat, turns: Turns, name: EffectName) -> None:
        self.require(name in self.may_get(seat), Rule.FEW_EFFECTS)
        # One that is renewed is listed last, like a new one.
        self.timed_effects[seat].pop(name, None)
        self.timed_effects[seat][name] = turns

    @move(
        _("{seat}: no more {name}"),
        Rule.NO_EFFECT,
        legal=lambda game: ((seat, name) for seat in game.playing for name in game.timed_effects[seat]),
    )
    def clear(self, seat: PlayingSeat, name: EffectName) -> None:
        self.require(name in self.timed_effects[seat], Rule.NO_EFFECT)
        del self.timed_effects[seat][name]

    def wear_off(self) -> None:
        held = self.timed_effects[self.turn]
        for name, turns in list(held.items()):
            if turns == 1:
                del held[name]
                self.tell(events.WEARS_OFF, name=name)
            elif turns:
                held[name] = turns - 1

    def clear_the_table(self) -> None:
        self.reversed, self.skips = False, dict.fromkeys(self.seats, False)
        self.timed_effects = {seat: {} for seat in self.seats}

    def goes_again(self, seat: int) -> bool:
        return self.extra_turn and seat == self.turn

    def effects_on(self, seat: int) -> list[str]:
        effects = list(self.timed_effects[seat])
        if self.skips[seat]:
            effects.append("skip")
        if self.goes_again(seat):
            effects.append("extra turn")
        return effects

    def json_of(self, seat: int) -> dict[str, Any]:
        return super().json_of(seat) | {"turns_left": dict(self.timed_effects[seat])}

    def _turns_to_offer(self, seat: int, name: str) -> Sequence[int | None]:
        return _TURNS_LEFT.values(self) if name in self.timed_effects[seat] else ()

    @correction(_("Effects"), _("{seat}: {name}"), "timed_effects", _turns_to_offer)
    def fix_effect(self, seat: PlayingSeat, name: EffectName, turns: Annotated[int | None, _TURNS_LEFT]) -> None:
        if turns == 0:
            self.clear(seat, name)
        else:
            self.effect(seat, turns, name)
