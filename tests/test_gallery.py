from companion.screens.draw import draw
from companion.screens.model import Layout
from tests.gallery import sheets


def test_no_text_in_the_gallery_is_clipped_and_it_has_every_kind_of_screen(tmp_path):
    screens = {f"{title}: {caption}": screen for title, sheet in sheets(tmp_path).items() for caption, screen in sheet}
    assert {caption: faults for caption, screen in screens.items() if (faults := draw(screen).clipped)} == {}
    assert {screen.layout for screen in screens.values()} == set(Layout)
