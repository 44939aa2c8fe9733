from companion.kit import ANIMALS, Die, MayDraw, Setup, make_game, move


class Duel(MayDraw):
    @move("{seat} rolls {pips}")
    def roll(self, pips: Die) -> None:
        self.win(*[self.turn] * (pips == 6))
        self.pass_turn()


DUEL = make_game(
    Duel,
    name="duel",
    title="Duel",
    icon="🎲",
    setup=Setup(seats=range(2, 3), characters=ANIMALS, starter="", layout=""),
)


def test_any_game_can_end_in_a_draw_which_comes_after_its_own_moves(box):
    assert box.begin("game: duel\nplayers: Mia, Leo", DUEL).labels[:4] == ["1", "2", "3", "4"]
    state = box.pick("A draw", "A draw").match.describe()
    assert (box.entries, state["over"], state["draw"], state["winners"]) == (["draw"], True, True, [])
