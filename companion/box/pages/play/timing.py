"""A game's timer at the table: showing it, warning, pausing, and calling time."""

import math
from dataclasses import replace
from functools import partial

from companion.box.desk import Desk
from companion.box.scene import Act, Item, Scene, scene
from companion.errors import CompanionError
from companion.messages import _, joined
from companion.screens.model import Face
from companion.session.speech import SECONDS_LEFT
from companion.vocabulary.pad import Side

SOURCE = "timer"
_WARNINGS = (10, 3, 2, 1)
# A score that is half entered when time runs out may be finished.
_ENTERING_SECONDS = 5


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def time_shown(desk: Desk) -> str:
    """Of the player on turn, while the timer counts."""
    return times_shown(desk).get(desk.at_table().match.state.turn, "")


def times_shown(desk: Desk) -> dict[int, str]:
    """By seat: that of the player on turn, or with a clock everyone's."""
    keeper = desk.timekeeper
    if not (desk.playing and keeper.timer and keeper.timer.timeout):
        return {}
    turn = desk.at_table().match.state.turn
    return {seat: minutes(left) for seat, left in keeper.left.items() if keeper.timer.is_clock or seat == turn}


def timed(desk: Desk, page: Scene, back: Act) -> Scene:
    """A game's question with its timer, or else the page that stands for it during a pause."""
    if not (times := times_shown(desk)):
        return page
    own = times.pop(desk.at_table().match.state.turn)
    scores = (
        each._replace(value=joined(filter(None, [each.value, times.get(each.seat)]))) for each in page.screen.scores
    )
    screen = replace(page.screen, timer=own, dice=0, scores=tuple(scores))
    if not desk.timekeeper.paused:
        return page._replace(screen=screen)
    screen = replace(screen, orders=(), prompt=_("Paused"), cursor=None, face=Face.USUAL)
    return scene(screen, [Item(_("go on"), partial(pause, desk, False), Side.A)], back)


def pause(desk: Desk, paused: bool = True) -> None:
    if not times_shown(desk):
        raise CompanionError(_("No timer is counting."))
    desk.timekeeper.paused = paused
    desk.go_to_game()


def keep_time(desk: Desk) -> None:
    """Time stands still in the menus."""
    desk.timekeeper.follow(desk.table, held=bool(desk.pages) or not desk.playing)


def warn(desk: Desk, before: float) -> None:
    """`before` is what the player had left when the box last looked."""
    left = desk.timekeeper.left[desk.timekeeper.running_for]
    if any(left <= seconds < before for seconds in _WARNINGS):
        desk.sound = "warning"
    if left <= _WARNINGS[0] < before:
        desk.announce(SECONDS_LEFT.format(count=_WARNINGS[0]))


def is_time_up(desk: Desk, idle: float) -> bool:
    return desk.timekeeper.is_out and not (desk.at_table().draft and idle < _ENTERING_SECONDS)


def call_time(desk: Desk) -> None:
    keeper, match = desk.timekeeper, desk.at_table().match
    assert keeper.timer, "only a timer runs out"
    desk.source, desk.notice, desk.reminder = SOURCE, "", ""
    desk.enter([keeper.timer.timeout])
    desk.sound = desk.sound if match.is_over else "time"
    keep_time(desk)
    # When a whole round has run out, nobody is at the table.
    last_round = match.actions[-len(match.players) :]
    keeper.paused = [action.source for action in last_round] == [SOURCE] * len(match.players)
