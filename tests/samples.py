"""What many tests begin from."""

from dataclasses import replace

TURBO = "game: turbo-team\nplayers: Mia, Leo\nhops: 7\n"
KOALA = "game: koala-kart\nplayers: Mia, Leo, Zoë\n"
SONIC = "game: sonic-super-team\nplayers: Mia, Leo, Zoë, Ana\nteams: blue, red, black, yellow\n"
ANY_GAME = "game: any-game\nplayers: Mia, Leo, Zoë\n"


def with_methods(game, **methods):
    """A copy of a game with other functions in place of these."""
    copy = replace(game)
    vars(copy).update(methods)
    return copy
