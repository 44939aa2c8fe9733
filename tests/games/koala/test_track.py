"""The rules with a track, which only narrow those without."""

from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.games.koala import GAME
from companion.games.koala.fixes import Koala
from companion.games.koala.rulings import Rule
from companion.games.koala.state import PRACTICE
from companion.games.koala.words import SPACES
from companion.testing.walking import random_correction
from companion.vocabulary.header import Header
from companion.vocabulary.refusals import Illegal
from companion.vocabulary.track import Track
from tests.games.koala.racing import LEO, MIA, NAMES, on_track, race, standing_at

BACKWARDS = "fix direction backwards"


def starting(game, prefix):
    return [entry for entry in game.legal if entry.startswith(prefix)]


def test_every_drive_begins_with_its_roll():
    assert {on_track().refusal(entry) for entry in ("land plain", "line", "ramp 1")} == {Rule.ROLL_FIRST}


def test_only_the_true_landing_is_legal():
    game = on_track("roll 3 1")
    assert (starting(game, "land"), game.refusal("land plain"), game.refusal("line")) == (
        ["land surprise"],
        Rule.ROUTE,
        Rule.ROUTE,
    )


def test_karts_may_share_a_space():
    game = on_track(*["roll 2 1", "land plain", "end"] * 2)
    assert game.player(MIA)["space"] == game.player(LEO)["space"] == 2


def test_the_karts_space_changes_when_the_drive_stops():
    crossing = (*standing_at(18), "roll 4 1", "line")
    assert on_track(*crossing).player(MIA)["space"] == 18
    assert on_track(*crossing, "land plain").player(MIA)["space"] == 2


def test_stopping_on_the_start_from_behind_is_a_lap():
    game = on_track(*standing_at(18), "roll 2 1")
    assert game.refusal("land plain") == Rule.ROUTE
    assert on_track(*standing_at(18), "roll 2 1", "line", "land plain").player(MIA)["score"] == 1


def test_backwards_the_lap_is_lost_on_leaving_the_start_not_on_reaching_it():
    assert "line" not in on_track(*standing_at(2), BACKWARDS, "roll 2 1").legal
    assert "line" in on_track(BACKWARDS, "roll 1 1").legal


def test_a_long_drive_crosses_the_line_twice():
    game = on_track("fix space plain 6", *standing_at(19), "roll 6 3", "fix steps 21", "line", "line", "land plain")
    assert (game.player(MIA)["score"], game.player(MIA)["space"]) == (2, 0)


def test_a_kart_that_wins_with_a_line_is_on_the_start():
    assert on_track(*standing_at(18), "roll 4 1", "line", rules="laps: 1").player(MIA)["space"] == 0


def test_the_route_ends_early_on_a_fence_or_thorns():
    for kind in ("fence", "thorns"):
        game = on_track(f"fix lay {kind} 2", "roll 6 3", f"hit {kind}")
        assert (game.player(MIA)["space"], game.json["traps"][kind]) == (2, 0)


def test_a_backwards_card_acts_only_on_a_kart_that_stops_there():
    assert "land plain" in on_track("fix lay backwards 1", "roll 2 1").legal
    assert "hit backwards" in on_track("fix lay backwards 2", "roll 2 1").legal


def test_a_trap_hides_the_symbol_beneath():
    assert on_track("fix lay fence 3", "roll 3 1", "hit fence").player(MIA)["cards"] == 2


def test_a_trap_ignores_a_kart_that_is_already_there():
    game = on_track(*standing_at(0, 1), "roll 2 1", "land plain", "leave thorns 1", "end", "roll 1 1", "land plain")
    assert (game.player(LEO)["effects"], game.json["traps"]["thorns"]) == ([], 1)


def test_a_trap_goes_on_a_space_driven_onto_in_any_drive_of_the_turn_the_start_included():
    game = on_track(*standing_at(18), "turbo", "roll 1 1", "land plain", "roll 2 1", "line", "land plain")
    assert starting(game, "leave fence") == ["leave fence 0", "leave fence 1", "leave fence 19"]
    assert game.refusal("leave fence 18") == Rule.LEAVE
    assert game.refusal("leave fence") == Rule.NAME_SPACE


