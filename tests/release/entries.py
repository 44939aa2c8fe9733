"""Every form of entry that the releases took, and random ways to fill one in, well or badly."""

import re

_COMMON_FIXES = "fix turn SEAT; fix winner SEAT; fix head-start SEAT N"
_OUT = "fix out SEAT YES"
_FORMS = {
    "turbo-team": f"""
        throw FACE; throw FACE FACE; throw FACE FACE FACE; stop; trophy COLOUR; trophy clear; block COLOUR;
        fix lane SEAT COLOUR N; fix doo-doo SEAT COLOUR; fix doo-doo centre; fix rule hops N; fix rule gentle YES;
        {_OUT}; {_COMMON_FIXES}""",
    "koala-kart": f"""
        roll N N; roll stop; ramp; ramp PLACE; ramp PLACE-PLACE; line; land SPACE; hit TRAP; turbo; dart SEAT;
        trade SEAT; discard; hearts SEAT; hearts SEAT LINE; rod SEAT; rod SEAT LINE; leave TRAP; leave TRAP PLACE; end;
        fix laps SEAT N; fix cards SEAT N; fix effects SEAT WHICH; fix direction WAY; fix drives N; fix traps TRAP N;
        fix lay TRAP PLACE; fix lift TRAP PLACE; fix place SEAT PLACE; fix steps N; fix space SPACE PLACE;
        fix insert PLACE; fix remove PLACE; fix bridge PLACE PLACE; fix no-bridge PLACE PLACE; fix track off;
        fix rule laps N; fix rule dice SUM; {_OUT}; {_COMMON_FIXES}""",
    "sonic-super-team": f"""
        card TEAM N; card special; run FIGURE; bonus BOOST SEAT; land GROUND; back; jump SEAT FIGURE;
        jump SEAT FIGURE none; fix on FIGURE GROUND; fix on FIGURE GROUND PLACE; fix bonus SEAT N; fix hand SEAT N;
        fix hands N; fix deal N; fix landing PLACE; fix square PLACE SQUARE; fix add-square PLACE;
        fix remove-square PLACE; fix track off; fix rule special SPECIAL; fix rule boosts BOOSTS; {_COMMON_FIXES}""",
    "any-game": f"""
        next; points SEAT POINTS; skip SEAT; again; reverse; effect SEAT TURNS EFFECT; clear SEAT EFFECT; finish;
        fix score SEAT POINTS; fix round N; fix skip SEAT YES; fix again YES; fix reversed YES;
        fix effect SEAT EFFECT TURNS; fix rule wins WINS; fix rule target PLACE; {_OUT}; {_COMMON_FIXES}""",
}
_JOIN = "fix join NAME"
_OF_THE_SECOND = {
    "turbo-team": _JOIN,
    "koala-kart": f"total N; fix anyway dart SEAT; fix anyway trade SEAT; fix anyway turbo; {_JOIN}",
    "sonic-super-team": "fix anyway bonus BOOST SEAT; fix anyway card TEAM N; fix anyway jump SEAT FIGURE",
    "any-game": f"""
        bust; deal; last; lose; win SEAT; win SEAT SEAT; eliminate SEAT; timeout SEAT; title SEAT TITLE;
        title none TITLE; count SEAT N COUNTER; box SEAT POINTS BOX; fix points SEAT N POINTS; fix box SEAT BOX POINTS;
        fix rule rounds N; fix rule floor POINTS; fix rule ending ENDING; fix rule over OVER;
        fix rule tie TIE; fix rule step N; {_JOIN}""",
    "yahtzee": f"""
        dice DIE DIE DIE DIE DIE; dice 6 6 6 6 6; fill ROW PLACE; fix box SEAT ROW PLACE; fix box SEAT ROW open;
        fix extra SEAT PLACE; fix rule rules RULES; fix turn SEAT; fix winner SEAT; {_OUT}; {_JOIN}""",
    "snakes-and-ladders": f"roll N; fix rule jumps PLACE-PLACE; {_OUT}; {_COMMON_FIXES}; {_JOIN}",
}


