"""One function for each outcome. Each reads the runs that it needs, and says what it measured and whether that holds."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import correlation, mean
from typing import Any

MINUTE = 3600
HOUR = 60 * MINUTE
FOUNDERS = 16
Row = dict[str, Any]


class Run:
    def __init__(self, arguments: str, rows: list[Row]) -> None:
        self.fish = int(arguments.split()[0])
        self.samples = [row for row in rows if row["is"] == "sample"]
        self.last = self.samples[-1]
        self.species = [row for row in rows if row["is"] in ("alive", "extinct")]
        self.new_species = [row for row in self.species if row["id"] > FOUNDERS]

    def series(self, key: str) -> list[float]:
        return [sample[key] for sample in self.samples]

    def prey(self) -> list[float]:
        return [sample["population"] - sample["hunters"] for sample in self.samples]

    def at(self, tick: int) -> Row:
        return next(sample for sample in self.samples if sample["tick"] >= tick)


@dataclass
class Verdict:
    outcome: str
    measure: str
    figures: str
    holds: bool


Runs = dict[str, list[Run]]


def each(outcome: str, measure: str, runs: list[Run], value: Callable[[Run], float], least: float = float("-inf"),
         most: float = float("inf"), needed: int | None = None) -> Verdict:
    """Holds if the value is within the bounds in every run, or in `needed` of them."""
    values = [value(run) for run in runs]
    within = sum(least <= each_value <= most for each_value in values)
    return Verdict(outcome, measure, "  ".join(f"{each_value:.3g}" for each_value in values), within >= (needed or len(runs)))


def share(counts: dict[str, int], key: str) -> float:
    return 100 * counts[key] / sum(counts.values())


def schools(runs: Runs) -> Iterator[Verdict]:
    hour = runs["hour"]
    yield each("Schools", "median nearest neighbour, least (10 or more)", hour, lambda r: min(r.series("nearest")), 10)
    yield each("Schools", "median nearest neighbour, most (25 or less)", hour, lambda r: max(r.series("nearest")), most=25)
    yield each("Schools", "% closer than 6, mean (under 5)", hour, lambda r: 100 * mean(r.series("crowded")), most=5)
    yield each("Schools", "local polarisation, mean (over 0.7)", hour, lambda r: mean(r.series("polarisation")), 0.7)
    yield each("Schools", "slowest speed ever (none at rest)", hour, lambda r: min(r.series("slowest")), 0.49)


def population(runs: Runs) -> Iterator[Verdict]:
    def worst_cap_share(run: Run) -> float:
        return max(100 * row["ticks_at_cap"] / max(1, row["tick"] - row["born"]) for row in run.species)

    hour = runs["hour"]
    yield each("Population", "least / N (0.5 or more)", hour, lambda r: min(r.series("population")) / r.fish, 0.5)
    yield each("Population", "most / N (1.5 or less)", hour, lambda r: max(r.series("population")) / r.fish, most=1.5)
    yield each("Population", "mean / N (0.9 or more)", hour, lambda r: mean(r.series("population")) / r.fish, 0.9)
    yield each("Population", "% of ticks at capacity (under 5)", hour, lambda r: 100 * r.last["ticks_at_capacity"] / HOUR, most=5)
    yield each("Population", "% of ticks at its cap, worst species (under 5)", hour, worst_cap_share, most=5)


def turnover(runs: Runs) -> Iterator[Verdict]:
    def hunter_shares(run: Run) -> list[float]:
        return [100 * sample["hunters"] / sample["population"] for sample in run.samples]

    hour = runs["hour"]
    yield each("Turnover", "small fish generations an hour (15 or more)", hour, lambda r: r.last["generation"], 15)
    yield each("Turnover", "hunter generations in 30 minutes (3 or more)", hour, lambda r: r.at(30 * MINUTE)["hunter_generation"], 3)
    yield each("Turnover", "% hunters, least (1 or more)", hour, lambda r: min(hunter_shares(r)), 1)
    yield each("Turnover", "% hunters, most (5 or less)", hour, lambda r: max(hunter_shares(r)), most=5)
    yield each("Turnover", "% of prey deaths by hunters (20 or more)", hour, lambda r: share(r.last["prey_deaths"], "predation"), 20)


def best_lag(run: Run) -> tuple[float, float]:
    """The strongest correlation of hunters with prey over lags of up to five minutes either way, and that lag in seconds."""
    prey, hunters, count = run.prey(), run.series("hunters"), len(run.samples)
    return max((correlation(prey[max(0, -lag):count - max(0, lag)], hunters[max(0, lag):count - max(0, -lag)]), 10 * lag)
               for lag in range(-30, 31))


def cycles(runs: Runs) -> Iterator[Verdict]:
    yield each("Cycles", "seconds by which hunters follow prey (over 0)", runs["hour"], lambda r: best_lag(r)[1], 1)
    yield each("Cycles", "correlation at that lag (over 0)", runs["hour"], lambda r: best_lag(r)[0], 0.01)
    yield each("Cycles", "balance off: fewest of prey or hunters (4 runs of 5)", runs["unaided"],
               lambda r: min(r.prey() + r.series("hunters")), 1, needed=4)


def energy(runs: Runs) -> Iterator[Verdict]:
    for expense, guide in {"swimming": 35, "flight": 25, "foraging": 15, "breeding": 15, "temperature": 10}.items():
        yield each("Energy", f"% on {expense} (guide {guide}, at least 3)", runs["hour"], lambda r: share(r.last["energy"], expense), 3)


def tanks(runs: Runs) -> Iterator[Verdict]:
    yield each("Tanks", "200 and 1,000 fish: mean / N (0.9 or more)", runs["tanks"], lambda r: mean(r.series("population")) / r.fish, 0.9)
    yield each("Tanks", "200 and 1,000 fish: generations an hour (10 or more)", runs["tanks"], lambda r: r.last["generation"], 10)


def recovery(runs: Runs) -> Iterator[Verdict]:
    struck = 2 * MINUTE + 600
    worst = runs["worst"]
    yield each("Worst", "least / N after it", worst, lambda r: min(r.series("population")) / r.fish, most=0.2)
    yield each("Worst", "population / N 20 minutes later (0.5 to 1.5)", worst, lambda r: r.at(struck + 20 * MINUTE)["population"] / r.fish, 0.5, 1.5)
    yield each("Worst", "animals ever seen inside a rock (none)", worst + runs["hour"], lambda r: max(r.series("buried")), most=0)


def tiers(runs: Runs) -> Iterator[Verdict]:
    full, tiered = runs["hour"][0], runs["tiered"]
    measures: dict[str, Callable[[Run], float]] = {
        "population": lambda r: mean(r.series("population")[:len(tiered[0].samples)]),
        "births": lambda r: r.at(30 * MINUTE)["births"],
        "deaths": lambda r: sum(r.at(30 * MINUTE)["prey_deaths"].values()) + sum(r.at(30 * MINUTE)["hunter_deaths"].values()),
    }
    for name, value in measures.items():
        yield each("Tiers", f"{name}, tiered / full (0.85 to 1.15)", tiered, lambda r: value(r) / value(full), 0.85, 1.15)
    yield each("Tiers", "animals ever seen inside a rock (none)", tiered, lambda r: max(r.series("buried")), most=0)


def diversity(runs: Runs) -> Iterator[Verdict]:
    def alive(run: Run) -> list[Row]:
        return [row for row in run.species if row["is"] == "alive"]

    hour = runs["hour"] + runs.get("large", [])
    yield each("Diversity", "species that have lived (50 to 100)", hour, lambda r: len(r.species), 50, 100)
    yield each("Diversity", "extinct (10 or more)", hour, lambda r: len(r.species) - len(alive(r)), 10)
    yield each("Diversity", "alive (20 or more)", hour, lambda r: len(alive(r)), 20)
    yield each("Diversity", "% in the largest species (40 or less)", hour, lambda r: 100 * max(r.last["species"].values()) / r.last["population"], most=40)
    yield each("Diversity", "trophic tiers present (5)", hour, lambda r: len({row["tier"] for row in alive(r)}), 5)
    yield each("Diversity", "% of new species with three generations (a third)", hour,
               lambda r: 100 * mean(row["generations"] >= 3 for row in r.new_species), 100 / 3)
    yield each("Diversity", "divergence, mean (near 0.3 to 0.5)", hour + runs.get("age", []), lambda r: mean(r.series("divergence")), 0.28, 0.52)


def selection(runs: Runs) -> Iterator[Verdict]:
    control = dict(zip(runs["warm"], runs["hour"]))
    yield each("Selection", "rise in preferred degrees over the control (over 0)", runs["warm"],
               lambda r: r.last["celsius"] - control[r].at(r.last["tick"])["celsius"], 0.01)


def age(runs: Runs) -> Iterator[Verdict]:
    def in_hour(run: Run, hour: int, moment: str) -> int:
        rows = [row for row in run.new_species if moment == "born" or row["is"] == "extinct"]
        return sum((hour - 1) * HOUR < row[moment] <= hour * HOUR for row in rows)

    for name, moment in {"arising": "born", "dying": "tick"}.items():
        if "age" in runs:
            yield each("Age", f"species {name}, hour 12 / hour 2 (0.5 or more)", runs["age"], lambda r: in_hour(r, 12, moment) / in_hour(r, 2, moment), 0.5)


def rarity(runs: Runs) -> Iterator[Verdict]:
    pooled = [run for group in ("hour", "warm", "unaided", "large", "age") for run in runs.get(group, [])]
    counts = Counter(row["rarity"] for run in pooled for row in run.new_species)
    yield Verdict("Rarity", "new species pooled (500 or more)", str(counts.total()), counts.total() >= 500)
    for name, (least, most) in {"common": (45, 55), "uncommon": (20, 30), "rare": (10, 20), "epic": (3, 13), "legendary": (1, 4)}.items():
        percent = share(counts, name)
        yield Verdict("Rarity", f"% {name} ({least} to {most})", f"{percent:.1f}", least <= percent <= most)


JUDGES: list[Callable[[Runs], Iterator[Verdict]]] = [
    schools, population, turnover, cycles, energy, tanks, recovery, tiers, diversity, selection, age, rarity,
]
