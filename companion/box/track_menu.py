"""Choosing among the family's tracks."""

from functools import partial

from companion.box.desk import Desk
from companion.box.scene import Item, Scene
from companion.box.teaching import teach_item
from companion.box.widgets import confirm_loss, menu
from companion.referee.game import AnyGame
from companion.screens.words import Icon
from companion.tracks.library import NamedTrack, find_track, remove_track, save_track, tracks_of, unused_name


def tracks_page(desk: Desk, game: AnyGame) -> Scene:
    chosen = find_track(desk.store, game, desk.prefs.track(game))
    tracks = tracks_of(desk.store, game)

    def item(label: str, track: NamedTrack | None) -> Item:
        def choose() -> None:
            desk.prefs.set_track(game, track.name if track else "")
            desk.close()

        return Item(label, choose, note=Icon.TICK * (track == chosen))

    items = [item("No track", None)]
    items += [item(f"{each.name} (our own design)" if each.is_practice else each.name, each) for each in tracks]
    if len(tracks) > 1:
        items.append(Item("Remove a track", desk.opener(_removal_page, game)))
    return menu(desk, "Track", [*items, teach_item(desk, game)])


def keep_corrections_item(desk: Desk) -> Item | None:
    """Offered once the track of the game on the table has been corrected, and until that is saved."""
    table = desk.at_table()
    rules = table.game.tracks
    track = rules.current(table.match.state) if rules else None
    known = {each.track: each for each in tracks_of(desk.store, table.game)}
    if not (rules and track) or track in known:
        return None
    original = known.get(rules.read(table.match.header) or track)
    name = original.name if original and not original.is_practice else unused_name(desk.store, table.game)

    def keep() -> None:
        save_track(desk.store, NamedTrack(table.game, name, track))
        desk.prefs.set_track(table.game, name)
        desk.go_to_game()
        desk.notice = f"Saved as {name}"

    return Item("Save this track", keep, note=name)


def _removal_page(desk: Desk, game: AnyGame) -> Scene:
    def remove(track: NamedTrack) -> None:
        remove_track(desk.store, track)
        del desk.pages[-2:]

    def ask(track: NamedTrack) -> None:
        text = f"Remove {track.name} for good? Games that were played on it stay as they are."
        confirm_loss(desk, "Remove", text, "remove", partial(remove, track))

    own = (track for track in tracks_of(desk.store, game) if not track.is_practice)
    return menu(desk, "Remove a track", (Item(track.name, partial(ask, track)) for track in own))
