"""Which cases `make test` runs. `make deep` runs them all."""

import pytest


def case(*values, is_quick):
    return pytest.param(*values, marks=[] if is_quick else pytest.mark.deep)


def cases(values, *quick):
    return [case(value, is_quick=value in quick) for value in values]


def sizes(name, quick, deep):
    """Parametrize a test with a small size for `make test`, and a large one that only `make deep` runs."""
    return pytest.mark.parametrize(name, cases([quick, deep], quick))
