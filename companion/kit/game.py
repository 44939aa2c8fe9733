"""A rulebook as the `Game` that the rest of the box knows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar

from companion.kit import dialog, dice, menu, story
from companion.kit.moves import Entry
from companion.kit.parser import parse, parse_fix
from companion.kit.rulebook import Rulebook, copied
from companion.kit.rulings import Rulings
from companion.kit.story import Removable
from companion.messages import _
from companion.referee.corrections import SITS_OUT
from companion.referee.dialog import Draft, Question, ScoreSheet, Timer, Topic, View
from companion.referee.game import Dialog, Game, Rules, Setup, Wish
from companion.referee.header import Header
from companion.referee.refusals import BadHeader, Illegal, Malformed
from companion.referee.seats import CommonRule
from companion.referee.scoreboard import Effect, Score
from companion.messages.words import who

R = TypeVar("R", bound=Rulebook)
SimulatedMove = Wish
ANIMALS = (_("Cat"), _("Dog"), _("Owl"), _("Fox"), _("Bee"), _("Elk"), _("Hen"), _("Yak"), _("Ant"), _("Bat"))
"""Names for players who have given none."""
DEMO_PLAYERS = ("Mia", "Leo", "Zoë", "Papa", "Ana", "Sam", "Oma", "Tom", "Eva", "Max")


class _KitGame(Game[R]):
    def apply(self, state: R, entry: str) -> R:
        after, most = super().apply(state, entry), self.setup.seats[-1]
        after.require(len(after.seats) <= most, CommonRule.NO_SEAT_LEFT, most=most)
        return after

    def automatic(self, state: R) -> str | None:
        if not state.is_over and (closing := state.closing()):
            return closing
        # A second legal entry is as good as a thousand.
        legal = list(islice(state.legal_entries(), 2))
        return legal[0] if len(legal) == 1 else None


class SimulatedPlayers(Generic[R]):
    """They choose among the legal moves, and then among that move's entries. Override `choose` for cleverer ones."""

    def __init__(self, header: Header, random: Random) -> None:
        self.random = random

    def __call__(self, view: View[R]) -> SimulatedMove:
        chosen = self.choose(view)
        return SimulatedMove((chosen,), faces=dice.faces_of(view.state, chosen)) if isinstance(chosen, str) else chosen

    def choose(self, view: View[R]) -> Entry | SimulatedMove:
        game = view.state
        return self.random.choice(game.options(self.random.choice(list(filter(game.options, game.plays)))))


def plain_score(game: Rulebook, seat: int) -> Score:
    return Score(seat, str(game.score_of(seat)))


