"""Choosing among the family's tracks."""

from functools import partial

from companion.box.desk import Desk
from companion.box.pages.setup.teaching import teach_item
from companion.box.scene import Item, Scene
from companion.box.widgets import confirm_loss, menu, tick
from companion.games.tracks.named import NamedTrack
from companion.kit.game import AnyGame
from companion.messages import _


def tracks_page(desk: Desk, game: AnyGame) -> Scene:
    next_game = desk.session.next_game(game)
    chosen, tracks = next_game.track(), next_game.choice_of_tracks()

    def item(label: str, track: NamedTrack | None) -> Item:
        def choose() -> None:
            next_game.choose_track(track.name if track else "")
            desk.pages.close()

        return Item(track.name if track else "no-track", label, choose, note=tick(track == chosen))

    items = [item(_("No track"), None), *(item(each.label, each) for each in tracks)]
    if len(next_game.tracks.all()) > 1:
        items.append(Item("remove-track", _("Remove a track"), desk.opener(_removal_page, game)))
    return menu(desk, _("Track"), [*items, teach_item(desk, game)])


def keep_corrections_item(desk: Desk) -> Item | None:
    """Return the row that saves the corrected track of the game on the table, or None if there is nothing to save."""
    next_game = desk.session.next_game(desk.session.at_table().game)
    if not (corrected := next_game.corrected_track()):
        return None

    def keep() -> None:
        next_game.save_track(corrected.track, corrected.name)
        desk.go_to_game()
        desk.outbox.notice = _("Saved as {track}").format(track=corrected.name)

    return Item("save-track", _("Save this track"), keep, note=corrected.name)


def _removal_page(desk: Desk, game: AnyGame) -> Scene:
    next_game = desk.session.next_game(game)

    def remove(name: str) -> None:
        next_game.remove_track(name)
        desk.pages.close(2)

    def ask(name: str) -> None:
        text = _("Remove {track} for good? Games that were played on it stay as they are.").format(track=name)
        confirm_loss(desk, _("Remove"), text, _("remove"), _("Hold A to remove."), partial(remove, name))

    own = (track.name for track in next_game.tracks.all() if not track.is_practice)
    return menu(desk, _("Remove a track"), (Item(name, name, partial(ask, name)) for name in own))
