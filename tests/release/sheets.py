"""What score sheets have added to the first release's tracker: new entries, and wider limits for numbers."""

import re

_VERBS = ("next", "points", "skip", "again", "reverse", "effect", "clear", "finish")
_SCORES, _POINTS, _TARGETS = range(-999, 10_000), range(-99, 100), range(10_000)


def as_released(described):
    """`legal` without what has been added. All that the release listed must be left."""

    def is_old(entry):
        verb, *words = entry.split()
        if verb != "points":
            return verb in _VERBS
        seat, points = map(int, words)
        return points != 0 and described["players"][seat - 1]["score"] + points in _SCORES

    return list(filter(is_old, described["legal"])) if described["game"] == "any-game" else described["legal"]


def is_added(entry, after):
    """Whether an entry that the release refused is rightly accepted now, with this JSON state after it."""
    if after["game"] != "any-game":
        return False
    if points := re.fullmatch(r"points \S+ (\S+)", entry):
        if int(points[1]) == 0 or int(points[1]) not in _POINTS:
            return True
    elif target := re.fullmatch(r"fix rule target (\S+)", entry):
        return target[1] == "none" or int(target[1]) not in _TARGETS
    elif entry.startswith("fix points "):
        return True
    return any(player["score"] not in _SCORES for player in after["players"])
