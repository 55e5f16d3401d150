"""Places and shoals, at 100,000 fish."""

from collections.abc import Callable
from statistics import mean, mode

from runs import Row, Runs
from targets import Target, at_least, at_most, over, under
from verdicts import Verdicts, each, mean_of


def crowded_places(samples: list[Row]) -> list[str]:
    return [place for place in samples[0]["places"] if mean(sample["places"][place]["share"] for sample in samples) >= 0.03]


def commonest_species(samples: list[Row]) -> set[int]:
    """For each place with 3% of the animals, the species that most samples find commonest there."""
    return {mode(sample["places"][place]["commonest"] for sample in samples) for place in crowded_places(samples)}


def places_and_shoals(runs: Runs) -> Verdicts:
    measures: list[tuple[str, Target, Callable[[list[Row]], float]]] = [
        ("% of schooling fish in groups of 200, least", at_least(50), lambda w: 100 * min(s["in_shoals"] for s in w)),
        ("% of samples with a group of 3,000", over(50), lambda w: 100 * mean(s["largest_shoal"] >= 3000 for s in w)),
        ("median nearest neighbour, least", at_least(10), lambda w: min(s["nearest"] for s in w)),
        ("median nearest neighbour, most", at_most(25), lambda w: max(s["nearest"] for s in w)),
        ("% closer than 6, mean", under(5), lambda w: 100 * mean_of(w, "crowded")),
        ("local polarisation, mean", over(0.7), lambda w: mean_of(w, "polarisation")),
        ("places with 3% of the animals", at_least(5), lambda w: len(crowded_places(w))),
        ("species that are commonest in one of those", at_least(4), lambda w: len(commonest_species(w))),
    ]
    # Each window is at full detail, and has both day and night in it.
    for outcome, minutes in {"10 minutes": (10, 15), "2 hours": (115, 120)}.items():
        for measure, target, value in measures:
            yield each(outcome, measure, target, runs["places"], lambda r: value(r.between(*minutes)))
