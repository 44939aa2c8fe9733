"""The box: input goes in, the store is flushed, and a screen comes out. One thread owns it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from companion.box.alerts import KEY_LABELS, Alerts
from companion.box.desk import Desk, Services
from companion.box.input.dice import Dice
from companion.box.input.stray_presses import DOUBLE_TAP_SECONDS as DOUBLE_TAP_SECONDS
from companion.box.input.stray_presses import StrayPresses, is_from_a_phone
from companion.box.pages.home import home_page
from companion.box.pages.machine.about import tell_faults
from companion.box.pages.machine.parts import parts_page, try_the_other_controller
from companion.box.pages.menu import open_menu
from companion.box.pages.play import timing
from companion.box.pages.play.question import play_page, resume
from companion.box.pages.setup.seating import seat_players
from companion.box.pages.trouble import after_a_bug, refuse
from companion.box.scene import OpenPage, Scene, Unfolded
from companion.errors import CompanionError
from companion.kit.game import AnyGame
from companion.messages import _
from companion.messages.words import Icon
from companion.referee.match import READER, AnyMatch
from companion.screens.model import Layout, Screen
from companion.session.prefs import BRIGHTNESSES
from companion.store import SavedGame, Store, StoreError
from companion.system.config import Settings
from hw.events import Event, Key, Press, ReaderLink, Repeat, Stuck, Throw, VoiceBack, VoiceFault

log = logging.getLogger(__name__)

DIM_SECONDS, DARK_SECONDS = 5 * 60, 20 * 60
DIM = 1
_BEAT_SECONDS = 0.25
_SAVE_AGAIN_SECONDS = 2.0
_BETWEEN_UPKEEP_SECONDS = 0.005
# Each start begins a new block of revisions, so they rise without being saved one by one.
_REVISIONS_PER_START = 10**9


class Box:
    _scene: Scene

    def __init__(self, store: Store, settings: Settings, services: Services | None = None) -> None:
        self.desk = desk = Desk(store, settings, services or Services())
        self.dice = Dice(desk)
        self._alerts = Alerts(desk)
        self._clock = desk.services.clock
        self._touched = self._ticked = self._clock()
        self._lit = self._touched
        """When a timer last ran, which keeps the panel bright."""
        self._base = self._last_top = OpenPage(self._base_page)
        self.stray_presses = StrayPresses(desk)
        self._repeating: tuple[Key, int] | None = None
        """The direction that a hold would repeat, for as long as the revision is this one."""
        starts = store.get("box", "starts", 0) + 1
        store.put("box", "starts", starts)
        self.revision = starts * _REVISIONS_PER_START
        """Names what is on the screen. It only ever rises, through undo and restarts."""
        with self._changing():
            if saved := desk.session.history.on_the_table():
                resume(desk, saved)
                desk.playing = not desk.at_table().match.is_over
                desk.speech = desk.speech if desk.playing else None
            tell_faults(desk)

    @property
    def screen(self) -> Screen:
        return self._scene.screen

    @property
    def unfolded(self) -> Callable[[], Unfolded]:
        """Makes the screen as a phone shows it. Any thread may call that."""
        scene = self._scene
        back = (scene.back or self.desk.close) if self.desk.pages else None
        return scene.unfolded or partial(Unfolded, scene.screen, scene.acts, back)

    @property
    def place(self) -> str:
        """Where the box is: "game", "home", or "page" for anything that lies over them."""
        return "page" if self.desk.pages else "game" if self.desk.playing else "home"

    @property
    def brightness(self) -> int | None:
        """None when the panel should be dark."""
        idle = self._clock() - max(self._touched, self._lit)
        return (
            None if idle >= DARK_SECONDS else DIM if idle >= DIM_SECONDS else BRIGHTNESSES[self.desk.prefs.brightness]
        )

    @property
    def times(self) -> dict[int, str]:
        return timing.times_shown(self.desk)

    def take_sound(self) -> str:
        sound, self.desk.sound = self.desk.sound, ""
        return sound if self.desk.prefs.sound else ""

    def handle(self, event: Event) -> None:
        match event:
            case Press():
                self._press(event)
            case Repeat():
                self._repeat(event.key)
            case Throw():
                self.throw(event)
            case Stuck() | ReaderLink() | VoiceFault() | VoiceBack():
                if self._alerts.note(event):
                    with self._changing():
                        if isinstance(event, Stuck) and event.stuck and self._alerts.stuck == {Key.A, Key.B}:
                            self._hold_both()

    def throw(self, throw: Throw) -> bool:
        """Returns whether the throw counted."""
        counted, question = False, (self._top, self.dice.gathered, self.revision)
        with self._changing():
            self.desk.source = READER
            if self._scene.listen:
                self._scene.listen(f"{Icon.DIE} {' '.join(throw.faces)}"[:24])
            elif counted := self.dice.take(throw):
                self._touched, self._alerts.hint = self._clock(), ""
                self.desk.notice = self.desk.reminder = ""
                self._base.cursor = None
            else:
                # It doesn't wake the panel, or a rattling reader would burn the picture in.
                self._alerts.hint = _("stray 🎲")
        if not counted and question[:2] == (self._top, self.dice.gathered):
            # The question is the same, so an answer that is on its way still counts.
            self.revision = question[2]
        return counted

    def perform(self, act: Callable[[Desk], None], source: str) -> None:
        """Something done from elsewhere than the buttons. A CompanionError comes back to the caller, not the screen."""
        desk = self.desk
        with self._changing(refusals=False):
            self._wake(source)
            older, moment = list(desk.pages), desk.moment
            act(desk)
            if desk.moment != moment:
                # The pages that were open are about the game as it stood before.
                desk.pages = [page for page in desk.pages if page not in older]
            self._base.cursor, self.dice.gathered = None, ()

    def choose(self, index: int, source: str) -> None:
        """Choose by its place in `screen.choices`."""
        with self._changing():
            self._wake(source)
            self._choose(index)

    def act(self, act: Callable[[], None], source: str) -> None:
        """Do one of the acts of `unfolded`."""
        with self._changing():
            self._wake(source)
            self._base.cursor, self.dice.gathered = None, ()
            act()

    def back(self, source: str) -> None:
        with self._changing():
            self._wake(source)
            self._back()

    def show_menu(self, source: str) -> None:
        self.close_pages(source)
        self.perform(open_menu, source)

    def show_parts(self, source: str) -> None:
        self.close_pages(source)
        if chooser := self.desk.services.chooser:
            self.perform(lambda desk: desk.open(parts_page, chooser), source)

    def close_pages(self, source: str) -> None:
        self.perform(lambda desk: desk.pages.clear(), source)

    def pause(self, paused: bool, source: str) -> None:
        self.perform(partial(timing.pause, paused=paused), source)

    def set_up(self, game: AnyGame, players: tuple[str, ...], source: str) -> None:
        """Go on as if the game and its players had been chosen on the buttons."""

        def seat(desk: Desk) -> None:
            desk.go_home()
            seat_players(desk, game, players)

        self.perform(seat, source)

    def resume(self, saved: SavedGame, replayed: AnyMatch | None, source: str) -> None:
        self.perform(lambda desk: resume(desk, saved, replayed), source)

    def restore_some(self, step: Callable[[], bool]) -> bool:
        """Take a step of a restore, and show the game on the table again if that has gained moves."""
        has_more = step()
        if self.desk.session.follow_a_merge():
            self.perform(Desk.show_game if self.desk.playing else Desk.go_home, "restore")
        return has_more

    def refresh(self) -> None:
        """Something that a page shows has changed by itself."""
        with self._changing():
            pass

    def recover(self, error: Exception) -> None:
        """Show the error page for a bug that was caught elsewhere, such as in drawing the screen."""
        with self._changing():
            raise error

    def wait(self) -> float | None:
        """Seconds until `tick` or `do_upkeep` has something to do, apart from dimming."""
        if self.desk.store.upkeep.can_go_on:
            return _BETWEEN_UPKEEP_SECONDS
        if self.desk.beats or self._scene.has_changed:
            return _BEAT_SECONDS
        return self.desk.timekeeper.wait() or (1.0 if self.dice.gathered or self.desk.store.fault else None)

    def tick(self) -> None:
        now, desk = self._clock(), self.desk
        if self.dice.gathered and now >= self.dice.expires:
            with self._changing():
                self.dice.gathered = ()
        if self._scene.has_changed and now - self._ticked >= _BEAT_SECONDS:
            self._ticked = now
            self._look_again(self._scene.has_changed)
        if desk.timekeeper.running_for:
            self._count_down(now)
        if desk.beats and now - self._ticked >= _BEAT_SECONDS:
            # The choices stay as they are, and so does the revision.
            self._ticked, desk.beats = now, desk.beats - 1
            self._scene = self._scene._replace(screen=replace(self.screen, beat=desk.beats))
        if desk.store.fault and now - self._ticked >= _SAVE_AGAIN_SECONDS:
            self._ticked = now
            desk.store.flush()
            if not desk.store.fault:
                self.refresh()

    def _look_again(self, has_changed: Callable[[], bool]) -> None:
        question, revision = (self._top, self.screen.choices), self.revision
        if has_changed():
            self.refresh()
            if question == (self._top, self.screen.choices):
                # An answer that is on its way still counts.
                self.revision = revision

    def _count_down(self, now: float) -> None:
        desk, keeper = self.desk, self.desk.timekeeper
        before = keeper.left[keeper.running_for]
        timing.keep_time(desk)
        timing.warn(desk, before)
        self._lit = now
        if timing.is_time_up(desk, idle=now - self._touched):
            with self._changing():
                self._base.cursor, self.dice.gathered = None, ()
                timing.call_time(desk)
            self.stray_presses.note_timeout()
        elif (time := timing.time_shown(desk)) != self.screen.timer:
            # The choices stay as they are, and so does the revision.
            desk.store.flush()
            self._scene = self._scene._replace(screen=replace(self.screen, timer=time))

    def do_upkeep(self) -> None:
        """A short step of the store's own work, for when no input waits."""
        try:
            self.desk.store.upkeep.step()
            if self.desk.catch_up() or self._alerts.has_news:
                self.refresh()
        except StoreError as error:
            # Another program has the file locked, and the next step will try again.
            log.info("%s", error)

    def _press(self, press: Press) -> None:
        if self.brightness is None:
            self._touched = self._clock()
            return
        if self.stray_presses.is_one(press, self.screen):
            return
        if self.desk.prefs.locked and not is_from_a_phone(press):
            self._press_while_locked(press.key)
            return
        repeats = self._repeats(press.key)
        with self.stray_presses.pressing(press), self._changing():
            self._wake("buttons")
            self._key(press.key)
        self._repeating = (press.key, self.revision) if repeats else None

    def _hold_both(self) -> None:
        if (chooser := self.desk.services.chooser) and not self.desk.prefs.locked and not self._top.on_leaving:
            self._wake("buttons")
            try_the_other_controller(self.desk, chooser)

    def _press_while_locked(self, key: Key) -> None:
        self._touched = self._clock()
        if key is Key.HOLD_A:
            with self._changing():
                self.desk.prefs.set("locked", False)

    def _repeats(self, key: Key) -> bool:
        """Only steps through a list or a dial do, so a held stick never enters anything."""
        if self.screen.cursor is not None:
            return key in (Key.UP, Key.DOWN)
        return any(choice.repeats and str(choice.side) == key for choice in self.screen.choices)

    def _repeat(self, key: Key) -> None:
        last = len(self.screen.choices) - 1
        # A hold stops at the end of a list, where a press goes round.
        at_the_end = self.screen.cursor == (last if key is Key.DOWN else 0)
        if self._repeating == (key, self.revision) and self._repeats(key) and not at_the_end:
            with self._changing():
                self._wake("buttons")
                self._key(key)
            self._repeating = (key, self.revision)

    def _key(self, key: Key) -> None:
        screen, listen = self.screen, self._scene.listen
        # In a menu the stick also goes in and out.
        if screen.layout is Layout.MENU:
            key = {Key.RIGHT: Key.A, Key.LEFT: Key.B}.get(key, key)
        if key is Key.HOLD_A:
            (self._scene.held or self._toggle_menu)()
        elif listen:
            listen(KEY_LABELS[key])
        elif key is Key.B:
            self._back()
        elif screen.cursor is None:
            sides = [str(choice.side) for choice in screen.choices]
            if key in sides:
                self._choose(sides.index(key))
        elif key is Key.A:
            self._choose(screen.cursor)
        elif key in (Key.UP, Key.DOWN):
            self._top.cursor = (screen.cursor + (1 if key is Key.DOWN else -1)) % len(screen.choices)

    def _choose(self, index: int) -> None:
        self._top.cursor, self._base.cursor, self.dice.gathered = index, None, ()
        self._scene.acts[index]()

    def _back(self) -> None:
        if self.dice.gathered:
            self.dice.gathered = ()
        else:
            self._base.cursor = None
            (self._scene.back or self.desk.close)()
            self.desk.backed_at = self._clock()

    def _toggle_menu(self) -> None:
        """Holding A again leaves the menu, from however deep."""
        if self.desk.menu in self.desk.pages:
            self.desk.close_menu()
        else:
            open_menu(self.desk)

    def _base_page(self) -> Scene:
        return play_page(self.desk) if self.desk.playing else home_page(self.desk)

    @property
    def _top(self) -> OpenPage:
        return self.desk.pages[-1] if self.desk.pages else self._base

    def _wake(self, source: str) -> None:
        self._touched = self._clock()
        self.desk.source = source
        self.desk.notice = self.desk.reminder = self._alerts.hint = ""
        self.desk.beats = 0

    @contextmanager
    def _changing(self, *, refusals: bool = True) -> Iterator[None]:
        """Whatever happens inside, it is durable before there is a new screen, and there always is a screen."""
        if self.desk.session.follow_a_merge() and self.desk.playing:
            self.desk.show_game()
        try:
            yield
        except CompanionError as error:
            if not refusals:
                raise
            refuse(self.desk, error)
        except Exception as error:
            after_a_bug(self.desk, error)
        try:
            self._save_and_compose()
        except Exception as error:
            after_a_bug(self.desk, error)
            self._save_and_compose()
        self.revision += 1

    def _save_and_compose(self) -> None:
        timing.keep_time(self.desk)
        self._alerts.flush()
        self.desk.catch_up()
        top, left, self._last_top = self._top, self._last_top, self._top
        if left is not top and left.on_leaving:
            left.on_leaving()
        scene = top.page()
        screen = scene.screen
        if screen.choices and (screen.cursor is not None or self.desk.settings.wiring.three_buttons):
            cursor = (screen.cursor or 0) if top.cursor is None else top.cursor
            screen = replace(screen, cursor=min(cursor, len(screen.choices) - 1))
        screen = replace(
            screen,
            notice=self.dice.shown() or self.desk.notice,
            reminder=self.desk.reminder if top is self._base and self.desk.playing else "",
            tag=self._alerts.hint if self._alerts.hint and screen.layout is not Layout.WIN else screen.tag,
            awaits_hold=bool(scene.held),
            alert=self._alerts.shown(),
        )
        self._scene = scene._replace(screen=screen)
