import re

import pytest

from benchmarks.__main__ import BENCHMARKS
from benchmarks.figures import show
from benchmarks.size import TRIAL

EVERY_KIND = pytest.param(TRIAL._replace(most_kinds=None), id="every kind", marks=pytest.mark.deep)
VALUE = r"-?\d+(\.\d+)?(x| ms| MB| bytes| %)|(none )?lost"


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    """One folder for all, since it holds the compiled modules."""
    return tmp_path_factory.mktemp("benchmarks")


@pytest.mark.parametrize("name", BENCHMARKS)
@pytest.mark.parametrize("size", [pytest.param(TRIAL, id="one kind"), EVERY_KIND])
def test_a_benchmark_gives_well_formed_figures(scratch, capsys, size, name):
    title, measure = BENCHMARKS[name]
    figures = list(measure(scratch, size))
    assert any(figure.target for figure in figures)
    assert len({figure.case for figure in figures}) == len(figures)
    for figure in figures:
        assert re.fullmatch(VALUE, figure.value), figure
        assert isinstance(figure.holds, bool) if figure.target else figure.holds is None, figure
    assert show(title, figures) == capsys.readouterr().out.count("MISSES")
