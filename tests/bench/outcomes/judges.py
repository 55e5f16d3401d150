"""One function for each outcome. Each reads the runs that it needs, and says what it measured and whether that holds.

Every target is the one in docs/outcomes.md, with no margin.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import correlation, mean, mode
from typing import Any

from targets import Target, at_least, at_most, between, over, under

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

    def between(self, first_minute: int, last_minute: int) -> list[Row]:
        return [sample for sample in self.samples if first_minute * MINUTE < sample["tick"] <= last_minute * MINUTE]


@dataclass
class Verdict:
    outcome: str
    measure: str
    figures: str
    holds: bool


Runs = dict[str, list[Run]]


def each(outcome: str, measure: str, target: Target, runs: list[Run], value: Callable[[Run], float], needed: int | None = None) -> Verdict:
    """Holds if the value meets the target in every run, or in `needed` of them."""
    values = [value(run) for run in runs]
    met = sum(map(target.is_met, values))
    words = f"{target.words} in {needed} runs" if needed else target.words
    return Verdict(outcome, f"{measure} ({words})", "  ".join(f"{each_value:.3g}" for each_value in values), met >= (needed or len(runs)))


def share(counts: dict[str, int], key: str) -> float:
    return 100 * counts[key] / sum(counts.values())


def schools(runs: Runs) -> Iterator[Verdict]:
    hour = runs["hour"]
    yield each("Schools", "median nearest neighbour, least", at_least(10), hour, lambda r: min(r.series("nearest")))
    yield each("Schools", "median nearest neighbour, most", at_most(25), hour, lambda r: max(r.series("nearest")))
    yield each("Schools", "% closer than 6, mean", under(5), hour, lambda r: 100 * mean(r.series("crowded")))
    yield each("Schools", "local polarisation, mean", over(0.7), hour, lambda r: mean(r.series("polarisation")))
    yield each("Schools", "slowest speed ever", at_least(0.5), hour, lambda r: min(r.series("slowest")))


def crowded_places(samples: list[Row]) -> list[str]:
    return [place for place in samples[0]["places"] if mean(sample["places"][place]["share"] for sample in samples) >= 0.03]


def commonest_species(samples: list[Row]) -> set[int]:
    """For each place with 3% of the animals, the species that most samples find commonest there."""
    return {mode(sample["places"][place]["commonest"] for sample in samples) for place in crowded_places(samples)}


def places_and_shoals(runs: Runs) -> Iterator[Verdict]:
    measures: list[tuple[str, Target, Callable[[list[Row]], float]]] = [
        ("% of schooling fish in groups of 200, least", at_least(50), lambda w: 100 * min(s["in_shoals"] for s in w)),
        ("% of samples with a group of 3,000", over(50), lambda w: 100 * mean(s["largest_shoal"] >= 3000 for s in w)),
        ("median nearest neighbour, least", at_least(10), lambda w: min(s["nearest"] for s in w)),
        ("median nearest neighbour, most", at_most(25), lambda w: max(s["nearest"] for s in w)),
        ("% closer than 6, mean", under(5), lambda w: 100 * mean(s["crowded"] for s in w)),
        ("local polarisation, mean", over(0.7), lambda w: mean(s["polarisation"] for s in w)),
        ("places with 3% of the animals", at_least(5), lambda w: len(crowded_places(w))),
        ("species that are commonest in one of those", at_least(4), lambda w: len(commonest_species(w))),
    ]
    # Each window is at full detail, and has both day and night in it.
    for outcome, minutes in {"10 minutes": (10, 15), "2 hours": (115, 120)}.items():
        for measure, target, value in measures if "large" in runs else []:
            yield each(outcome, measure, target, runs["large"], lambda r: value(r.between(*minutes)))


def population(runs: Runs) -> Iterator[Verdict]:
    def worst_cap_share(run: Run) -> float:
        return max(100 * row["ticks_at_cap"] / max(1, row["tick"] - row["born"]) for row in run.species)

    hour = runs["hour"]
    yield each("Population", "least / N", at_least(0.5), hour, lambda r: min(r.series("population")) / r.fish)
    yield each("Population", "most / N", at_most(1.5), hour, lambda r: max(r.series("population")) / r.fish)
    yield each("Population", "mean / N", at_least(0.9), hour, lambda r: mean(r.series("population")) / r.fish)
    yield each("Population", "% of ticks at capacity", under(5), hour, lambda r: 100 * r.last["ticks_at_capacity"] / HOUR)
    yield each("Population", "% of ticks at its cap, worst species", under(5), hour, worst_cap_share)


def turnover(runs: Runs) -> Iterator[Verdict]:
    def hunter_shares(run: Run) -> list[float]:
        return [100 * sample["hunters"] / sample["population"] for sample in run.samples]

    hour = runs["hour"]
    yield each("Turnover", "small fish generations an hour", at_least(15), hour, lambda r: r.last["generation"])
    yield each("Turnover", "hunter generations in 30 minutes", at_least(3), hour, lambda r: r.at(30 * MINUTE)["hunter_generation"])
    yield each("Turnover", "% hunters, least", at_least(1), hour, lambda r: min(hunter_shares(r)))
    yield each("Turnover", "% hunters, most", at_most(5), hour, lambda r: max(hunter_shares(r)))
    yield each("Turnover", "% of prey deaths by hunters", at_least(20), hour, lambda r: share(r.last["prey_deaths"], "predation"))


def best_lag(run: Run) -> tuple[float, float]:
    """The strongest correlation of hunters with prey over lags of up to five minutes either way, and that lag in seconds."""
    prey, hunters, count = run.prey(), run.series("hunters"), len(run.samples)
    return max((correlation(prey[max(0, -lag):count - max(0, lag)], hunters[max(0, lag):count - max(0, -lag)]), 10 * lag)
               for lag in range(-30, 31))


def cycles(runs: Runs) -> Iterator[Verdict]:
    yield each("Cycles", "seconds by which hunters follow prey", over(0), runs["hour"], lambda r: best_lag(r)[1])
    yield each("Cycles", "correlation at that lag", over(0), runs["hour"], lambda r: best_lag(r)[0])
    yield each("Cycles", "balance off: fewest of prey or hunters", over(0), runs["unaided"],
               lambda r: min(r.prey() + r.series("hunters")), needed=4)


def energy(runs: Runs) -> Iterator[Verdict]:
    for expense, guide in {"swimming": 35, "flight": 25, "foraging": 15, "breeding": 15, "temperature": 10}.items():
        yield each("Energy", f"% on {expense} (guide {guide})", at_least(3), runs["hour"], lambda r: share(r.last["energy"], expense))


def tanks(runs: Runs) -> Iterator[Verdict]:
    yield each("Tanks", "200 and 1,000 fish: mean / N", at_least(0.9), runs["tanks"], lambda r: mean(r.series("population")) / r.fish)
    yield each("Tanks", "200 and 1,000 fish: generations an hour", at_least(10), runs["tanks"], lambda r: r.last["generation"])


def recovery(runs: Runs) -> Iterator[Verdict]:
    struck = 2 * MINUTE + 600
    worst = runs["worst"]
    yield each("Worst", "least / N after it", at_most(0.2), worst, lambda r: min(r.series("population")) / r.fish)
    yield each("Worst", "population / N 20 minutes later", between(0.5, 1.5), worst, lambda r: r.at(struck + 20 * MINUTE)["population"] / r.fish)
    yield each("Worst", "animals ever seen inside a rock", at_most(0), worst + runs["hour"], lambda r: max(r.series("buried")))


def tiers(runs: Runs) -> Iterator[Verdict]:
    full, tiered = runs["hour"][0], runs["tiered"]
    measures: dict[str, Callable[[Run], float]] = {
        "population": lambda r: mean(r.series("population")[:len(tiered[0].samples)]),
        "births": lambda r: r.at(30 * MINUTE)["births"],
        "deaths": lambda r: sum(r.at(30 * MINUTE)["prey_deaths"].values()) + sum(r.at(30 * MINUTE)["hunter_deaths"].values()),
    }
    for name, value in measures.items():
        yield each("Tiers", f"{name}, tiered / full", between(0.85, 1.15), tiered, lambda r: value(r) / value(full))
    yield each("Tiers", "animals ever seen inside a rock", at_most(0), tiered, lambda r: max(r.series("buried")))


def diversity(runs: Runs) -> Iterator[Verdict]:
    def alive(run: Run) -> list[Row]:
        return [row for row in run.species if str(row["id"]) in run.at(HOUR)["species"]]

    def lived(run: Run) -> list[Row]:
        return [row for row in run.species if row["born"] <= HOUR]

    hour = runs["hour"] + runs.get("large", [])[:1]
    yield each("Diversity", "species that have lived", between(50, 100), hour, lambda r: len(lived(r)))
    yield each("Diversity", "extinct", at_least(10), hour, lambda r: len(lived(r)) - len(alive(r)))
    yield each("Diversity", "alive", at_least(20), hour, lambda r: len(alive(r)))
    yield each("Diversity", "% in the largest species", at_most(40), hour, lambda r: 100 * max(r.at(HOUR)["species"].values()) / r.at(HOUR)["population"])
    yield each("Diversity", "trophic tiers present", at_least(5), hour, lambda r: len({row["tier"] for row in alive(r)}))
    yield each("Diversity", "% of new species with three generations", at_least(100 / 3), hour,
               lambda r: 100 * mean(row["generations"] >= 3 for row in r.new_species))
    yield each("Diversity", "divergence, mean", between(0.3, 0.5), hour + runs.get("age", []), lambda r: mean(r.series("divergence")))


def selection(runs: Runs) -> Iterator[Verdict]:
    control = dict(zip(runs["warm"], runs["hour"]))
    yield each("Selection", "rise in preferred degrees over the control", over(0), runs["warm"],
               lambda r: r.last["celsius"] - control[r].at(r.last["tick"])["celsius"])


def age(runs: Runs) -> Iterator[Verdict]:
    def in_hour(run: Run, hour: int, moment: str) -> int:
        rows = [row for row in run.new_species if moment == "born" or row["is"] == "extinct"]
        return sum((hour - 1) * HOUR < row[moment] <= hour * HOUR for row in rows)

    for name, moment in {"arising": "born", "dying": "tick"}.items():
        if "age" in runs:
            yield each("Age", f"species {name}, hour 12 / hour 2", at_least(0.5), runs["age"], lambda r: in_hour(r, 12, moment) / in_hour(r, 2, moment))


def rarity(runs: Runs) -> Iterator[Verdict]:
    pooled = [run for group in ("hour", "warm", "unaided", "large", "age") for run in runs.get(group, [])]
    counts = Counter(row["rarity"] for run in pooled for row in run.new_species)
    rows = [("new species pooled", at_least(500), float(counts.total()))]
    shares = {"common": between(45, 55), "uncommon": between(20, 30), "rare": between(10, 20), "epic": between(3, 13), "legendary": between(1, 4)}
    rows += [(f"% {name}", target, share(counts, name)) for name, target in shares.items()]
    for measure, target, value in rows:
        yield Verdict("Rarity", f"{measure} ({target.words})", f"{value:.4g}", target.is_met(value))


JUDGES: list[Callable[[Runs], Iterator[Verdict]]] = [
    schools, places_and_shoals, population, turnover, cycles, energy, tanks, recovery, tiers, diversity, selection, age, rarity,
]
