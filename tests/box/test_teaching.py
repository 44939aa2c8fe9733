import pytest

from companion.box.autoplay import Autoplay
from companion.games import find_game
from companion.session.tracks import Tracks
from companion.testing import rig
from companion.vocabulary.track import Track

pytestmark = pytest.mark.usefixtures("no_bugs")
KOALA, SONIC = find_game("koala-kart"), find_game("sonic-super-team")
RING = KOALA.tracks.parse(
    "start " + "plain*2 surprise plain turbo plain*3 backwards plain surprise plain*2 " * 3, "12-21"
)
ROAD = SONIC.tracks.parse(
    "start "
    + "plain*2 ring bonus plain spikes plain*3 loop plain ring/spikes plain " * 2
    + "plain*4 ring/plain plain*8"
)
PLAYERS = {
    KOALA.name: ["koala-kart", "Joyjoy", "Lisa", "thats-all"],
    SONIC.name: ["sonic-super-team", "Blue", "Red", "Black", "thats-all"],
}


def walk(box, game, track, squares):
    for square in squares:
        word = track.squares[square]
        if word not in box.ids:
            box.pick("more")
        box.pick(word)
        for low, high in track.bridges:
            if square == low:
                box.pick("more", "bridge-from")
            if square == high:
                box.pick("more", "bridge-to")
    return box


@pytest.mark.parametrize(("game", "track"), [(KOALA, RING), (SONIC, ROAD)])
def test_a_track_of_40_squares_is_taught_in_70_presses_and_played_on(box, game, track):
    assert len(track.squares) == 40
    box.pick(*PLAYERS[game.name], "track", "teach")
    read_back = walk(box, game, track, range(1, 40)).pick("more", "done").read_on()
    assert read_back.startswith(f"40 squares: start, 2 plain, {track.squares[3]}, ")
    box.pick("save", "start")
    assert box.presses <= 70
    assert game.tracks.read(box.match.header) == track
    Autoplay(box.daemon, seed=1).finish()
    assert box.match.state.winners
    assert box.panel_shows_the_screen()


def test_teaching_has_undo_and_can_be_left_and_continued(tmp_path):
    with rig(tmp_path) as box:
        walk(box.pick(*PLAYERS[KOALA.name], "track", "teach"), KOALA, RING, range(1, 16)).pick("turbo").press("b")
    with rig(tmp_path) as box:
        box.pick(*PLAYERS[KOALA.name], "track", "teach-on")
        walk(box, KOALA, RING, range(16, 40)).pick("more", "done").read_on()
        assert Tracks(box.pick("save").store, KOALA).all()[0][1:] == ("Track 1", RING)


def test_a_track_that_cannot_be_played_is_not_saved_and_the_walk_goes_on(box):
    box.pick(*PLAYERS[KOALA.name], "track", "teach", "plain", "more", "done")
    assert "too short" in box.read_on()
    assert box.pick("walk-on").screen.tag == "square 1"


def test_one_of_several_tracks_is_chosen_at_set_up_and_removing_it_changes_no_game(box):
    for name, track in (("Forest", RING), ("Beach", Track(RING.squares[:20]))):
        Tracks(box.store, KOALA).save(name, track)
    box.pick(*PLAYERS[KOALA.name], "track", "Forest", "start")
    box.session.next_game(KOALA).remove_track("Forest")
    assert KOALA.tracks.read(box.menu("saved-games", "Koala").match.header) == RING
    assert "track" not in box.menu("home", "koala-kart", "as-before", "start").match.header.settings


def test_a_corrected_track_can_be_saved_and_is_the_rematchs(box):
    Tracks(box.store, SONIC).save("Ours", ROAD)
    box.pick(*PLAYERS[SONIC.name], "track", "Ours", "start")
    assert "save-track" not in box.menu().ids
    box.pick("fix", "Track squares").press("a").pick("spikes").menu("save-track")
    corrected = Tracks(box.store, SONIC).all()[0]
    assert (corrected.name, corrected.track.squares[1]) == ("Ours", "spikes")
    assert SONIC.tracks.read(box.menu("winner", "Red", "play-again", "Blue").match.header) == corrected.track


def test_a_walk_that_was_mashed_away_can_be_brought_back(box):
    box.pick(*PLAYERS[SONIC.name], "track", "teach", *["plain", "ring"] * 5).press(["b"] * 11)
    assert box.pick("teach", "plain", "more", "bring-back-10").screen.tag == "square 10"


@pytest.mark.parametrize("kept", [{"name": "X"}, {"name": "X", "squares": ["start", "plaim"], "bridges": []}, 5])
def test_a_garbled_track_leaves_the_others_usable(box, kept):
    box.store.put(f"track {SONIC.name}", "x", kept)
    assert [track.name for track in Tracks(box.store, SONIC).all()] == ["Practice"]


def taught_with_a_false_bridge(box):
    track = Track(RING.squares)
    walk(box.pick(*PLAYERS[KOALA.name], "track", "teach"), KOALA, track, range(1, 16)).pick("more", "bridge-from")
    return walk(box, KOALA, track, range(16, 40)), track


def saved_track(box):
    box.pick("more", "done").read_on()
    return Tracks(box.pick("save").store, KOALA).all()[0].track


def test_a_bridge_that_was_begun_by_mistake_shows_at_once_and_is_removed_while_the_rest_stays(box):
    box, track = taught_with_a_false_bridge(box)
    assert "Bridge since 15" in box.text
    assert "square 15 has no end" in box.pick("more", "done").read_on()
    assert box.pick("change").screen.tag == "square 15"
    assert saved_track(box.pick("this-one", "no-bridge-from", "done")) == track


def test_bringing_a_walk_back_keeps_what_was_mended_meanwhile(box):
    box, track = taught_with_a_false_bridge(box)
    assert saved_track(box.press(["b"] * 25).pick("more", "bring-back-39")) == track


def test_any_square_can_be_changed_added_or_removed(box):
    walk(box.pick(*PLAYERS[KOALA.name], "track", "teach"), KOALA, RING, range(1, 40)).pick("more", "change")
    box.hold("left", 4.5).pick("step-on", "this-one", "turbo", "this-one", "add-square")
    box.pick(*["step-on"] * 3, "this-one", "remove-square", "done")
    assert saved_track(box) == Track(("start", "turbo", "plain", "plain", *RING.squares[4:]), RING.bridges)


def test_a_bridge_whose_start_was_removed_is_named(box):
    box.pick(
        *PLAYERS[KOALA.name], "track", "teach", "plain", "more", "bridge-from", "plain", "more", "bridge-to", "more"
    )
    box.pick("change", "step-back", "this-one", "no-bridge-from", "done", "more", "done")
    assert "to square 2 has no start" in box.read_on()
