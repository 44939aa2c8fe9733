"""Changes to an input that keep most of its words, which changes to single bytes seldom do."""

import re

AWKWARD = [
    *(
        "",
        "0",
        "-1",
        "+1",
        "007",
        "99",
        "1e3",
        "1_0",
        "1.5",
        "nan",
        "inf",
        "9" * 5000,
        "*",
        "*0",
        "*999",
        "-",
        ",",
        ":",
    ),
    *("²", "٣", "İ", "ß", "e\u0301", "🐸", "\u2028", "\x85", "\x1b", "\ufeff", "\ue000", "{0}", "%s", "\\", '"', "#"),
    *("(", "[", "[[1]]", "{a=1}", "true", "1979-05-27", "\n", "\t"),
]


def mutate(raw, others, random):
    """Replace, add or drop a few words, with words of the `others` or awkward ones."""
    words = re.split(rb"([\s,:*=\"-]+)", raw)
    for _ in range(random.randint(1, 3)):
        borrowed = random.choice(random.choice(others).split() or [b""])
        word = random.choice([borrowed, b"%d" % random.randrange(10), random.choice(AWKWARD).encode()])
        at = random.randrange(len(words))
        words[at] = random.choice([word, word, words[at] + word, words[at] + b" " + word])
    return b"".join(words)