def test_one_trap_to_a_space():
    assert on_track("roll 2 1", "land plain", "leave fence 1").refusal("leave thorns 1") == Rule.ONE_TRAP


def test_a_jumped_space_is_not_counted_or_driven_on_and_keeps_its_trap():
    game = on_track("fix lay fence 1", "roll 1 1", "ramp 1", "land plain")
    assert (game.player(MIA)["space"], game.json["traps"]["fence"]) == (2, 1)
    assert starting(game, "leave thorns") == ["leave thorns 2"]


def test_the_space_beyond_a_ramp_can_be_jumped_in_turn():
    assert on_track("roll 1 1", "ramp 1", "ramp 2", "land surprise").player(MIA)["space"] == 3


def test_ramps_are_declared_in_the_order_they_are_met_and_before_the_line():
    assert on_track("roll 3 1", "ramp 2").refusal("ramp 1") == Rule.RAMP_ROUTE
    assert on_track(*standing_at(19), "roll 3 1", "line").refusal("ramp 1") == Rule.ORDER


def test_no_ramp_reaches_past_a_fence():
    assert starting(on_track("fix lay fence 2", "roll 6 1"), "ramp") == ["ramp 1", "ramp 2"]


def test_jumping_the_start_still_crosses_the_line():
    assert on_track(*standing_at(19), "roll 1 1", "ramp 0", "line", "land plain").player(MIA)["space"] == 1


def test_only_a_ramp_opens_a_bridge_to_a_kart_with_a_step_still_to_take():
    assert on_track("roll 5 1", "land plain").player(MIA)["space"] == 5
    assert on_track("roll 5 1", "ramp 4-14", "land plain").player(MIA)["space"] == 14
    assert on_track("roll 4 1").refusal("ramp 4-14") == Rule.BRIDGE


def test_a_bridge_is_crossed_backwards_from_its_far_end():
    assert on_track(*standing_at(14), BACKWARDS, "roll 2 1", "ramp 14-4", "land surprise").player(MIA)["space"] == 3


def test_a_bridge_from_the_start_crosses_no_line_either_way():
    track = "track: start plain*14\nbridges: 0-9"
    assert race("roll 1 1", "ramp 0-9", "land plain", rules=track).player(MIA)["score"] == 0
    back = (*standing_at(9), BACKWARDS)
    assert race(*back, "roll 1 1", "ramp 9-0", "land plain", rules=track).player(MIA)["effects"] == ["backwards"]
    assert "line" in race(*back, "roll 2 1", "ramp 9-0", rules=track).legal


def test_neither_end_of_a_bridge_can_be_jumped():
    assert on_track("roll 6 1", "ramp 4").refusal("ramp 4-14") == Rule.BRIDGE
    assert on_track("roll 6 1", "ramp 4-14").refusal("ramp 14") == Rule.RAMP_ROUTE


def test_a_dart_reaches_seven_spaces_either_way_and_the_same_space():
    assert starting(on_track(*standing_at(0, 7, 13)), "dart") == ["dart 2", "dart 3"]
    assert starting(on_track(*standing_at(0, 0, 12)), "dart") == ["dart 2"]
    assert on_track(*standing_at(0, 8)).refusal("dart 2") == Rule.DART


def test_the_range_is_counted_along_the_main_road_whatever_the_laps():
    assert starting(on_track(*standing_at(4, 14, 5), "fix laps 3 2"), "dart") == ["dart 3"]


def test_hearts_move_to_a_kart_one_to_seven_away_either_way():
    game = on_track(*standing_at(2, 9, 15))
    assert starting(game, "hearts") == ["hearts 2", "hearts 3 -line"]
    assert game.refusal("hearts 3") == Rule.PULLED_OVER
    assert on_track().refusal("hearts 2") == Rule.HEARTS


