import re
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.games import find_game
from companion.referee.record import parse_record, read_record

CLEAN = "game: turbo-team\nplayers: Zoë, Leo\nhops: 7\n\nthrow red\nthrow doo-doo green\nblock red\n"


def read(tmp_path, content):
    path = tmp_path / "one.game"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    match = read_record(path, find_game).match()
    return match.header, match.entries


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN.replace(" ", " \t\u00a0").replace("\n", "  \n\n  "),
        CLEAN.upper().replace("ZOË, LEO", "Zoë,Leo,"),
        "# When: Sunday\nversion: 1\n" + CLEAN.replace("block", "  # a comment\nblock").rstrip(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", 'needs a line that names the game, as "game: NAME"'),
        ("game: turbo-team", 'needs a line such as "players'),
        (CLEAN.replace("turbo-team", "ludo"), 'line 1: "ludo" is not a game .* expected turbo-team'),
        (CLEAN.replace("Leo", "zoë"), 'line 2: the name "zoë" is there twice'),
        (CLEAN.replace("Leo", ", Leo"), "line 2: a name is empty"),
        (CLEAN.replace("Leo", "L" * 25), "line 2: .* limit of 24 characters"),
        (CLEAN.replace("Leo", "\x1b[2J"), r'line 2: the name "\\x1b\[2J" holds a character'),
        (CLEAN.replace("hops: 7", "hops: 7\nhops: 8"), 'line 4: "hops" is already given on line 3'),
        (CLEAN.replace("hops: 7", "hops: ٧"), "line 3: .* expected a number"),
        (CLEAN.replace("hops: 7", "hops: " + "9" * 5000), "line 3: .* expected a number"),
        (CLEAN + "gentle: yes", "line 8: .* is a header line, after the entry on line 5"),
        ("Our game\n" + CLEAN, 'line 1: "our game" comes before the header'),
        ("version: 2\n" + CLEAN, "line 1: .* this program reads version 1"),
        (CLEAN + "jump", 'line 8: "jump": this is not an entry of the game: expected throw'),
        (CLEAN + "throw pink", 'line 8: .* "pink" is not a face: expected red, '),
        (CLEAN + "stop", 'line 8: "stop" is refused. You may stop after the first or the second throw.'),
        (CLEAN + "fix out 1 yes\nfix turn 1", 'line 9: "fix turn 1" is refused. A player who sits out'),
        ("game: koala-kart\nplayers: A, B\nramp \x1b[2J", "line 3: .* characters of plain text"),
        ("game: koala-kart\nplayers: A, B\nramp " + "1" * 200, "line 3: .* 1 to 200 characters"),
        (CLEAN.replace("Leo", "a" + "\u0301" * 200_000 + "\u0316" * 200_000), "line 2: .* limit of 24 characters"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a game record, which needs a line"),
        (b"\0\1\2", "not a game record, which needs a line"),
        (CLEAN + "#" * 1_000_000, "larger than the limit of 1 MB"),
        (CLEAN + "stop\n" * 50_000, "line 50005: .* limit of 50,000 entries"),
    ],
    ids=lambda value: str(value)[-30:].encode("ascii", "replace").decode(),
)
def test_a_wrong_record_gets_one_message_with_its_file_line_and_cause(tmp_path, content, message):
    with pytest.raises(CompanionError, match=f"one.game.*{message}"):
        read(tmp_path, content)


def test_a_record_at_the_limit_is_read_and_the_game_then_takes_no_more(tmp_path):
    text = "game: turbo-team\nplayers: A, B\nhops: 7\n" + "fix turn 2\n" * 50_000
    match = parse_record(text, find_game).match()
    assert len(match.entries) == 50_000
    with pytest.raises(CompanionError, match="too-long"):
        match.play(["throw red"])


def test_every_record_in_the_docs_replays():
    pages = (path.read_text(encoding="utf-8") for path in Path(__file__).parents[2].glob("docs/*.md"))
    records = [text for page in pages for text in re.findall(r"```\n((?:#[^\n]*\n)*game: .*?)```", page, re.DOTALL)]
    assert len(records) >= 2
    for text in records:
        assert parse_record(text, find_game).match().header.players


@pytest.mark.parametrize("names", ["Zoë; Leo", "Zoë;Leo;", *(f"Zoë{mark}Leo" for mark in "\uff0c\uff1b\u3001\u060c")])
def test_players_are_told_apart_by_any_comma_or_semicolon(tmp_path, names):
    assert read(tmp_path, CLEAN.replace("Zoë, Leo", names)) == read(tmp_path, CLEAN)


def test_a_semicolon_among_commas_is_named():
    (warning,) = parse_record(CLEAN.replace("Leo", "Leo; Mia"), find_game).warnings()
    assert '"Leo; Mia"' in warning
    assert "semicolon" in warning


def test_a_stored_name_with_a_semicolon_is_one_player_in_its_export():
    record = parse_record("# Tabletop Companion record, version 1\ngame: yahtzee\nplayers: Zoë;)", find_game)
    assert (record.header.players, record.warnings()) == (("Zoë;)",), [])
