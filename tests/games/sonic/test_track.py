"""Sonic Super Team on a track."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.sonic.rulings import Rule
from companion.referee.match import Match
from companion.referee.presses import reachable, route_to
from companion.testing.walking import random_correction, random_header
from companion.vocabulary.refusals import Illegal
from tests.games.sonic.table import GAME, MIA, THREE, TRACKED, TWO, figure, sonic


def tracked(*entries):
    return sonic(*entries, header=TRACKED)


def test_only_the_true_landing_is_legal():
    game = tracked("card blue 2, run sonic")
    assert game.legal == ["land ring"]
    assert game.refusal("land plain") == Rule.TRUE_LANDING


def test_a_figure_that_passes_the_last_square_is_home_without_an_exact_count():
    assert tracked("fix on amy bonus 10, card red 1, run amy").legal == ["land plain"]
    assert figure(tracked("fix on amy bonus 10, card red 6, run amy, land finish"), "amy") == ("home", None)


def test_figures_may_share_a_square():
    game = tracked("card blue 1, run sonic, land plain, card blue 1, run tails, land plain")
    assert figure(game, "sonic") == figure(game, "tails") == ("plain", 1)


@pytest.mark.parametrize(("card", "sides"), [(3, "plain spikes"), (4, "plain ring"), (5, "ring spikes")])
def test_the_mover_picks_either_side_of_each_kind_of_double(card, sides):
    game = tracked(f"fix on rouge bonus 4, card yellow {card}, run rouge")
    assert (game.turn, game.legal) == (MIA, [f"land {side}" for side in sides.split()])


def test_a_figure_stands_on_its_side_of_a_double_until_it_moves():
    assert tracked("fix on amy bonus 4, card red 5, run amy, land spikes, card red 6, run amy").json["go"] == 1


def test_a_loop_sends_a_figure_back_to_the_nearest_ordinary_square():
    assert figure(tracked("card red 6, run amy, land loop, back"), "amy") == ("plain", 1)


@pytest.mark.parametrize(("squares", "ends"), [("ring bonus", 0), ("ring/plain ring/spikes", 1)])
def test_the_start_and_a_double_with_a_plain_side_are_ordinary(squares, ends):
    game = sonic("card red 3, run amy, land loop, back", header=f"{TWO}\ntrack: start {squares} loop plain")
    assert figure(game, "amy") == ("plain", ends)


def test_air_boost_leads_to_the_nearest_ordinary_square_ahead():
    assert figure(tracked("card special, card red 5, run amy, land loop, bonus air 1"), "amy") == ("plain", 7)


def test_a_super_jump_goes_to_the_next_ring_a_doubles_ring_side_included():
    assert figure(tracked("card special, jump 1 amy"), "amy") == ("ring", 2)
    assert figure(tracked("card red 4, run amy, land bonus, jump 1 amy"), "amy") == ("ring", 8)


def test_the_track_decides_whether_a_ring_lies_ahead():
    assert tracked("card special").refusal("jump 1 amy none") == Rule.JUMP
    assert tracked("fix on amy ring 9, card special").refusal("jump 1 amy") == Rule.JUMP_NONE


def test_a_track_may_be_as_short_as_its_start():
    assert sonic("card red 1, run amy", header=f"{THREE}\ntrack: start").legal == ["land finish"]


def test_the_practice_track_is_playable_and_has_every_kind_of_square():
    assert set(GAME.tracks.checked(GAME.tracks.practice).squares) == {
        "start",
        *[kind.word for kind in GAME.tracks.kinds],
    }


def test_pieces_and_standing_are_in_the_order_of_the_race():
    state = tracked("fix on rouge home, fix on amy ring 8, fix on tails plain 1").state
    assert [(piece.label, piece.square) for piece in GAME.tracks.pieces(state)[:2]] == [("Amy", 8), ("Tails", 1)]
    expected = ["Rouge: 🏁 home", "Amy: 2nd double, on ring", "Tails: 1 past start", "Sonic: start"]
    assert GAME.how_things_stand(state)[:4] == expected


def public(header, state):
    json = GAME.describe(header, state)
    return json["turn"], json["winners"], json["deal"], json["players"]


def random_match(squares, random):
    """Up to 60 legal entries, late answers and corrections."""
    header = random_header(GAME, random)
    match = Match(GAME, replace(header, settings={**header.settings, "track": f"start {' '.join(squares)} plain"}))
    for _ in range(random.randrange(60)):
        if match.state.winners:
            break
        luck = random.random()
        if luck < 0.1:
            _, answer = random.choice(list(reachable(GAME, match.view())))
            match.play(answer.entries, answer.take_back)
        elif luck < 0.3:
            with suppress(Illegal):
                match.play([random_correction(GAME, match.state, random)])
        else:
            match.play([random.choice(GAME.legal(match.state))])
    return match


random_tracks = given(
    st.lists(st.sampled_from([kind.word for kind in GAME.tracks.kinds]), max_size=30), st.integers(0, 10**6)
)


@settings(max_examples=15, derandomize=True, deadline=None)
@random_tracks
def test_a_game_replays_to_the_same_turn_scores_and_effects_without_its_track(squares, seed):
    match = random_match(squares, Random(seed))
    bare = replace(match.header, settings={k: v for k, v in match.header.settings.items() if k != "track"})
    on_track, off_track = GAME.start(match.header), GAME.start(bare)
    for entry in match.entries:
        on_track, off_track = GAME.apply(on_track, entry), GAME.apply(off_track, entry)
        assert public(match.header, on_track) == public(bare, off_track)
        assert set(GAME.legal(on_track)) <= set(GAME.legal(off_track))


@settings(max_examples=4, derandomize=True, deadline=None)
@random_tracks
def test_dropping_the_track_at_any_moment_leaves_a_game_that_can_be_finished(squares, seed):
    random = Random(seed)
    played = random_match(squares, random)
    # Any entry may be the last, so the track is also dropped where the box would have closed the move.
    match = Match.from_entries(GAME, played.header, played.entries[: random.randrange(len(played.entries) or 1)], "")
    match.play(["fix track off"])
    family = GAME.simulated_players(match.header, random)
    while not match.state.winners:
        _, answer = route_to(GAME, match.view(), family(match.view()))
        match.play(answer.entries, answer.take_back)
        assert len(match.entries) < 5_000
