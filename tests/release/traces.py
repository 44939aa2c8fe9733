"""Random games as a release plays them, and the check of today's code against one.

The release runs this module too, so it imports only what has the same name there.

A trace has a `header`, what was `seen` at the start, its `tries`, and the `actions` that its record imports as.
A try is an entry, whether play went on from it, and what was seen after it, or null if it was refused.
Entries are applied as stored ones are, so even the corrections that are now judged must keep their old meaning.
"""

import hashlib
import json
import sys
from random import Random

from companion.errors import CompanionError
from companion.games import find_game
from companion.referee.record import format_record, parse_record
from tests.release.checkout import COMMIT, insist_on_the_release
from tests.release.entries import FORMS, filled, mangled
from tests.release.matching import differences
from tests.release.sheets import as_released, is_added

MOST_ENTRIES = 300
LONGEST_LIST = 60
# When one of these is made today, it is judged or held to the limit of rounds.
CURED = ("fix points ", "fix box ", "fix round ")


def seen(game, header, state, is_of_the_first=False):
    """Return the JSON state, and what else decides the record or is shown of a track."""
    described = game.describe(header, state)
    # The first release has no such key, and after `fix round 99999` it takes long to copy.
    if is_of_the_first or described.get("round", 0) > 1000:
        for player in described["players"]:
            player.pop("rounds", None)
    legal = as_released(described) if is_of_the_first else [entry for entry in described["legal"] if entry != "draw"]
    digest = f"{len(legal)} entries, {hashlib.sha256(json.dumps(legal).encode()).hexdigest()[:12]}"
    described["legal"] = digest if len(legal) > LONGEST_LIST else legal
    facts = {"state": described, "automatic": game.automatic(state)}
    if game.tracks and (track := game.tracks.current(state)):
        pieces = sorted((piece.seat or 0, piece.square) for piece in game.tracks.pieces(state))
        facts |= {"track": track.settings(), "pieces": pieces}
    return json.loads(json.dumps(facts))


def attempt(game, state, entry):
    try:
        return game.apply(state, entry)
    except CompanionError:
        return None


def imported(header, entries):
    """How an import groups the entries into actions, which is where a late card takes an entry back."""
    match = parse_record(format_record(header, entries), find_game).match()
    return json.loads(json.dumps([[action.took_back, action.added] for action in match.actions]))


def play(seed, new_game):
    """Play a random game from the text of a header, and return its trace. Only the release can run this."""
    record, random = parse_record(new_game, find_game), Random(seed)
    game, header = record.game, record.header
    state = game.start(header)
    trace = {"release": COMMIT, "header": new_game, "seed": seed, "seen": seen(game, header, state), "tries": []}
    entries = []
    correcting = random.choice([0.02, 0.1, 0.3])
    while len(entries) < MOST_ENTRIES and not state.is_over:
        entry = _usual_entry(game, state, random)
        odd = [_odd_entry(game, header, state, entry, entries, random) for _ in range(2)]
        for tried in [*odd, entry]:
            after = attempt(game, state, tried)
            # Most games should neither end by decree, nor lose their track, long before their time.
            drastic = after is not None and (after.is_over or (tried == "fix track off" and seed % 2))
            goes_on = after is not None and (tried == entry or random.random() < correcting / (10 if drastic else 1))
            trace["tries"].append([tried, goes_on, None if after is None else seen(game, header, after)])
            if goes_on:
                state = after
                entries.append(tried)
                break
    if state.is_over:
        trace["tries"] += [[late, False, None] for late in (entry, "fix turn 1") if attempt(game, state, late) is None]
    return trace | {"actions": imported(header, entries)}


def check(trace):
    """The first difference between today's code and a trace, after a record that leads to it. None if they agree."""
    record = parse_record(trace["header"], find_game)
    game, header, entries = record.game, record.header, []
    state, is_of_the_first = game.start(header), "release" not in trace

    def report(faults, *last):
        return "\n".join([format_record(header, [*entries, *last]).rstrip(), *(f"# {each}" for each in faults)])

    if faults := list(differences(trace["seen"], seen(game, header, state, is_of_the_first))):
        return report(faults)
    for entry, goes_on, expected in trace["tries"]:
        try:
            after = attempt(game, state, entry)
            found = None if after is None else seen(game, header, after, is_of_the_first)
            if found and not entry.startswith(CURED) and game.admit(state, entry) != entry:
                return report(["The last entry is recorded as another"], entry)
        except Exception as error:
            return report([f"The last entry raises {error!r}"], entry)
        if is_of_the_first and found and expected is None and is_added(entry, found["state"]):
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


def _usual_entry(game, state, random):
    """A legal entry in place of the automatic one is a late card."""
    if (automatic := game.automatic(state)) and random.random() < 0.6:
        return automatic
    legal = game.legal(state)
    # A first word first, so that a few entries are not lost among hundreds.
    words = sorted({entry.split()[0] for entry in legal})
    word = random.choices(
        words, [0.02 if word in ("finish", "win", "lose", "last", "eliminate", "timeout") else 1 for word in words]
    )[0]
    return random.choice([entry for entry in legal if entry.split()[0] == word])


def _odd_entry(game, header, state, usual, earlier, random):
    """A correction from the menu, any form of entry, or an earlier entry. Some are mangled."""
    track = game.tracks.current(state) if game.tracks else None
    form = filled(random.choice(FORMS[game.name]), len(state.seats), len(track.squares) if track else 30, random)
    luck = random.random()
    # Any game's boxes can be corrected only in the few moments between the first of them and the end.
    if earlier and earlier[-1].startswith("box ") and random.random() < 0.7:
        _box, seat, _points, name = earlier[-1].split(maxsplit=3)
        return f"fix box {seat} {name} {random.choice([0, 5, 50, -10])}"
    if luck < 0.25:
        fixes = game.dialog.fixes(state)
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
    for seed, new_game in json.load(sys.stdin):
        print(json.dumps(play(seed, new_game)))
