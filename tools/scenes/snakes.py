TWO = "game: snakes-and-ladders\nplayers: Mia, Leo\n"
SIX = "game: snakes-and-ladders\nplayers: Maximiliane, Zoë, Maximilian, Leo, Ana, Sam\nsix: again\n"

SCENES = {
    "the first turn": (TWO, ()),
    "a move": (TWO + "roll 3", ()),
    "five or six": (TWO + "roll 3", ("more",)),
    "a ladder": (TWO + "roll 4", ()),
    "a snake": (TWO + "fix score 1 85\nroll 2", ()),
    "too high": (TWO + "fix score 1 97\nroll 5", ()),
    "six players, and a 6": (SIX + "fix score 1 92\nroll 6", ()),
}
BIG_FACE = {name: SCENES[name][0] for name in ("a move", "a ladder", "a snake", "six players, and a 6")}
