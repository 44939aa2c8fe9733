TWO = "game: turbo-team\nplayers: Mia, Leo\nhops: 7\n"
FOUR = "game: turbo-team\nplayers: Maximiliane, Zoë, Maximilian, Leo\nhops: 7\ngentle: yes\n"
UNDER_WAY = "".join(
    f"fix lane {seat} {colour} {squares}\n"
    for seat, lanes in enumerate([(7, 3, 5, 1), (2, 2, 4, 7)], 1)
    for colour, squares in zip(("red", "yellow", "green", "blue"), lanes, strict=True)
)

SCENES = {
    "first throw": (TWO, ()),
    "an order, and the next turn": (TWO + UNDER_WAY + "throw green\nthrow green yellow\nstop", ()),
    "second throw": (TWO + UNDER_WAY + "throw green", ()),
    "one die of three": (TWO + "throw red\nthrow blue trophy", ("green",)),
    "symbols, or stop": (TWO + "throw red", ("more",)),
    "a trophy to spend": (TWO + "fix doo-doo 1 blue\nthrow trophy\nthrow trophy red\nstop", ()),
    "bust": (TWO + "throw doo-doo", ()),
    "stop and win": (TWO + UNDER_WAY + "fix lane 1 yellow 7\nfix lane 1 blue 7\nthrow trophy", ()),
    "four players": (FOUR + UNDER_WAY + "throw doo-doo\nblock green", ()),
    "every colour moves": (FOUR + "throw red\nthrow yellow green\nthrow blue blue red", ()),
    "a gentle bust": (FOUR + "throw red\nthrow yellow green\nthrow doo-doo blue red", ()),
    "someone sits out": (FOUR + "fix doo-doo 3 yellow\nfix out 3 yes", ()),
}
