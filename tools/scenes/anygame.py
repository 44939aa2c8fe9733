THREE = "game: any-game\nplayers: Mia, Leo, Zoë\ntarget: 20\neffects: sleepy\n"
EIGHT = "game: any-game\nplayers: Maximiliane, Zoë, Maximilian, Leo, Tiny, Trish, Émile, Jo\n"
BIG_SCORES = "".join(
    f"fix score {seat} {1000 + 137 * seat}\neffect {seat} 2 poison\nskip {seat}\n" for seat in range(1, 9)
)
TWO, FOUR = "game: any-game\nplayers: Mia, Leo\n", "game: any-game\nplayers: Mia, Leo, Zoë, Papa\n"
DARTS = TWO + "start: 501\ntarget: 0\nwins: lowest\npoints: -180..0\nover: bust\n"
HEARTS = FOUR + "scoring: hands\nwins: lowest\ntarget: 100\npoints: 0..26\n"
SCRABBLE = TWO + "points: 0..1999\nboxes: rack\ntie: most bingos\n"
CATAN = FOUR + "start: 2\ntarget: 10\npoints: 1..9\nending: own-turn\ntitles: longest road 2, largest army 2\n"
SPADES = FOUR + "scoring: hands\nsides: 1+3, 2+4\ntarget: 500\npoints: -999..999\ncounters: bid, bags\n"
ORCHARD = FOUR + "scoring: none\nsides: 1+2+3+4\n"
TEN = "game: any-game\nplayers: Maximiliane, Zoë, Maximilian, Leo, Tiny, Trish, Émile, Jo, Oma, Sam\n"
TEN_SCORES = "".join(f"points {seat} {3 * seat}\n" for seat in range(1, 11))
A_HAND = "points 1 13\npoints 2 0\npoints 3 7\npoints 4 6\n"

SCENES = {
    "a turn": (THREE, ()),
    "points": (THREE + "points 1 +3\neffect 2 2 frozen\neffect 3 on sleepy\nagain", ()),
    "the reader's throw": (THREE, ("thrown 4+3",)),
    "many points": (THREE, ("points 1", "#1", "#5")),
    "more": (THREE, ("more",)),
    "a skip, reversed": (THREE + "skip 3\nreverse\nnext", ()),
    "eight players": (EIGHT + "points 2 12\npoints 7 -3\nnext", ()),
    "eight players, paged": (EIGHT + BIG_SCORES + "fix turn 7", ()),
    "one score a turn": (DARTS + "points 1 -60\nnext", ()),
    "typing it": (DARTS + "points 1 -60\nnext", ("#4", "#3456")),
    "a bust": (DARTS + "fix score 1 40\npoints 1 -45", ()),
    "a title": (CATAN + "title 2 longest road", ()),
    "who deals": (HEARTS + A_HAND + "deal", ()),
    "round the table": (HEARTS + "points 1 13", ()),
    "the hand, for checking": (HEARTS + A_HAND, ()),
    "ten players": (TEN + "scoring: hands\n" + TEN_SCORES, ()),
    "sides and counters": (SPADES + "points 1 50\npoints 2 -40\ndeal\ncount 2 4 bid\ncount 3 2 bid", ()),
    "a box": (SCRABBLE + "points 1 212\npoints 2 206\nfinish", ("#6", "#7890")),
    "a tie-break": (SCRABBLE + "finish\nbox 1 0 rack\nbox 2 0 rack", ()),
    "together": (ORCHARD, ("result",)),
}
BIG_FACE = {
    "two: effects": "game: any-game\nplayers: Cat, Dog\npoints 1 12\neffect 2 2 frozen\nnext",
    "two: a skip": "game: any-game\nplayers: Cat, Dog\npoints 1 3\nskip 2\nnext",
    "eight": SCENES["eight players"][0],
    "eight, paged": SCENES["eight players, paged"][0],
    "ten": TEN + TEN_SCORES + "next",
}
