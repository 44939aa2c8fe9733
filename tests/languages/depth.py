"""Which cases `make test` runs. `make deep` runs them all."""

import pytest


def case(*values, is_quick):
    return pytest.param(*values, marks=[] if is_quick else pytest.mark.deep)


def cases(values, *quick):
    return [case(value, is_quick=value in quick) for value in values]
