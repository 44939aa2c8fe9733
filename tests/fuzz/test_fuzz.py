from random import Random

import pytest

from tests.fuzz.mutation import mutate
from tests.fuzz.targets import TARGETS, examples


@pytest.mark.parametrize("name", TARGETS)
def test_no_changed_example_breaks_a_parser(name):
    target, random = TARGETS[name], Random(0)
    inputs = examples()[target]
    for raw in inputs + [mutate(random.choice(inputs), inputs, random) for _ in range(150)]:
        target(raw)
