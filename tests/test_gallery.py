import pytest

from companion.games import FOLDERS
from companion.messages import CATALOGUES
from companion.screens.draw import draw
from companion.screens.model import Layout
from companion.testing import Rig
from tests.depth import cases
from tools.gallery import game_screens, sheets


@pytest.mark.parametrize("language", cases(CATALOGUES.languages, "en", "de"))
def test_no_text_in_the_gallery_is_clipped_and_it_has_every_kind_of_screen(tmp_path, language):
    CATALOGUES.use(language)
    everything = sheets(tmp_path) | {f"{name}, big face": game_screens(name, big_face=True) for name in FOLDERS}
    screens = {f"{title}: {caption}": screen for title, sheet in everything.items() for caption, screen in sheet}
    assert {caption: faults for caption, screen in screens.items() if (faults := draw(screen).clipped)} == {}
    assert {screen.layout for screen in screens.values()} == set(Layout)


def test_no_two_rows_of_a_screen_in_the_gallery_have_the_same_id(tmp_path, monkeypatch):
    seen = set()

    def screen(rig):
        seen.add(tuple(rig.ids))
        return rig.box.screen

    monkeypatch.setattr(Rig, "screen", property(screen))
    sheets(tmp_path)
    assert {"undo", "switch-off", "start"} <= {each for ids in seen for each in ids}
    assert [ids for ids in seen if len(set(ids)) < len(ids)] == []
