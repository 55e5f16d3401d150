"""What a judge says of one figure."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from statistics import mean

from runs import Row, Run
from targets import Target


@dataclass
class Verdict:
    outcome: str
    measure: str
    figures: str
    holds: bool


Verdicts = Iterator[Verdict]


def each(outcome: str, measure: str, target: Target, runs: list[Run], value: Callable[[Run], float], needed: int | None = None) -> Verdict:
    """Holds if the value meets the target in every run, or in `needed` of them."""
    values = [value(run) for run in runs]
    met = sum(map(target.is_met, values))
    words = f"{target.words} in {needed} runs" if needed else target.words
    return Verdict(outcome, f"{measure} ({words})", "  ".join(f"{each_value:.3g}" for each_value in values), met >= (needed or len(runs)))


def mean_of(rows: Iterable[Row], key: str) -> float:
    return mean(row[key] for row in rows)


def over_animals(portraits: list[Row], value: Callable[[Row], float]) -> float:
    """The mean of a value of each species, weighted by its members."""
    return sum(row["population"] * value(row) for row in portraits) / max(1, sum(row["population"] for row in portraits))
