from random import Random

import pytest

from tests.depth import case
from tests.fuzz.mutation import mutate
from tests.fuzz.targets import TARGETS, examples


@pytest.mark.parametrize(
    ("name", "changes"),
    [*((name, 20 if name == "entries" else 150) for name in TARGETS), case("entries", 150, is_quick=False)],
)
def test_no_changed_example_breaks_a_parser(name, changes):
    target, random = TARGETS[name], Random(0)
    inputs = examples()[target]
    for raw in inputs + [mutate(random.choice(inputs), inputs, random) for _ in range(changes)]:
        target(raw)
