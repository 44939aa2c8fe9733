"""What every game must do, whatever its rules. Each test walks seeded random games, with corrections mixed in."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.games import FOLDERS, find_game
from companion.referee.match import Match
from companion.referee.record import format_record, parse_record
from companion.referee.refusals import Illegal, Malformed
from companion.referee.routes import reachable
from companion.screens.draw import draw
from companion.screens.words import without_icons
from tests.games.looking import screen_of
from tests.games.walking import near_misses, pages, random_header, random_view, sampled, seeds, walk

every_game = pytest.mark.parametrize("name", FOLDERS)


def seeded(examples):
    options = settings(max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    return lambda test: every_game(options(given(random=seeds(st))(test)))


@seeded(12)
def test_every_legal_entry_applies_and_no_other_does(name, random):
    game, met = find_game(name), set()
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
                assert result in results, f"{entry} is not legal, nor another spelling of what is"


@seeded(15)
def test_a_game_in_progress_always_has_a_legal_entry(name, random):
    game = find_game(name)
    for match in walk(game, random, 150):
        assert bool(game.legal(match.state)) != bool(match.state.winners)


@seeded(10)
def test_undo_and_redo_restore_the_state_exactly(name, random):
    moments = []
    for match in walk(find_game(name), random, 150):
        moments.append((match.cursor, match.state, list(match.entries)))
    for moment in reversed(moments[:-1]):
        match.undo()
        assert (match.cursor, match.state, match.entries) == moment
    for moment in moments[1:]:
        match.go_to(match.next_action())
        assert (match.cursor, match.state, match.entries) == moment


@seeded(10)
def test_export_then_import_gives_the_same_game(name, random):
    *_, match = walk(find_game(name), random, 120)
    imported = parse_record(format_record(match.header, match.entries), find_game).match()
    assert (imported.header, imported.entries, imported.state) == (match.header, match.entries, match.state)
    while imported.cursor:
        imported.undo()
        assert match.game.automatic(imported.state) is None


@pytest.mark.parametrize("three_buttons", [False, True])
@seeded(6)
def test_every_legal_entry_has_an_answer_even_after_the_box_closed_the_move(name, three_buttons, random):
    game = find_game(name)
    for match in sampled(walk(game, random, 40), random):
        view = random_view(match, random)
        answers = [answer for _, answer in reachable(game, view, three_buttons)]
        assert set(game.legal(view.state)) <= {e for answer in answers if not answer.take_back for e in answer.entries}
        late = {entry for answer in answers if answer.take_back for entry in answer.entries}
        for step in view.fresh:
            if step.entry == game.rules.closing(step.before) and not view.fresh[0].entry.startswith("fix"):
                assert set(game.legal(step.before)) - {step.entry} <= late | set(game.legal(view.state))


@seeded(6)
def test_every_page_has_a_way_on_and_fits_the_screen(name, random):
    game = find_game(name)
    for match in sampled(walk(game, random, 40), random):
        view = random_view(match, random)
        found = pages(game, view)
        for draft in [(), *random.sample(sorted(found), min(3, len(found)))]:
            question = found[draft]
            sides = [answer.side for answer in question.answers if answer.side]
            assert question.answers
            assert len(set(sides)) == len(sides)
            assert game.dialog.ask(replace(view, draft=draft[:-1])).answers
            for three_buttons in (False, True):
                assert draw(screen_of(match.header, replace(view, draft=draft), three_buttons)).clipped == []


@seeded(8)
def test_everything_that_happens_can_be_put_into_words(name, random):
    game = find_game(name)
    for match in walk(game, random, 80):
        view = match.view()
        lines = [line for step in view.fresh for line in game.dialog.narrate(step)]
        assert len(lines) >= len(view.fresh)
        lines += () if match.state.winners else game.dialog.ask(view).orders
        assert all(line.text and (not line.rule or game.ruling(line.rule)) for line in lines)
        assert len(game.dialog.scores(match.state)) == len(match.header.players)
        assert game.dialog.standing(match.state)


@seeded(4)
def test_simulated_players_finish_any_game(name, random):
    game = find_game(name)
    match = Match(game, random_header(game, random))
    family = game.family(match.header, random)
    while not match.state.winners:
        view = match.view()
        wish = family(view)
        found = (a for _, a in reachable(game, view) if (a.entries, bool(a.take_back)) == (wish.entries, wish.late))
        match.play(wish.entries, next(found).take_back)
        assert len(match.entries) < 20_000


@every_game
def test_the_games_page_gives_every_ruling_with_its_source(name):
    page = (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")
    rows = [without_icons(row) for row in page.splitlines()]
    for ruling in find_game(name).dialog.rulings.values():
        assert any(without_icons(ruling.text) in row and ruling.source in row for row in rows), ruling.text
