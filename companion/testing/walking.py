"""Random games of any kind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from companion.kit.game import AnyGame
from companion.referee.match import AnyMatch, Match
from companion.referee.presses import beginnings, is_on_the_way, reachable
from companion.vocabulary.dialog import Draft, Question, View
from companion.vocabulary.header import Header
from companion.vocabulary.names import JOIN
from companion.vocabulary.refusals import BadHeader, Illegal

AWKWARD_NAMES = (
    *("Maximiliane", "Zoë", "Maximilian", "Wilhelmina-Mmm Wawrzynow", "Tiny"),
    *("Trish", "Émile", "Jo", "Jojo", "Åsa"),
)
_TRIES_AT_A_HEADER = 50


def random_header(game: AnyGame, random: Random) -> Header:
    """Make a header that the game accepts. It may rule out some options together, or for so many players."""
    for _ in range(_TRIES_AT_A_HEADER):
        header = _any_header(game, random)
        try:
            game.start(header)
        except BadHeader as error:
            refusal = error
        else:
            return header
    raise refusal


def _any_header(game: AnyGame, random: Random) -> Header:
    players = tuple(random.sample(AWKWARD_NAMES, random.choice(game.setup.seats)))
    draft: Draft = ()
    while not isinstance(settled := game.setup.ask(players, draft), Mapping):
        draft = random.choice(settled.answers).draft
    settings = dict(settled)
    for option in game.setup.options:
        if option.recorded and (option.required or random.random() < 0.4):
            settings[option.key] = _one_of(option.values, random)
    if game.tracks and random.random() < 0.5:
        settings |= game.tracks.practice.settings()
    return Header(game.name, players, settings)


def _one_of(values: Sequence[object], random: Random) -> str:
    return str(random.choice(values))


def random_view(match: AnyMatch, random: Random) -> View[Any]:
    """Return the match as a dialog sees it, with any preferences, and with or without a reader."""
    prefs = {each.key: _one_of(each.values, random) for each in match.game.setup.options if not each.recorded}
    return replace(match.view(), prefs=prefs, by_reader=bool(match.cursor) and random.random() < 0.3)


def random_correction(game: AnyGame, state: Any, random: Random) -> str | None:
    """Pick an entry from the referee's menu, or None if the game has little or nothing to correct."""
    rules = [option for option in game.setup.options if option.recorded]
    if rules and random.random() < 0.1:
        option = random.choice(rules)
        return f"fix rule {option.key} {_one_of(option.values, random)}"
    fixes = [fix for fix in game.fixes(state) if fix.values]
    # A topic first, so that the rarer ones get their turn. Declared winners would end most games too soon.
    topics = sorted({fix.topic for fix in fixes if not fix.prefix.startswith("fix winner") or random.random() < 0.2})
    if not topics:
        return None
    topic = random.choice(topics)
    fix = random.choice([fix for fix in fixes if fix.topic == topic])
    return fix.entry(_one_of(fix.values, random))


def walk(game: AnyGame, random: Random, actions: int) -> Iterator[AnyMatch]:
    """Yield one match at its start, and after each random legal entry, late answer or correction."""
    match = Match(game, random_header(game, random))
    yield match
    while len(match.actions) < actions and not match.is_over:
        luck = random.random()
        if luck > 0.22:
            match.play([random.choice(game.legal(match.state))])
            yield match
            continue
        entries: Sequence[str]
        if luck < 0.02 and match.has_room:
            entries, take_back = [f"{JOIN}Late {len(match.actions)}"], 0
        elif luck < 0.12 and (correction := random_correction(game, match.state, random)):
            entries, take_back = [correction], 0
        else:
            _, answer = random.choice(
                list(islice(reachable(game, match.view(), towards=some_legal(match, random)), 150))
            )
            entries, take_back = answer.entries, answer.take_back
        before = (match.state, list(match.entries))
        try:
            match.play(entries, take_back)
        except Illegal as refusal:
            assert game.explain(refusal).text
            assert (match.state, match.entries) == before
        else:
            yield match


def some_legal(match: AnyMatch, random: Random) -> list[str]:
    """List the legal entries. Of those that come in too many forms to list, and so to type, it takes only a few."""
    by_verb: dict[str, list[str]] = {}
    for entry in match.game.legal(match.state):
        by_verb.setdefault(entry.split()[0], []).append(entry)
    for verb in filter(by_verb.get, match.game.abridged):
        by_verb[verb] = random.sample(by_verb[verb], min(len(by_verb[verb]), 4))
    return [entry for entries in by_verb.values() for entry in entries]


def sampled(moments: Iterable[AnyMatch], random: Random) -> Iterator[AnyMatch]:
    """Yield the moments of a game in progress, but only a few of those with hundreds of legal entries."""
    for match in moments:
        if not match.is_over and random.random() * len(match.game.legal(match.state)) < 60:
            yield match


def pages(game: AnyGame, view: View[Any]) -> dict[Draft, Question]:
    """Return every page of the dialog, by its draft. Of the numbers that can be typed, only a few are."""
    typed = beginnings(["0 10 25 888888"])
    found: dict[Draft, Question] = {}
    waiting: list[Draft] = [()]
    while waiting:
        if (draft := waiting.pop()) not in found:
            found[draft] = game.ask(replace(view, draft=draft))
            waiting += [each.draft for each in found[draft].answers if not each.entries and is_on_the_way(each, typed)]
    return found


def near_misses(random: Random, legal: Sequence[str]) -> Iterator[str]:
    """Yield legal entries with a word dropped, added or changed."""
    for entry in random.sample(legal, min(len(legal), 5)):
        words = entry.split()
        odd = random.choice(["0", "1", "7", "99", "-1", "٣", "x", "none", *random.choice(legal).split()])
        yield from (" ".join(words[:-1]), f"{entry} {odd}", " ".join([*words[:-1], odd]), f"fix {entry} {odd} {odd}")
