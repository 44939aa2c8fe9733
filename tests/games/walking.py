"""Random games of any kind."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from random import Random

from companion.referee.header import Header
from companion.referee.match import Match
from companion.referee.refusals import Illegal
from companion.referee.routes import reachable

AWKWARD_NAMES = ("Maximiliane", "Zoë", "Maximilian", "Wilhelmina-Mmm Wawrzynow", "Tiny", "Trish", "Émile", "Jo")


def seeds(strategies):
    """Hypothesis chooses the seed, and names it when a test fails."""
    return strategies.integers(0, 2**32).map(SeededRandom)


class SeededRandom(Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.first_seed = seed

    def __repr__(self):
        return f"SeededRandom({self.first_seed})"


def random_header(game, random):
    players = tuple(random.sample(AWKWARD_NAMES, random.choice(game.setup.seats)))
    draft = ()
    while not isinstance(settled := game.setup.ask(players, draft), Mapping):
        draft = random.choice(settled.answers).draft
    settings = dict(settled)
    for option in game.setup.options:
        if option.recorded and (option.required or random.random() < 0.4):
            settings[option.key] = str(random.choice(option.values))
    if game.tracks and random.random() < 0.5:
        settings |= game.tracks.practice.settings()
    return Header(game.name, players, settings)


def random_view(match, random):
    """The match as a dialog sees it, with any preferences, and with or without a reader."""
    prefs = {each.key: str(random.choice(each.values)) for each in match.game.setup.options if not each.recorded}
    return replace(match.view(), prefs=prefs, by_reader=bool(match.cursor) and random.random() < 0.3)


def random_correction(game, state, random):
    rules = [option for option in game.setup.options if option.recorded]
    if rules and random.random() < 0.1:
        option = random.choice(rules)
        return f"fix rule {option.key} {random.choice(option.values)}"
    fixes = game.dialog.fixes(state)
    # A topic first, so that the rarer ones get their turn. Declared winners would end most games too soon.
    topics = sorted({fix.topic for fix in fixes if not fix.prefix.startswith("fix winner") or random.random() < 0.2})
    topic = random.choice(topics)
    fix = random.choice([fix for fix in fixes if fix.topic == topic])
    return fix.entry(str(random.choice(fix.values)))


def walk(game, random, actions):
    """Yields one match at its start, and after each random legal entry, late answer or correction."""
    match = Match(game, random_header(game, random))
    yield match
    while len(match.actions) < actions and not match.state.winners:
        luck = random.random()
        if luck > 0.22:
            match.play([random.choice(game.legal(match.state))])
            yield match
            continue
        if luck < 0.12:
            entries, take_back = [random_correction(game, match.state, random)], 0
        else:
            _, answer = random.choice(list(islice(reachable(game, match.view()), 150)))
            entries, take_back = answer.entries, answer.take_back
        before = (match.state, list(match.entries))
        try:
            match.play(entries, take_back)
        except Illegal as refusal:
            assert game.explain(refusal).text
            assert (match.state, match.entries) == before
        else:
            yield match


def sampled(moments, random):
    """The moments of a game in progress. Where there are hundreds of legal entries, only a few of them."""
    for match in moments:
        if not match.state.winners and random.random() * len(match.game.legal(match.state)) < 60:
            yield match


def pages(game, view):
    """Every page of the dialog, by its draft."""
    found, waiting = {}, [()]
    while waiting:
        if (draft := waiting.pop()) not in found:
            found[draft] = game.dialog.ask(replace(view, draft=draft))
            waiting += [answer.draft for answer in found[draft].answers if not answer.entries]
    return found


def near_misses(random, legal):
    """Legal entries with a word dropped, added or changed."""
    for entry in random.sample(legal, min(len(legal), 5)):
        words = entry.split()
        odd = random.choice(["0", "1", "7", "99", "-1", "٣", "x", "none", *random.choice(legal).split()])
        yield from (" ".join(words[:-1]), f"{entry} {odd}", " ".join([*words[:-1], odd]), f"fix {entry} {odd} {odd}")