def _listed(forms):
    return [" ".join(form.split()) for form in forms.split(";")]


FIRST_FORMS = {game: _listed(forms) for game, forms in _FORMS.items()}
FORMS = {game: FIRST_FORMS.get(game, []) + _listed(forms) for game, forms in _OF_THE_SECOND.items()}

_WORDS = {
    "YES": "yes|no",
    "COLOUR": "red|yellow|green|blue",
    "FACE": "red|yellow|green|blue|trophy|doo-doo",
    "SPACE": "plain|surprise|turbo|backwards",
    "TRAP": "fence|thorns|backwards",
    "LINE": "+line|-line",
    "WHICH": "none|skip|backwards|both",
    "WAY": "forwards|backwards",
    "SUM": "add|multiply",
    "TEAM": "blue|red|black|yellow",
    "FIGURE": "sonic|tails|amy|knuckles|shadow|silver|metal|rouge",
    "BOOST": "speed|super|shield|air",
    "GROUND": "plain|bonus|ring|spikes|loop|finish|home",
    "SQUARE": "plain|bonus|ring|spikes|loop|ring/spikes|ring/plain|spikes/plain",
    "SPECIAL": "turn|replaced",
    "BOOSTS": "any|one",
    "EFFECT": "shield|frozen|double|poison|wet feet|slow",
    "TURNS": "1|2|3|5|on|off",
    "WINS": "highest|lowest",
    "POINTS": "+1|+2|5|+10|-1|-7|+99|-99|-999|9999",
    "NAME": "oma|sam|mia",
    "TITLE": "crown|longest road|wooden spoon",
    "COUNTER": "phase|bid|tricks won",
    "BOX": "rack|tickets|longest route",
    "ENDING": "now|round|others|all|own-turn|out",
    "OVER": "none|bust|5",
    "TIE": "shared|play on|most tickets",
    "ROW": "ones|fours|sixes|three-of-a-kind|full-house|large-straight|yahtzee|chance",
    "RULES": "yahtzee|kniffel",
    "DIE": "1|2|3|4|5|6",
    "N": "0|1|1|2|2|3|3|4|5|6|7",
}
# Each limit of the four games with the number beyond it, and numbers as people mistype them.
_ODD = "-1000 -100 -1 -0 0 +1 01 1.0 ٣ 8 9 10 11 16 17 20 21 36 37 99 100 499 500 10000 99999 100000 1000000 x none off"


def filled(form, seats, squares, random):
    def word(slot):
        if slot[0] == "SEAT":
            return str(random.randint(1, seats))
        return str(random.randint(0, squares)) if slot[0] == "PLACE" else random.choice(_WORDS[slot[0]].split("|"))

    return re.sub("[A-Z]+", word, form)


def is_of_form(entry, form):
    def pattern(slot):
        words = _WORDS.get(slot[0], "1")
        return "[+-]?[0-9]+" if words.split("|")[-1].isdigit() else f"({words.replace('+', '[+]')})"

    return bool(re.fullmatch(re.sub("[A-Z]+", pattern, form), entry))


def mangled(entry, other, random):
    """With a word dropped, added, moved, changed, or off by one."""
    words = entry.split()
    at = random.randrange(len(words)) if random.random() < 0.3 else len(words) - 1
    odd = random.choice(random.choice([_ODD, other]).split())
    numbers = [index for index, word in enumerate(words) if word.isdecimal()]
    match random.randrange(6):
        case 0 if len(words) > 1:
            del words[at]
        case 1:
            words.append(odd)
        case 2:
            words[1:] = random.sample(words[1:], len(words) - 1)
        case 3 | 4 if numbers:
            at = random.choice(numbers)
            words[at] = random.choice([str(int(words[at]) + random.choice([-1, 1])), random.choice(_ODD.split())])
        case _:
            words[at] = odd
    return " ".join(words)