def test_a_kart_that_wins_by_hearts_is_on_the_opponents_space():
    game = on_track(*standing_at(18, 2), "hearts 2 +line", rules="laps: 1")
    assert (game.winners, game.player(MIA)["space"]) == ([MIA], 2)


def test_a_rod_pulls_a_kart_that_is_ahead_in_the_races_direction_even_in_a_backwards_turn():
    game = on_track(*standing_at(18, 1, 17), BACKWARDS)
    assert (starting(game, "rod"), game.refusal("rod 3")) == (["rod 2 -line"], Rule.ROD)


def test_hearts_and_rod_set_off_no_symbol_and_no_trap():
    game = on_track(*standing_at(0, 3, 5), "fix lay thorns 3", "hearts 2", "rod 3")
    assert [(each["space"], each["effects"]) for each in game.json["players"]] == [(3, [])] * 3
    assert (game.player(MIA)["cards"], game.json["traps"]["thorns"]) == (0, 1)


def test_after_hearts_a_roll_is_driven_from_the_new_space():
    assert "land turbo" in on_track(*standing_at(0, 4), "roll 2 1", "hearts 2").legal


def test_everything_is_listed_by_landmarks_in_the_order_of_the_race():
    state = on_track(*standing_at(8, 1, 3), "fix laps 2 1", "fix lay fence 6").state
    assert [NAMES.fill(line) for line in GAME.how_things_stand(state)[:4]] == [
        "Leo: 1 past start",
        "Mia: 2 past the ⚡",
        "Ana: the ❓",
        "🚧 fence: the ⚡",
    ]
    assert [(piece.seat, piece.square) for piece in GAME.tracks.pieces(state)] == [(2, 1), (1, 8), (3, 3), (None, 6)]


def test_the_practice_track_has_every_kind_of_space_and_a_bridge():
    assert set(GAME.tracks.checked(PRACTICE).squares) == {"start", *SPACES}
    assert PRACTICE.bridges


def random_track(random):
    length = random.randint(15, 40)
    bridges = {tuple(sorted(random.sample(range(length), 2))) for _ in range(random.randint(0, 3))}
    return Track(("start", *random.choices(SPACES, (6, 2, 1, 1), k=length - 1)), tuple(sorted(bridges)))


def random_entry(state, random):
    """Corrections come in mid-drive too, and each kind of entry is as likely as any other."""
    if random.random() < 0.15:
        entry = random_correction(GAME, state, random)
        odd = random.choice([f"fix steps {random.randint(1, 20)}", f"fix traps fence {random.randint(0, 2)}"])
        return odd if entry.startswith(("fix winner", "fix track")) else entry
    legal = GAME.legal(state)
    verb = random.choice(sorted({entry.split()[0] for entry in legal}))
    return random.choice([entry for entry in legal if entry.split()[0] == verb])


ON_THE_BOARD = {"track", "spaces", "laid", "driven", "thrown", "steps", "ramps"}
OFF_THE_BOARD = [name for name in Koala.fields if name not in ON_THE_BOARD]


def finishes(state):
    for _ in range(500):
        if state.winners:
            return True
        legal = GAME.legal(state)
        wanted = ("end", "land plain") if state.backwards else ("end", "line")
        state = GAME.apply(state, next(entry for entry in wanted if entry in legal))
    return False


@settings(max_examples=10, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 2**32))
def test_a_race_is_the_same_without_its_track_which_can_be_dropped_at_any_moment(seed):
    random = Random(seed)
    players = tuple("ABCDEF"[: random.randint(2, 6)])
    state = GAME.start(Header(GAME.name, players, random_track(random).settings()))
    bare = GAME.start(Header(GAME.name, players))
    for _ in range(100):
        entry = random_entry(state, random)
        try:
            state = GAME.apply(state, entry)
        except Illegal:
            assert entry.startswith("fix")
            continue
        bare = GAME.apply(bare, entry)
        assert [getattr(state, name) for name in OFF_THE_BOARD] == [getattr(bare, name) for name in OFF_THE_BOARD]
        if state.winners:
            break
        assert finishes(GAME.apply(state, "fix track off"))