def make_game(
    rulebook: type[R],
    *,
    name: str,
    title: str,
    icon: str,
    setup: Setup,
    rulings: type[Rulings] = Rulings,
    help: Mapping[Any, str] | None = None,
    short_title: str = "",
    effects: Mapping[str, Effect] | None = None,
    score: Callable[[R, int], Score] = plain_score,
    standing: Callable[[R], Iterable[str | Removable]] = story.standing_of_fields,
    in_play: Callable[[R], Sequence[str]] | None = None,
    ask: Callable[[View[R]], Question] = dialog.ask,
    dice_due: Callable[[View[R]], int] = dice.dice_due,
    read_dice: Callable[[View[R], tuple[str, ...]], tuple[str, ...]] = dice.read_dice,
    read_total: Callable[[View[R], int], tuple[str, ...]] = lambda view, total: (),
    show_dice: Callable[[View[R], tuple[str, ...]], Draft] = lambda view, faces: (),
    timer: Callable[[R], Timer | None] = lambda game: None,
    score_sheet: Callable[[R], ScoreSheet | None] = lambda game: None,
    players: type[SimulatedPlayers[R]] = SimulatedPlayers,
    demo: Header | None = None,
) -> Game[R]:
    """`help` holds its pages by their titles, and `effects` the marks for the words of `effects_on`.

    From `score` on, each replaces what the kit would do.
    """
    moves = {move.verb: move for move in rulebook.plays}
    fixes = {move.verb: move for move in rulebook.moves.values() if move.is_fix}
    setup = replace(setup, options=(*(each.option for each in rulebook.fields.values() if each.option), *setup.options))

    def start(header: Header) -> R:
        game = rulebook(header)
        try:
            game.check()
        except Illegal as refusal:
            reason = rulings.by_id[refusal.rule].refusing(refusal.facts)
            raise BadHeader(str(refusal.facts.get("header", "game")), reason) from refusal
        return game

    def admit(game: R, entry: str) -> str:
        try:
            given = parse_fix(game, fixes, moves, entry.split()[1:])
        except (Illegal, Malformed):
            # Applying it says what is wrong.
            return entry
        return entry if (admitted := game.admit(given)) is given else admitted

    def marks(game: R, seat: int) -> list[Effect]:
        return [effects[word] for word in game.effects_on(seat)] if effects else []

    def whole_score(game: R, seat: int) -> Score:
        own, away = score(game, seat), [SITS_OUT] if seat in game.sitting_out else []
        return own._replace(effects=(*away, *marks(game, seat), *own.effects))

    def things(game: R) -> list[Removable]:
        own = (each if isinstance(each, Removable) else Removable(each, "") for each in standing(game))
        in_play = (story.effect_in_play(seat, effect) for seat in game.seats for effect in marks(game, seat))
        return [*own, *in_play, *map(story.sits_out, sorted(game.sitting_out)), *map(story.came_late, game.latecomers)]

    def nobodys(game: R) -> list[str]:
        return [each.text for each in things(game) if not any(who(seat) in each.text for seat in game.seats)]

    def to_remove(now: R, earlier: R) -> list[str]:
        staying = {"", *(each.removal for each in things(earlier))}
        return [each.removal for each in things(now) if each.removal not in staying]

    faces = (word for move in rulebook.plays for each in move.parameters for word in each.argument.faces)
    demo_seats = min(setup.seats, key=lambda seats: abs(seats - 3))
    return _KitGame(
        name=name,
        title=title,
        short_title=short_title or title,
        icon=icon,
        setup=setup,
        rules=Rules(
            start=start,
            play=lambda game, words: game.after(parse(game, moves, words)),
            fix=lambda game, words: game.after(parse_fix(game, fixes, moves, words)),
            legal=lambda game: list(game.legal_entries()),
            describe=_describe,
            closing=rulebook.closing,
            nobody_won=lambda game: game.nobody_won,
            is_draw=lambda game: game.is_draw,
            amending=tuple(verb for verb, move in fixes.items() if move.amends),
            outdated=tuple(rulebook.moves[method].verb for method in rulebook.outdated),
            admit=admit,
            abridged=tuple(move.verb for move in rulebook.plays if move.abridged),
            latecomers=(lambda game: game.latecomers) if "fix_join" in rulebook.moves else None,
        ),
        dialog=Dialog(
            ask=ask,
            scores=lambda game: tuple(whole_score(game, seat) for seat in game.seats),
            narrate=story.narrate,
            standing=lambda game: [each.text for each in things(game)],
            to_remove=to_remove,
            begins_turn=lambda step: step.after.turn_began or step.after.turn != step.before.turn,
            in_play=in_play or nobodys,
            fixes=menu.fixes,
            rulings=rulings.by_id,
            help=tuple(Topic(*page) for page in (help or {}).items()),
            dice_due=dice_due,
            read_dice=read_dice,
            read_total=read_total,
            show_dice=show_dice,
            name_face=dice.name_face,
            objection=lambda step: step.after.objection,
            timer=timer,
            score_sheet=score_sheet,
        ),
        family=players,
        demo=demo or Header(name, DEMO_PLAYERS[:demo_seats], setup.lines({})),
        tracks=getattr(rulebook, "tracks", None),
        faces=tuple(dict.fromkeys(word for word in faces if not word.isdigit())),
    )


def _as_json(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else copied(value)


def _describe(game: Rulebook) -> dict[str, Any]:
    shown = [(each, getattr(game, name)) for name, each in game.fields.items() if each.in_json]

    def player(seat: int) -> dict[str, Any]:
        facts = {"score": game.score_of(seat), "effects": sorted(game.effects_on(seat))}
        facts |= {"out": seat in game.out} if "fix_out" in game.moves else {}
        facts |= {each.word: _as_json(value[seat]) for each, value in shown if each.is_per_seat}
        return facts | game.json_of(seat)

    facts = {each.word: _as_json(value) for each, value in shown if not each.is_per_seat}
    return facts | game.json() | {"players": [player(seat) for seat in game.seats]}
