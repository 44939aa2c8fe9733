"""What a benchmark reports, and the table that shows it."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_MB, MOST_MB_WITH_THE_PAGE = 56, 72


class Figure(NamedTuple):
    """One row of the report."""

    case: str
    value: str
    target: str = ""
    holds: bool | None = None
    """Whether it meets its target, or None if it has none."""
    detail: str = ""


def ratio(case: str, ours: float, baseline: float, most: float | None, unit: str, detail: str = "") -> Figure:
    """Make a figure of `ours` over `baseline`, whose target is `most` or less."""
    digits = 2 if min(ours, baseline) < 10 else 0
    both = f"{ours:.{digits}f} against {baseline:.{digits}f} {unit}{f'; {detail}' if detail else ''}"
    if most is None:
        return Figure(case, f"{ours / baseline:.2f}x", detail=both)
    return Figure(case, f"{ours / baseline:.2f}x", f"<= {most:g}x", ours / baseline <= most, both)


def at_most(case: str, value: float, most: float, unit: str, detail: str = "") -> Figure:
    return Figure(case, f"{round(value, 2):g} {unit}".strip(), f"<= {most:g} {unit}".strip(), value <= most, detail)


def under(case: str, value: float, limit: float, unit: str, detail: str = "") -> Figure:
    return Figure(case, f"{value:.2f} {unit}", f"< {limit:g} {unit}", value < limit, detail)


def show(title: str, figures: Iterable[Figure]) -> int:
    """Print a table of figures, and return how many missed their targets."""
    print(f"\n{title}", flush=True)
    misses = 0
    for case, value, target, holds, detail in figures:
        verdict = ""
        if holds is not None:
            verdict = "holds" if holds else "MISSES"
        print(f"  {case:<44} {value:>9}  {target:<9} {verdict:<6}  {detail}".rstrip(), flush=True)
        if holds is False:
            misses += 1
    return misses
