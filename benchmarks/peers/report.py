"""Medians, ranges and ratios."""

from collections.abc import Callable, Sequence
from statistics import median


def in_turn(runs: int, *measures: Callable[[], float]) -> list[list[float]]:
    """A list of results for each. Taking turns spreads a shared machine's slow minutes over all of them."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [list(results) for results in zip(*rounds, strict=True)]


def spread(values: Sequence[float], digits: int = 1) -> str:
    return f"{median(values):,.{digits}f} ({min(values):,.{digits}f}-{max(values):,.{digits}f})"


def heading(title: str) -> None:
    print(f"\n{title}\n{'':<52}{'ours':>26}{'against':>26}{'ratio':>20}  target")


def row(name: str, ours: list[float], other: list[float], target: float | None, lower_wins: bool = False) -> None:
    """The ratio is taken within each round, and over 1 is in our favour."""
    ratios = [b / a if lower_wins else a / b for a, b in zip(ours, other, strict=True)]
    verdict = "" if target is None else f"{target} {'met' if median(ratios) >= target else 'MISSED'}"
    print(f"{name:<52}{spread(ours):>26}{spread(other):>26}{spread(ratios, 2):>20}  {verdict}")
