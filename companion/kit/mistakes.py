"""Finds the mistakes in a game's source that would otherwise show only in the middle of play.

Only what is certainly wrong is reported: a name whose value is not known until a move runs is taken on trust.
The box's own games are checked by their tests, so that starting one costs nothing.
"""

import ast
import inspect
import traceback
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from companion.kit.game import AnyGame
from companion.kit.rules.draws import MayDraw
from companion.kit.rules.events import Event
from companion.kit.rules.moves import FIX, Move
from companion.kit.rules.rulebook import Rulebook
from companion.kit.rules.rulings import Rulings
from companion.kit.tracks import TrackRulebook
from companion.messages import Form, forms
from companion.vocabulary.corrections import COMMON_RULINGS
from companion.vocabulary.dialog import View
from companion.vocabulary.pad import Side
from companion.vocabulary.refusals import BadHeader

Mistakes = Iterator[tuple[int, str]]
"""Each with the number of its line."""

_UNKNOWN = object()
_KITS_OWN = (Rulebook, MayDraw, TrackRulebook)
# Which positional argument of these calls is a side of the pad.
_SIDE_AT = {"Answer": 1, "answer": 1, "page_link": 3}
_JSON_OF_THE_GAME, _JSON_OF_A_SEAT = ("game", "over", "draw", "players", "legal"), ("name", "effects")


def find_mistakes(game: AnyGame) -> list[str]:
    """Return each mistake as "file:line: what is wrong", in English for the game's maker."""
    modules = _modules_of(game)
    found = [
        f"{_place(module.__file__ or '', line)}: {fault}"
        for module in modules
        for line, fault in sorted(set(_Source(game, module).mistakes()))
    ]
    return found or list(_mistakes_at_the_start(game, {module.__file__ for module in modules}))


def _place(file: str, line: int | None) -> str:
    return f"{'/'.join(Path(file).parts[-2:])}:{line}"


def _modules_of(game: AnyGame) -> list[ModuleType]:
    """List the modules that hold a game's rulebook and functions, and those that they use from their own packages."""
    ask = game.ask.args[0] if isinstance(game.ask, partial) else game.ask
    parts = [*game.rulebook.__mro__[:-1], ask, *filter(callable, vars(game).values())]
    own = (inspect.getmodule(part) for part in parts if not isinstance(part, partial))
    modules = list(dict.fromkeys(each for each in own if each and not each.__name__.startswith(f"{__package__}.")))
    for module in modules:
        for value in list(vars(module).values()):
            used = inspect.getmodule(value) if inspect.ismodule(value) or inspect.isfunction(value) else None
            if used and used not in modules and module.__package__ and used.__package__ == module.__package__:
                modules.append(used)
    return modules


def _mistakes_at_the_start(game: AnyGame, files: Collection[str | None]) -> Iterator[str]:
    """Show the demo's first moment, and name the game's own line if that fails."""
    try:
        state = game.start(game.demo)
        game.describe(game.demo, state)
        game.scores(state)
        game.how_things_stand(state)
        game.fixes(state)
        if not state.is_over and not game.automatic(state):
            for answer in game.ask(View(state)).answers:
                if answer.side is not None and not isinstance(answer.side, Side):
                    yield f"its first question: {_not_a_side(answer.side)}"
    except BadHeader:
        # A game whose set-up asks for header lines need not have a demo.
        return
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((each for each in reversed(frames) if each.filename in files), frames[-1])
        yield f"{_place(frame.filename, frame.lineno)}: {type(error).__name__}: {error}"


