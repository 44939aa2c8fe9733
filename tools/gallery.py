"""Every screen of the box. `python -m tools.gallery` draws them into docs/pictures, and in each other
language into build/gallery."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from PIL import Image, ImageOps

from companion.box.desk import Desk, Services
from companion.box.pages.machine.own_wifi import open_own_wifi
from companion.games import FOLDERS, all_games, find_game
from companion.messages import CATALOGUES, ENGLISH, _
from companion.referee.record import format_record, parse_record
from companion.screens.model import Screen
from companion.system.config import Settings
from companion.system.config.last_good import usable_settings
from companion.system.faults import IN_RAM, settings_faults
from companion.testing import THREE_BUTTONS, disk_full, rig, save_sheet, screen_of, simulate
from companion.vocabulary.dialog import Draft
from companion.web.phone import phone_page
from hw.events import Key, Throw
from tests.box.hotspot import answering_hotspot
from tools.scenes.turbo import FOUR, SCENES, UNDER_WAY

Captioned = Iterator[tuple[str, Screen]]
PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
FAMILY = Settings(players=("Maximiliane", "Zoë", "Leo", "Wilhelmina-Mmm Wawrzynow"))
PLAYED = FOUR + UNDER_WAY + "throw green\nstop\nthrow doo-doo\nblock red\nthrow trophy\nthrow doo-doo trophy\n"


def scenes_of(name: str) -> ModuleType:
    return import_module(f"tools.scenes.{FOLDERS[name]}")


def screen_after(record: str, draft: Draft = (), **box: Any) -> Screen:
    match = parse_record(record, find_game).match()
    match.settle()
    return screen_of(match.header, replace(match.view(), draft=draft), **box)


@cache
def won_record(name: str) -> str:
    """Return the record of a whole game by its simulated players."""
    *_earlier, (match, _view, _keys) = simulate(find_game(name).demo, 1)
    return format_record(match.header, match.entries)


def game_screens(name: str, **box: Any) -> Captioned:
    for caption, (record, draft) in scenes_of(name).SCENES.items():
        yield caption, screen_after(record, draft, **box)


def big_face_screens(folder: Path) -> Captioned:
    for name in FOLDERS:
        for caption, record in scenes_of(name).BIG_FACE.items():
            yield f"{find_game(name).short_title}, {caption}", screen_after(record, big_face=True)
    with rig(folder / "big face", THREE_BUTTONS) as box:
        box.menu("The box", "Big face").begin(SCENES["an order, and the next turn"][0])
        yield "three buttons", box.screen
        yield "three buttons: next", box.press("down").screen
        yield "an undo", box.pick("red").press("b").screen
        yield "a win", box.begin(PLAYED + "fix winner 1").screen


def setup_screens(folder: Path) -> Captioned:
    with rig(folder / "animals") as box:
        yield "home", box.screen
        yield "who starts", box.pick("Turbo").screen
        yield "who is next", box.pick(str(_("Frog")), str(_("Pig"))).screen
        yield "the first time: hops", box.pick("all").screen
        yield "ready", box.pick("OK").screen
        yield "lay out", box.pick("lay out").screen
        yield "house rules", box.press("b").pick("rules").screen
        yield "a house rule", box.pick("Gentle").screen
    with rig(folder / "names", FAMILY) as box:
        yield "remembered names", box.pick("Sonic").screen
        yield "colours", box.pick("Maximiliane", "Zoë", "all").screen
        yield "ready, with tracks", box.pick("box picks").screen
        yield "tracks", box.pick("track").screen
        yield "teaching begins", box.pick("Teach").screen
        yield "teaching", box.pick("plain", "plain", "ring", "plain", "spikes", "bonus").screen
        yield "rarer squares", box.pick("more").screen
        yield "a track with a fault", box.pick("loop", "more", "done").screen
        yield "the read-back", box.pick("walk on", "plain", "more", "done").screen
        yield "teaching a ring", box.menu("Home", "Koala", "Zoë", "Leo", "all", "track", "Teach", "turbo").screen
        yield "bridges", box.pick("more", "starts", "plain", "more").screen
        yield "a bridge with no end", box.pick("done").screen
        yield "changing a square", box.pick("change").screen
        yield "what it can become", box.pick("this one").screen
    with rig(folder / "three", THREE_BUTTONS) as box:
        yield "three buttons: home", box.screen
        yield "three buttons: players", box.pick("Koala", "Tiny").screen
        yield "three buttons: a turn", box.begin(PLAYED).screen
        yield "three buttons: a dial", box.menu("Fix", "Lanes", "blue").screen
        yield "three buttons: erase", box.menu().menu("Saved", "Erase").screen


def referee_screens(folder: Path) -> Captioned:
    with rig(folder / "referee", services=Services(switch_off=lambda: None)) as box:
        box.begin(PLAYED)
        yield "undo", box.press("b").screen
        yield "the referee's menu", box.menu().screen
        yield "its second page", box.press(["down"] * 6).screen
        tours = {
            "why?": ["Why"],
            "fix it now": ["Fix"],
            "lanes": ["Fix", "Lanes"],
            "a dial": ["Fix", "Lanes", "green"],
            "catch up": ["Catch"],
            "rewind": ["Rewind"],
            "what to put back": ["Rewind", "Zoë"],
            "how things stand": ["stand"],
            "help": ["Help"],
            "a page of help": ["Help", "Trophy"],
            "sit out": ["Sit out"],
            "head start": ["Head start"],
            "declare a winner": ["Declare"],
            "saved games": ["Saved"],
            "the box": ["The box"],
            "the language": ["Language"],
            "the voice": ["The box", "Voice"],
            "what it says": ["The box", "Voice", "Says"],
            "switch off": ["The box", "Switch"],
            "erase": ["Saved", "Erase"],
            "the last chance": ["Saved", "Erase", "erase"],
            "the display test": ["The box", "display", "OK"],
        }
        for caption, labels in tours.items():
            box.box.perform(Desk.go_to_game, "gallery")
            yield caption, box.menu(*labels).screen
        yield "the button test", box.menu().menu("The box", "buttons").press("left").screen
        yield "undone play", box.menu().menu().pick("red", "red").menu("Bring").screen
        yield "a refusal", box.menu().menu("House rules", "Hops", "-1", "OK").screen
        yield "a stray throw", box.menu().send("ROLL 1").screen
        box.box.handle(Throw(("3",), single=True))
        yield "dice one at a time", box.screen
        box.mocks.stick(Key.B)
        yield "a stuck button", box.wait(0).screen
        with disk_full():
            box.press("up")
        yield "a full disk", box.screen
        box.press("b")
    with rig(folder / "referee") as box:
        yield "after a restart", box.screen
        box.box.recover(RuntimeError("for the gallery"))
        yield "a bug", box.screen
        yield "a win", box.begin(PLAYED + "fix winner 1").screen
        for game in all_games()[1:]:
            yield f"{game.title} is won", box.begin(won_record(game.name)).screen
        box.begin("game: koala-kart\nplayers: Tiny, Trish")
        yield "an objection", box.pick("more", "hit", "ence").screen


def people_screens(folder: Path) -> Captioned:
    with rig(folder / "people", FAMILY) as box:
        yield "people", box.menu("People").screen
        yield "a person", box.pick("Zoë").screen
        yield "their picture", box.pick("Picture").screen
        yield "spelling", box.press("b").pick("Rename").screen
        yield "merging", box.press("b").pick("the same", "Leo").screen
        box.menu().pick("Koala", "Maximiliane", "Zoë", "all", "START")
        yield "joining late", box.menu("joins").screen
        yield "a championship", box.pick("Leo").menu("Championship").screen
        yield "its first game", box.pick("of 3", "Declare", "Zoë").screen
        yield "a rematch", box.pick("again").screen
        yield "a champion", box.pick("Leo").menu("Declare", "Zoë").screen
        yield "games and wins", box.menu("People", "Zoë", "wins").screen
        yield "locked", box.menu().pick("again", "Leo").menu("Lock").screen


def pencil_screens(folder: Path) -> Captioned:
    three = "game: any-game\nplayers: Mia, Leo, Zoë\n"
    with rig(folder / "pencil") as box:
        box.begin(three + "scoring: hands\n" + "points 1 20\npoints 2 6\ndeal\npoints 3 26\ndeal\n" * 2)
        yield "the score sheet", box.menu("Score sheet").screen
        yield "one round", box.pick("3").screen
        yield "a turn's timer", box.begin(three + "timer: turn 60").wait(18).screen
        yield "time is up", box.wait(42).screen
        box.begin("game: any-game\nplayers: Mia, Leo\nscoring: none\ntimer: clock 600 5")
        yield "a chess clock", box.wait(75).press("a").wait(12).screen
        yield "paused", box.menu("Pause").screen
        yield "in the big face", box.press("a").menu("The box", "Big face").menu().screen


def shelf_screens(folder: Path) -> Captioned:
    with rig(folder / "shelf", FAMILY) as box:
        yield "the shelf", box.press("down").screen
        yield "who is with whom", box.pick("Belote", "Zoë", "Maximiliane", "Leo", "Wil").screen
        yield "ready", box.press("a").screen
        yield "its help", box.press("up").screen
        yield "its house rules", box.press("b left").screen
        yield "saved under a name", box.pick("Save").press(f"right {'up ' * 4} right {'up ' * 12} a").screen
        yield "the last games first", box.press("a").menu("Home").press("down").screen
        yield "two teams", box.pick("Codenames", "Zoë", "Maximiliane", "Leo", "Wil", "all").screen
        yield "how many rounds", box.menu("Home").press("down").pick("Skat", "Zoë", "Leo", "Max", "all").screen


def phone_screens(folder: Path) -> Captioned:
    with rig(folder / "phone") as box, phone_page(box.daemon, folder / "phone", ("127.0.0.1", 0)) as phone:
        while phone.starting:
            box.daemon.turn(0.05)
        yield "the phone page", box.menu("The box", "Phone").screen
        yield "pairing", box.pick("Pair").screen


def maker_screens(folder: Path) -> Captioned:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.toml").write_text("players = [Mia, Leo]")
    faults = [*settings_faults(usable_settings(folder / "settings.toml", folder, remember=False)), IN_RAM]
    with (
        answering_hotspot() as (hotspot, answer),
        rig(folder, services=Services(faults=faults, hotspot=hotspot)) as box,
    ):
        yield "bad settings", box.screen
        yield "about", box.menu("The box", "About").screen
        yield "the parts", box.menu().menu("The box", "Set up").screen
        yield "the buzzer", box.pick("Buzzer").screen
        yield "the reader", box.press("b").pick("reader").screen
        yield (
            "its lines",
            box.pick("sends").send("Roll state: ROLLING value: 2").send("Roll state: ON_FACE value: 5").wait(1).screen,
        )
        yield "another controller", box.press("b b").pick("Display", "SSD1309").screen
        box.press("a").menu().box.perform(lambda desk: open_own_wifi(desk, desk.pages.close), "gallery")
        yield "its own Wi-Fi", box.screen
        answer("up Tabletop-4728 wmwmwm34kxav 10.42.0.1")
        yield "joining it", box.wait(1).screen


def sheets(folder: Path) -> dict[str, list[tuple[str, Screen]]]:
    return {
        "setup": list(setup_screens(folder)),
        "referee": [*referee_screens(folder), *phone_screens(folder)],
        "maker": list(maker_screens(folder / "maker")),
        "shelf": list(shelf_screens(folder)),
        "people": list(people_screens(folder)),
        "pencil": list(pencil_screens(folder)),
        "big-face": list(big_face_screens(folder)),
        **{name: list(game_screens(name)) for name in FOLDERS},
    }


def save_panel_picture(folder: Path) -> None:
    """Save the README's picture, which is what the panel model decoded from the bus."""
    with rig(folder / "readme") as box:
        record = SCENES["an order, and the next turn"][0]
        usual = box.begin(record).mocks.panel.image()
        big = box.menu("The box", "Big face").begin(record).mocks.panel.image()
    both = Image.new("L", (2 * 408 + 16, 216), 255)
    for x, panel in ((0, usual), (424, big)):
        both.paste(ImageOps.expand(panel.resize((384, 192), Image.Resampling.NEAREST), 12), (x, 0))
    both.save(PICTURES / "screen.png", optimize=True)


def language_screens(folder: Path) -> Captioned:
    for language in CATALOGUES.languages:
        CATALOGUES.use(language)
        with rig(folder / "languages" / language) as box:
            yield language, box.screen
            yield "", box.begin(SCENES["an order, and the next turn"][0]).screen
            yield "", box.begin(PLAYED + "fix winner 1").screen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save_panel_picture(Path(scratch))
        save_sheet(language_screens(Path(scratch)), PICTURES / "languages.png", columns=3)
        for language in CATALOGUES.languages:
            CATALOGUES.use(language)
            folder = PICTURES if language == ENGLISH else Path("build/gallery") / language
            folder.mkdir(parents=True, exist_ok=True)
            for title, screens in sheets(Path(scratch) / language).items():
                save_sheet(screens, folder / f"gallery-{title}.png")
