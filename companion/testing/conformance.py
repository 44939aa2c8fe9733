"""What every game must do, whatever its rules. Each test walks seeded random games, with corrections mixed in."""

import json
import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, product
from random import Random
from typing import Any, ClassVar

import pytest

from companion.box.autoplay import Autoplay
from companion.box.widgets import tell
from companion.kit import Rulebook, entry_in
from companion.kit.arguments import SEAT
from companion.kit.game import AnyGame
from companion.kit.mistakes import find_mistakes
from companion.messages import Message
from companion.messages.words import Names, who
from companion.referee.match import AnyMatch, Match
from companion.referee.presses import reachable, route_to
from companion.referee.record import format_record
from companion.screens.big_face import draw_big_face
from companion.screens.canvas import Canvas
from companion.screens.draw import draw
from companion.screens.model import Face, Layout
from companion.system.config import Settings
from companion.testing.looking import screen_of
from companion.testing.playing import read
from companion.testing.rigs import MOST_MOVES, THREE_BUTTONS, Rig
from companion.testing.walking import (
    near_misses,
    pages,
    random_correction,
    random_header,
    random_view,
    sampled,
    some_legal,
    walk,
)
from companion.vocabulary.dialog import Line, Step
from companion.vocabulary.refusals import Illegal, Malformed
from hw.events import Key

# So many times as many games. The default is quick enough to run after every change.
_DEPTH = int(os.environ.get("CONFORMANCE_DEPTH", "1"))
_both_boxes = pytest.mark.parametrize("box_settings", [Settings(), THREE_BUTTONS], ids=["stick", "three-buttons"])


def _games(count: int) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("random", range(count * _DEPTH), indirect=True)


def _lines(match: AnyMatch) -> list[Line]:
    """Return what the box says about the last action, and its orders for the next."""
    game, view = match.game, match.view()
    told = [line for step in view.fresh for line in game.narrate(step)]
    return told if match.is_over else [*told, *game.ask(view).orders]


def _unoffered(match: AnyMatch, wanted: list[str], offered: set[str]) -> list[str]:
    """List the wanted entries that change something, and that no offered one means the same as."""
    game = match.game

    def meaning(entry: str) -> object:
        """Return the state after an entry. Of a finished game, only the result matters."""
        after = game.apply(match.state, entry)
        return game.describe(match.header, after) if after.is_over else after

    missing = {entry: meaning(entry) for entry in wanted if entry not in offered}
    possible = {*wanted, *(entry for entry in offered if entry.split()[0] in game.abridged)}
    # The shortest first: those with numbers are many, and seldom needed.
    alike = chain([match.state], map(meaning, sorted(offered & possible, key=len)))
    while missing and (same := next(alike, None)) is not None:
        missing = {entry: meant for entry, meant in missing.items() if meant != same}
    return list(missing)


def _only_seat_changed(step: Step[Any]) -> int | None:
    """Return the one seat whose own fields a move changed. None if an argument chose it, or there is no such seat."""
    before, after = step.before, step.after
    if any(each.argument.show is SEAT.show for each in entry_in(step).move.parameters):
        return None
    names = [
        name for name, each in before.fields.items() if each.is_per_seat and not (each.each_turn and after.turn_began)
    ]
    seats = {
        seat for name in names for seat in before.seats if getattr(before, name)[seat] != getattr(after, name)[seat]
    }
    return seats.pop() if len(seats) == 1 else None


def _seats_named(step: Step[Any], lines: Sequence[Line]) -> set[int]:
    return {seat for seat in step.after.seats for line in lines if who(seat) in line.text}


def _unspeakable(text: str) -> list[str]:
    """List what speech can't say: symbols such as + × = →, unfilled placeholders, and what is left of an icon."""
    return [char for char in text if unicodedata.category(char)[0] in "SC" or char in "*#{}\ufe0f"]


