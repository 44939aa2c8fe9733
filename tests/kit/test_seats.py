"""Moves that belong to a seat which is not on turn."""

from typing import Annotated

from companion.games import find_game
from companion.kit import Instruction, News, PlayingSeat, _, field, move, per_seat
from companion.kit.arguments import choice
from companion.messages.words import Names
from companion.referee.hindsight import last_name
from companion.testing import Conformance
from companion.testing.playing import read
from tests.kit.games import HEADER, Race, game_of

Colour = Annotated[str, choice({"blue": _("blue"), "white": _("white"), "red": _("red")}, _("a colour"))]
STEP, BEGINS = Instruction(_("take a step")), News(_("{seat} begins"))
NAMES = Names(("Mia", "Leo", "Ana"))


class AllAnswer(Race):
    answered = field(frozenset(), each_turn=True)
    steps = per_seat({"blue": 0, "white": 0, "red": 0}, _("Steps"), range(10))
    locked = field({1: False, 2: False}, _("Locked"))

    @property
    def mover(self):
        order = sorted(self.playing, key=lambda seat: seat < self.turn)
        return next((seat for seat in order if seat not in self.answered), self.turn)

    @move(_("{seat} picks {colour}"))
    def pick(self, colour: Colour):
        self.score[self.mover] += 1
        self.answered |= {self.mover}
        self.tell(STEP)
        if self.answered >= set(self.playing):
            self.pass_turn()
            self.tell(BEGINS)

    @move(by="caller", label=_("call"))
    def call(self, caller: PlayingSeat):
        self.score[caller] += 1
        self.tell(STEP)


GAME = game_of(AllAnswer)


class TestConformance(Conformance):
    game = GAME


def told(*entries):
    *_, step = read(HEADER + "\n".join(entries), GAME).steps()
    return GAME.seat_of(step), [NAMES.speak(line.text) for line in GAME.narrate(step)]


def test_the_log_and_speech_name_the_mover():
    assert told("pick red") == (1, ["Mia picks red", "Mia, take a step"])
    assert told("pick red", "pick blue") == (2, ["Leo picks blue", "Leo, take a step"])


def test_what_is_told_after_the_turn_has_passed_names_the_new_player():
    assert told(*["pick red"] * 3) == (3, ["Ana picks red", "Ana, take a step", "Leo begins"])


def test_an_argument_can_say_whose_move_it_is():
    assert told("call 3") == (3, ["Ana, call 3", "Ana, take a step"])


def test_the_title_and_undo_name_the_mover(box):
    box.begin(HEADER, GAME).pick("red").pick("blue")
    assert (box.match.state.turn, GAME.ask(box.match.view()).seat) == (1, 3)
    assert (NAMES.fill(box.screen.title), NAMES.fill(last_name(box.match))) == ("Ana", "Leo picks blue")


def test_the_boxs_own_games_say_whose_move_it_is():
    bust = "game: turbo-team\nplayers: Mia, Leo\nhops: 7\nthrow blue\nthrow doo-doo yellow\nblock green"
    assert [find_game("turbo-team").seat_of(step) for step in read(bust).steps()] == [1, 1, 2]
    boost = "game: sonic-super-team\nplayers: A, B, C, D\nteams: blue, black, red, yellow\nfix bonus 3 1\n"
    *_, step = read(boost + "card blue 3\nrun sonic\nbonus speed 3").steps()
    assert (step.before.turn, find_game("sonic-super-team").seat_of(step)) == (1, 3)


def test_colours_go_to_their_stickers_and_other_answers_fill_the_gaps(box):
    choices = box.begin(HEADER, GAME).screen.choices
    assert {str(each.side): (each.label, each.colour) for each in choices} == {
        "up": ("red", "red"),
        "left": ("blue", "blue"),
        "right": ("white", ""),
        "a": ("call", ""),
    }


def test_a_dict_field_is_corrected_key_by_key():
    match = read(HEADER + "fix steps 2 red 4\nfix locked 2 yes", GAME).match()
    untouched = {"blue": 0, "white": 0, "red": 0}
    assert match.state.steps == {1: untouched, 2: untouched | {"red": 4}, 3: untouched}
    assert match.state.locked == {1: False, 2: True}
    rows = {NAMES.fill(fix.label): (fix.prefix, fix.current) for fix in GAME.fixes(match.state)}
    assert (rows["Steps: red (Leo)"], rows["Locked: 2"]) == (("fix steps 2 red", "4"), ("fix locked 2", "yes"))
