"""Where each ruling comes from, and which one "Why?" gives."""

import pytest

from companion.games.koala import GAME
from companion.games.koala.rulings import Rule
from companion.vocabulary.dialog import Source
from companion.vocabulary.refusals import Illegal
from tests.games.koala.racing import TRACK, Table

PUBLISHED = "DICE"
GUESSED = """
    STOP_IDLE KEEPS_DIRECTION BACKWARDS_USED BACKWARDS_AGAIN LINE_MOMENT LAP_OWED LAP_CARD_ONCE WAITING DISCARD
    MOVING TRADE_CARDS TURBO_THORNS DART_SAME_SPACE HEARTS_EITHER_WAY ROD_AHEAD PULLED_OVER PULLED_IDLE FENCE_DRIVES
    THORNS_DRIVES TRAP_OWNER ONE_TRAP ONE_SKIP SKIP_FIRST BRIDGE MAIN_ROAD SERIES
"""
THE_BOXS_OWN = "AGREED_LAPS ADD ROLL_FIRST ORDER ROUTE RAMP_ROUTE NAME_SPACE LAP_COUNT COUNT OFF_TRACK TRACK_SHAPE"


def test_no_guess_is_passed_off_as_the_rulebook():
    expected = dict.fromkeys(Rule.by_id, Source.RULEBOOK)
    for source, names in {Source.PUBLISHED: PUBLISHED, Source.GUESS: GUESSED, Source.BOX: THE_BOXS_OWN}.items():
        expected |= {getattr(Rule, name): source for name in names.split()}
    assert {rule: ruling.source for rule, ruling in GAME.rulings.by_id.items()} == expected


def test_a_win_cites_the_rulebook_only_after_three_laps():
    def rule_of_the_win(laps):
        return GAME.narrate(Table(*["line"] * laps, rules=f"laps: {laps}").view.fresh[-1])[-1].rule

    assert [rule_of_the_win(laps) for laps in (3, 1)] == [Rule.WIN, Rule.AGREED_LAPS]


def test_a_laps_card_is_not_put_down_to_a_surprise_space():
    table = Table("fix place 1 19", "roll 2 1", rules=TRACK)
    cited = {line.rule for line in table.page().orders}
    assert Rule.LAP_CARD in cited
    assert Rule.SURPRISE not in cited


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("fix remove 0", "No: square 0 can't be changed."), ("fix lift fence 3", "No fence card lies there.")],
)
def test_a_refused_correction_names_its_cause(entry, cause):
    with pytest.raises(Illegal) as refusal:
        GAME.apply(Table(rules=TRACK).view.state, entry)
    assert GAME.explain(refusal.value).text.startswith(cause)
