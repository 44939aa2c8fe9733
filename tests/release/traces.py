"""Random games as the release plays them, and the check of today's code against one. Only offered names are used.

A trace has a `header`, what was `seen` at the start, its `tries`, and the `actions` that its record imports as.
A try is an entry, whether play went on from it, and what was seen after it, or null if it was refused.
"""

import hashlib
import json
import sys
from collections.abc import Mapping
from random import Random

from companion.games import find_game
from companion.referee.record import format_record, parse_record
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import BadHeader, Illegal, Malformed
from companion.vocabulary.track import Track
from tests.release.checkout import insist_on_the_release
from tests.release.entries import FORMS, filled, mangled
from tests.release.matching import differences
from tests.release.sheets import as_released, is_added

NAMES = ("Mia", "Leo", "Zoë", "Papa", "Ana", "Jo", "Émile", "Tiny")
MOST_ENTRIES = 300
LONGEST_LIST = 60


def seen(game, header, state):
    """The JSON state, and what else decides the record or is shown of a track."""
    described = game.describe(header, state)
    for player in described["players"]:
        # The release has no such key, and after `fix round 99999` it takes long to copy.
        player.pop("rounds", None)
    legal = described["legal"] = as_released(described)
    if len(legal) > LONGEST_LIST:
        described["legal"] = f"{len(legal)} entries, {hashlib.sha256(json.dumps(legal).encode()).hexdigest()[:12]}"
    facts = {"state": described, "automatic": game.automatic(state)}
    if game.tracks and (track := game.tracks.current(state)):
        pieces = sorted((piece.seat or 0, piece.square) for piece in game.tracks.pieces(state))
        facts |= {"track": track.settings(), "pieces": pieces}
    return json.loads(json.dumps(facts))


def attempt(game, state, entry):
    try:
        return game.apply(state, entry)
    except (Illegal, Malformed):
        return None


def imported(header, entries):
    """How an import groups the entries into actions, which is where a late card takes an entry back."""
    match = parse_record(format_record(header, entries), find_game).match()
    return json.loads(json.dumps([[action.took_back, action.added] for action in match.actions]))


def play(name, seed, most_entries=MOST_ENTRIES):
    game, random = find_game(name), Random(f"{name} {seed}")
    header = _header(game, random, with_track=seed % 2)
    state = game.start(header)
    trace = {"header": format_record(header, []), "seed": seed, "seen": seen(game, header, state), "tries": []}
    entries = []
    correcting = random.choice([0.02, 0.1, 0.3])
    while len(entries) < most_entries and not state.winners:
        entry = _usual_entry(game, state, random)
        odd = [_odd_entry(game, header, state, entry, entries, random) for _ in range(2)]
        for tried in [*odd, entry]:
            after = attempt(game, state, tried)
            # Most games should neither end by decree, nor lose their track, long before their time.
            drastic = after is not None and (after.winners or (tried == "fix track off" and seed % 2))
            goes_on = after is not None and (tried == entry or random.random() < correcting / (10 if drastic else 1))
            trace["tries"].append([tried, goes_on, None if after is None else seen(game, header, after)])
            if goes_on:
                state = after
                entries.append(tried)
                break
    if state.winners:
        trace["tries"] += [[late, False, None] for late in (entry, "fix turn 1") if attempt(game, state, late) is None]
    return trace | {"actions": imported(header, entries)}


def check(trace):
    """The first difference between today's code and a trace, after a record that leads to it. None if they agree."""
    record = parse_record(trace["header"], find_game)
    game, header, entries = record.game, record.header, []
    state = game.start(header)

    def report(faults, *last):
        return "\n".join([format_record(header, [*entries, *last]).rstrip(), *(f"# {each}" for each in faults)])

    if faults := list(differences(trace["seen"], seen(game, header, state))):
        return report(faults)
    for entry, goes_on, expected in trace["tries"]:
        try:
            after = attempt(game, state, entry)
            found = None if after is None else seen(game, header, after)
        except Exception as error:
            return report([f"The last entry raises {error!r}"], entry)
        if found and expected is None and is_added(entry, found["state"]):
            continue
        if (found is None) != (expected is None):
            return report([f"The release {'accepted' if expected else 'refused'} the last entry"], entry)
        if found != expected and (faults := list(differences(expected, found))):
            return report(faults, entry)
        if goes_on:
            state = after
            entries.append(entry)
    faults = list(differences(trace["actions"], imported(header, entries), "actions"))
    return report(faults) if faults else None


def _header(game, random, with_track):
    players = tuple(random.sample(NAMES, random.choice(game.setup.seats)))
    draft = ()
    while not isinstance(settled := game.setup.ask(players, draft), Mapping):
        draft = random.choice(settled.answers).draft
    settings = dict(settled)
    for option in game.setup.options:
        if option.recorded and (option.required or random.random() < 0.5):
            settings[option.key] = str(random.choice(option.values[: random.choice([5, 200])]))
    if game.setup.takes_effects and random.random() < 0.5:
        settings["effects"] = "wet feet, slow"
    if game.tracks and with_track:
        settings |= (game.tracks.practice if random.random() < 0.3 else _track(game.tracks, random)).settings()
    return Header(game.name, players, settings)


def _track(rules, random):
    words = [kind.word for kind in rules.kinds]
    while True:
        length = random.randint(rules.shortest, 40)
        squares = ("start", *(random.choice(["plain", random.choice(words)]) for _ in range(length)))
        ends = (sorted(random.sample(range(length + 1), 2)) for _ in range(random.randrange(4) * rules.has_bridges))
        try:
            return rules.checked(Track(squares, tuple(sorted(set(map(tuple, ends))))))
        except BadHeader:
            continue


def _usual_entry(game, state, random):
    """A legal entry in place of the automatic one is a late card."""
    if (automatic := game.automatic(state)) and random.random() < 0.6:
        return automatic
    legal = game.legal(state)
    # A first word first, so that a few entries are not lost among hundreds.
    words = sorted({entry.split()[0] for entry in legal})
    word = random.choices(words, [0.05 if word == "finish" else 1 for word in words])[0]
    return random.choice([entry for entry in legal if entry.split()[0] == word])


def _odd_entry(game, header, state, usual, earlier, random):
    """A correction from the menu, any form of entry, or an earlier entry. Some are mangled."""
    track = game.tracks.current(state) if game.tracks else None
    form = filled(random.choice(FORMS[game.name]), len(header.players), len(track.squares) if track else 30, random)
    luck = random.random()
    if luck < 0.25:
        fixes = game.fixes(state)
        topic = random.choice(sorted({fix.topic for fix in fixes}))
        fix = random.choice([fix for fix in fixes if fix.topic == topic])
        entry = fix.entry(str(random.choice(fix.values))) if fix.values else form
    elif luck < 0.4:
        return mangled(usual, form, random)
    else:
        entry = random.choice(earlier) if earlier and luck < 0.5 else form
    return mangled(entry, form, random) if random.random() < 0.25 else entry


if __name__ == "__main__":
    insist_on_the_release()
    name, first, count = sys.argv[1:]
    for seed in range(int(first), int(first) + int(count)):
        print(json.dumps(play(name, seed)))