class Conformance:
    """The suite that every game must pass. To run it, subclass it with a name that begins with Test, and set `game`."""

    game: ClassVar[AnyGame]

    @pytest.fixture
    def random(self, request: pytest.FixtureRequest) -> Random:
        """Seed a generator with the test's name, so that a failure comes again when that test is run alone."""
        return Random(request.node.name)

    @pytest.fixture
    def box_settings(self, box_settings: Settings) -> Settings:
        """Teach the reader the words on the game's dice, which it would know if the game were installed."""
        wiring = box_settings.wiring
        dice = replace(wiring.dice, more_words=lambda: self.game.faces)
        return replace(box_settings, wiring=replace(wiring, dice=dice))

    def test_its_source_has_none_of_the_mistakes_that_stop_a_game_from_loading(self) -> None:
        mistakes = find_mistakes(self.game)
        assert not mistakes, "\n".join(mistakes)

    @_games(1)
    def test_a_rulebook_keeps_nothing_outside_its_fields(self, random: Random) -> None:
        for match in walk(self.game, random, 80):
            state = match.state
            # A cached property is worked out anew for each moment, and the rest is the kit's own.
            own = set(vars(state)) - set(vars(state.copy())) - set(dir(Rulebook))
            lost = {name for name in own if not isinstance(getattr(type(state), name, None), cached_property)}
            assert not lost, f"{lost} would be lost at the next entry: declare it with field() or per_seat()"

    @_games(2)
    def test_every_move_is_put_down_to_the_seat_that_made_it(self, random: Random) -> None:
        game = self.game
        earlier: dict[tuple[str, int], int] = {}
        for step in (step for match in walk(game, random, 80) for step in match.view().fresh):
            entry, seat, lines = entry_in(step), game.seat_of(step), game.narrate(step)
            if not entry.move.is_fix and seat != step.before.turn:
                named = _seats_named(step, lines[:1]) or {seat}
                assert seat in step.before.playing, f"`{entry}` is the move of seat {seat}, who does not play"
                assert seat in named, f"the log's line for `{entry}` does not name seat {seat}, who made it"
            if not entry.move.is_fix and (changed := _only_seat_changed(step)):
                fault = (
                    f"`{entry}` is put down to seat {seat}, but changes only seat {changed}: "
                    "say whose move it is, by overriding `mover` or with `by=`"
                )
                # A new turn may change its own player, for instance by using up a skip.
                assert changed in {seat, *_seats_named(step, lines)} or game.begins_turn(step), fault
                # A move that changes first one seat and then another, within one turn, is made by each of them.
                assert earlier.setdefault((entry.move.name, seat), changed) == changed, fault
            if entry.move.is_fix or game.begins_turn(step):
                earlier.clear()

    @_games(2)
    def test_every_legal_entry_applies_and_no_other_does(self, random: Random) -> None:
        game, met = self.game, set()
        for match in sampled(walk(game, random, 60), random):
            legal = game.legal(match.state)
            assert len(set(legal)) == len(legal)
            met.update(legal)
            results = [game.apply(match.state, entry) for entry in legal]
            others = sorted(met.union(near_misses(random, legal)).difference(legal))
            for entry in random.sample(others, min(len(others), 40)):
                try:
                    result = game.apply(match.state, entry)
                except Illegal as refusal:
                    assert game.explain(refusal).text
                except Malformed as error:
                    assert str(error)
                else:
                    may_go_unlisted = game.is_fix(entry) or entry.split()[0] in game.abridged
                    assert may_go_unlisted or result in results, f"{entry} is not legal, nor a spelling of what is"

    @_games(1)
    def test_applying_an_entry_never_changes_the_state_before_it(self, random: Random) -> None:
        game, moments = self.game, []
        for match in walk(game, random, 40):
            moments.append((match.state, json.dumps(match.describe()), list(match.entries)))
            if legal := game.legal(match.state):
                tried = [*random.sample(legal, min(len(legal), 10)), *near_misses(random, legal)]
                for entry in filter(None, [*tried, random_correction(game, match.state, random)]):
                    with suppress(Illegal, Malformed):
                        game.apply(match.state, entry)
        for state, described, entries in moments:
            assert json.dumps(game.describe(match.header, state)) == described
            # The JSON need not show all of a state. One that is made afresh does.
            twin = game.start(match.header)
            for entry in entries:
                twin = game.apply(twin, entry)
            assert state == twin

    @_games(3)
    def test_a_game_in_progress_always_has_a_legal_entry(self, random: Random) -> None:
        for match in walk(self.game, random, 150):
            assert bool(self.game.legal(match.state)) != match.is_over

    @_games(2)
    def test_undo_and_redo_restore_the_state_exactly(self, random: Random) -> None:
        moments = []
        for match in walk(self.game, random, 150):
            moments.append((match.cursor, match.state, list(match.entries)))
        for moment in reversed(moments[:-1]):
            match.undo()
            assert (match.cursor, match.state, match.entries) == moment
        for moment in moments[1:]:
            match.go_to(match.next_action() or 0)
            assert (match.cursor, match.state, match.entries) == moment

    @_games(2)
    def test_export_then_import_gives_the_same_game(self, random: Random) -> None:
        *_, match = walk(self.game, random, 120)
        imported = read(format_record(match.header, match.entries), self.game).match()
        assert (imported.header, imported.entries, imported.state) == (match.header, match.entries, match.state)
        while imported.cursor:
            assert self.game.automatic(imported.state) is None
            imported.undo()

    @pytest.mark.parametrize("three_buttons", [False, True], ids=["stick", "three-buttons"])
    @_games(1)
    def test_every_legal_entry_has_an_answer_even_after_the_box_closed_the_move(
        self, three_buttons: bool, random: Random
    ) -> None:
        game = self.game
        for match in sampled(walk(game, random, 40), random):
            view, wanted = random_view(match, random), some_legal(match, random)
            answers = [answer for _, answer in reachable(game, view, three_buttons, wanted)]
            in_time = {entry for answer in answers if not answer.take_back for entry in answer.entries}
            assert _unoffered(match, wanted, in_time) == []
            late = {entry for answer in answers if answer.take_back for entry in answer.entries}
            for step in view.fresh:
                if step.entry == step.before.closing() and not game.is_fix(view.fresh[0].entry):
                    assert set(game.legal(step.before)) - {step.entry} <= late | set(game.legal(view.state))

    @_games(1)
    def test_every_page_has_a_way_on_and_fits_the_screen(self, random: Random) -> None:
        game = self.game
        for match in sampled(walk(game, random, 40), random):
            view = random_view(match, random)
            found = pages(game, view)
            for draft in [(), *random.sample(sorted(found), min(3, len(found)))]:
                question = found[draft]
                sides = [answer.side for answer in question.answers if answer.side]
                assert question.answers
                assert len(set(sides)) == len(sides)
                assert game.ask(replace(view, draft=draft[:-1])).answers
                for three_buttons, big_face in product((False, True), repeat=2):
                    screen = screen_of(match.header, replace(view, draft=draft), three_buttons, game, big_face=big_face)
                    assert draw(screen).clipped == []

    @_games(2)
    def test_every_new_turn_has_a_big_face_that_fits(self, random: Random) -> None:
        for match in walk(self.game, random, 40):
            view = match.view()
            if not match.is_over and any(map(self.game.begins_turn, view.fresh[-1:])):
                screen, canvas = screen_of(match.header, view, game=self.game, big_face=True), Canvas()
                assert screen.face is Face.BIG
                assert draw_big_face(canvas, screen), f"{screen.orders} needs a brief or pictured form"
                assert canvas.clipped == []

    @_games(3)
    def test_everything_that_happens_can_be_put_into_words(self, random: Random) -> None:
        game = self.game
        for match in walk(game, random, 80):
            assert all(game.narrate(step) for step in match.view().fresh)
            assert all(line.text and (not line.rule or game.ruling(line.rule)) for line in _lines(match))
            assert len(game.scores(match.state)) == len(match.players)
            assert all(game.how_things_stand(match.state))

    @_games(2)
    def test_every_order_and_every_narrated_line_can_be_spoken(self, random: Random) -> None:
        for match in walk(self.game, random, 80):
            for line in _lines(match):
                # A plain string has only its one form.
                if isinstance(line.text, Message):
                    spoken = Names(match.players).speak(line.text)
                    assert any(map(str.isalnum, spoken)), f"{line.text!r} has no words to be spoken"
                    assert not _unspeakable(spoken), f"{spoken!r} needs a spoken form"

    @_games(1)
    def test_simulated_players_finish_any_game(self, random: Random) -> None:
        match = Match(self.game, random_header(self.game, random))
        players = self.game.simulated_players(match.header, random)
        while not match.is_over:
            view = match.view()
            _, answer = route_to(self.game, view, players(view))
            match.play(answer.entries, answer.take_back)
            assert len(match.actions) < MOST_MOVES

    @pytest.mark.parametrize("reader", [False, True], ids=["pins", "reader"])
    def test_a_whole_game_is_played_and_the_panel_always_shows_it(self, box: Rig, reader: bool) -> None:
        players = Autoplay(box.begin(format_record(self.game.demo, []), self.game).daemon, seed=2, reader=reader)
        for _ in range(MOST_MOVES):
            if players.over:
                break
            players.move()
            assert box.panel_shows_the_screen()
        assert box.screen.layout is Layout.WIN
        saved = box.store.on_the_table()
        assert saved
        assert (saved.winners, box.store.entries(saved)) == (box.match.state.winners, box.entries)

    @_both_boxes
    @_games(1)
    def test_the_presses_that_lead_to_an_answer_make_its_entries(self, box: Rig, random: Random) -> None:
        game = self.game
        moments = [format_record(each.header, each.entries) for each in walk(game, random, 30) if not each.is_over]
        for record in random.sample(moments, min(2, len(moments))):
            view, wanted = box.begin(record, game).session.view(), some_legal(box.match, random)
            routes = list(reachable(game, view, box.mocks.wiring.three_buttons, wanted))
            for keys, answer in random.sample(routes, min(6, len(routes))):
                before = box.begin(record, game).entries
                if box.ids == ["go-on"]:
                    # A game with a timer comes back paused.
                    box.press("a")
                expected = [*before[: len(before) - answer.take_back], *answer.entries]
                assert box.press(keys).entries[: len(expected)] == expected

    @_both_boxes
    @_games(1)
    def test_random_presses_never_crash_the_box_clip_a_text_or_leave_no_way_forward(
        self, box: Rig, random: Random
    ) -> None:
        keys = sorted(box.mocks.wiring.keys)
        weights = [{Key.HOLD_A: 1, Key.B: 2, Key.A: 8, Key.DOWN: 8}.get(key, 3) for key in keys]
        box.begin(format_record(random_header(self.game, random), []), self.game)
        for key in random.choices(keys, weights, k=250):
            box.press([key])
            assert box.screen.choices or box.screen.awaits_hold or "Hold A" in box.screen.prompt
            assert draw(box.screen).clipped == []
        for _ in range(3):
            if "saved-games" not in box.ids:
                box.press("hold-a")
        assert "saved-games" in box.ids

    def test_every_page_of_help_and_every_ruling_is_shown_whole(self, box: Rig) -> None:
        rulings = [("Why?", ruling.text) for ruling in self.game.rulings.by_id.values()]
        for title, text in [*self.game.help, *rulings, ("Lay out", self.game.setup.layout)]:
            box.box.perform(partial(tell, title=title, text=text), "test")
            shown = []
            while box.desk.pages:
                assert draw(box.screen).clipped == []
                shown += box.screen.prompt.split()
                box.choose(0)
            assert "".join(shown) == "".join(str(text).split())