class _Source:
    """One module of a game, with its syntax tree."""

    def __init__(self, game: AnyGame, module: ModuleType) -> None:
        self.game, self.rulebook, self.globals = game, game.rulebook, vars(module)
        self.statements: list[ast.stmt] = []
        # A package may be installed without its source.
        with suppress(OSError, TypeError):
            self.statements = ast.parse(inspect.getsource(module)).body
        self.locals: set[str] = set()

    def mistakes(self) -> Mistakes:
        for statement in self.statements:
            defined = self.globals.get(statement.name) if isinstance(statement, ast.ClassDef) else None
            if isinstance(statement, ast.ClassDef) and defined in self.rulebook.__mro__:
                yield from self._in_rulebook(statement)
            # One module may hold the rulebooks of several games.
            elif not (isinstance(defined, type) and issubclass(defined, Rulebook)):
                yield from self._in_code(statement, is_rulebook=False)

    # What a rulebook declares

    def _in_rulebook(self, definition: ast.ClassDef) -> Mistakes:
        seen: set[str] = set()
        for member in definition.body:
            yield from self._in_code(member, is_rulebook=True)
            for name in _names_declared_by(member):
                if name in seen and (name in self.rulebook.fields or name in self.rulebook.moves):
                    yield member.lineno, f"`{name}` is declared twice: a field and a move need different names"
                seen.add(name)
                yield from ((member.lineno, fault) for fault in self._in_name(name))
                if isinstance(member, ast.FunctionDef) and (move := self.rulebook.moves.get(name)):
                    line = min([member.lineno, *(each.lineno for each in member.decorator_list)])
                    yield from ((line, fault) for fault in self._in_move(move))

    def _in_name(self, name: str) -> Iterator[str]:
        kit = [each for each in _KITS_OWN if issubclass(self.rulebook, each)]
        field, is_move = self.rulebook.fields.get(name), name in self.rulebook.moves
        # A game may override the kit's moves and corrections, and may keep its mover in a field.
        is_taken = any(hasattr(each, name) for each in kit) and not any(name in each.moves for each in kit)
        if is_taken and (is_move or (field and name != "mover")):
            yield f"every rulebook uses the name `{name}`: choose another"
        elif field and field.in_json and field.word in (_JSON_OF_A_SEAT if field.is_per_seat else _JSON_OF_THE_GAME):
            yield f'the JSON of every game has the key "{field.word}": give `{name}` another word='

    def _in_move(self, move: Move) -> Iterator[str]:
        arguments = [each.name for each in move.parameters]
        yield from _unknown_facts(move.says, ["seat", *arguments])
        yield from self._unknown_ruling(move.rule)
        for row in move.rows:
            yield from _unknown_facts(row.label, ["seat", "topic", *arguments[:-1]])
            if isinstance(row.now, str) and not hasattr(self.rulebook, row.now):
                yield f'now="{row.now}" is no field of the rulebook'
        if move.by and move.by not in arguments and not hasattr(self.rulebook, move.by):
            yield f'by="{move.by}" is neither an argument of the move nor a field'
        if not move.is_fix and (move.verb != move.verb.lower() or move.verb.split()[:1] == [FIX]):
            yield f'no record could hold the move "{move.verb}": give it a verb= in lower case, and not "{FIX}"'
        if not move.is_fix and any(each.verb == move.verb for each in self.rulebook.plays if each is not move):
            yield f'two moves have the verb "{move.verb}"'

    # What its code does

    def _in_code(self, statement: ast.stmt, *, is_rulebook: bool) -> Mistakes:
        nodes = list(ast.walk(statement))
        self.locals = {node.arg for node in nodes if isinstance(node, ast.arg)}
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            self.locals |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        for node in nodes:
            if isinstance(node, ast.Call):
                yield from ((node.lineno, fault) for fault in self._in_call(node, is_rulebook=is_rulebook))
            elif isinstance(node, ast.Attribute):
                yield from ((node.lineno, fault) for fault in self._in_attribute(node, is_rulebook=is_rulebook))

    def _in_attribute(self, node: ast.Attribute, *, is_rulebook: bool) -> Iterator[str]:
        owner = self._value_of(node.value)
        if isinstance(owner, type) and issubclass(owner, Rulings | Side) and not hasattr(owner, node.attr):
            yield f"{owner.__name__} has no {node.attr}"
        is_own = is_rulebook and _is_self(node.value) and not node.attr.startswith("_")
        if is_own and not hasattr(self.rulebook, node.attr):
            yield f"the rulebook has no `{node.attr}`: declare it with field() or per_seat()"

    def _in_call(self, call: ast.Call, *, is_rulebook: bool) -> Iterator[str]:
        name = call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")
        is_own = isinstance(call.func, ast.Attribute) and _is_self(call.func.value)
        if name in _SIDE_AT and not is_own:
            sides = self._values_of(call, _SIDE_AT[name], "side")
            yield from (_not_a_side(side) for side in sides if isinstance(side, str) and not isinstance(side, Side))
        if is_rulebook and is_own:
            yield from self._in_own_call(name, call)

    def _in_own_call(self, name: str, call: ast.Call) -> Iterator[str]:
        """Check a call of one of the methods that rules are written with, such as `self.tell`."""
        facts = [each.arg for each in call.keywords if each.arg]
        # With `**facts` there is no telling which are given.
        are_all_known = len(facts) == len(call.keywords)
        if name in ("require", "tell", "tell_entry", "win", "end_with_no_winner"):
            position = {"require": 1, "end_with_no_winner": 0}.get(name)
            for rule in self._values_of(call, position, "rule"):
                faults = list(self._unknown_ruling(rule))
                yield from faults
                if name == "require" and rule and not faults and are_all_known and set(facts) - {"rule"}:
                    yield from _unknown_facts(self.game.ruling(rule).detail, facts)
        if name == "require" and len(call.args) == 1 and are_all_known and "rule" not in facts:
            yield "require needs a ruling after its condition"
        if name in ("tell", "tell_entry"):
            for event in self._values_of(call, 0, "event"):
                yield from self._in_event(event, facts if are_all_known else None)

    def _in_event(self, event: object, facts: list[str] | None) -> Iterator[str]:
        if not isinstance(event, Event):
            yield f"{event!r} is not an event: make it an Event, News or Instruction"
        elif facts is not None:
            # The panel counts an event that has a plural, if it is given no count.
            counted = ["count"] if event.message.has_plural else []
            yield from _unknown_facts(event.message, ["seat", *facts, *counted])
            if "rule" not in facts:
                yield from self._unknown_ruling(event.rule)

    def _unknown_ruling(self, rule: object) -> Iterator[str]:
        if rule and not (isinstance(rule, str) and (rule in self.game.rulings.by_id or rule in COMMON_RULINGS)):
            yield f"{rule!r} is not one of the rulings= that make_game was given"

    def _values_of(self, call: ast.Call, position: int | None, keyword: str) -> list[Any]:
        """Return the values that the source shows for one argument of a call: both, for `a if c else b`."""
        nodes = [each.value for each in call.keywords if each.arg == keyword]
        if position is not None and not any(isinstance(each, ast.Starred) for each in call.args[:position]):
            nodes += call.args[position : position + 1]
        for node in nodes:
            if isinstance(node, ast.IfExp):
                nodes += [node.body, node.orelse]
        return [value for value in map(self._value_of, nodes) if value is not _UNKNOWN]

    def _value_of(self, node: ast.expr) -> Any:
        """Return the value of a constant, a marked text or a global name such as `Rule.BUST`, or else _UNKNOWN."""
        match node:
            case ast.Constant(value) | ast.Call(ast.Name("_"), [ast.Constant(value)]):
                return value
            case ast.Name(name) if name not in self.locals:
                return self.globals.get(name, _UNKNOWN)
            case ast.Attribute(left, name) if isinstance(owner := self._value_of(left), type | ModuleType):
                return getattr(owner, name, _UNKNOWN)
        return _UNKNOWN


def _names_declared_by(member: ast.stmt) -> list[str]:
    match member:
        case ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name), value=ast.expr()):
            return [name]
        case ast.Assign(targets):
            return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return []


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _not_a_side(side: object) -> str:
    return f"{side!r} is not a side: write {', '.join(f'Side.{each.name}' for each in Side)} or None"


def _unknown_facts(text: str, facts: Collection[str]) -> Iterator[str]:
    """Fill a text in, in each of its forms and in the singular and the plural, and name a fact that is missing."""
    try:
        for count in (1, 2):
            filled = forms(text).format(**dict.fromkeys(facts, count))
            for form in Form:
                filled.render(form)
    except KeyError as error:
        yield f"{text!r} needs the fact {{{error.args[0]}}}, and is given {', '.join(dict.fromkeys(facts))}"
    except (AttributeError, TypeError, ValueError):
        # A number has stood in for each fact, and the text may take one for something else.
        return
