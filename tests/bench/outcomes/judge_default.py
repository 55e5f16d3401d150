"""The sea with default settings: its first hour, its first twelve, its first hundred, and the worst that can befall it."""

from itertools import combinations
from math import dist, sqrt
from statistics import mean

from runs import HOUR, Row, Run, Runs
from targets import at_least, at_most, between, over, under
from verdicts import Verdicts, each, mean_of, over_animals

DRAWN_GENES = 28
SLOTS_FOR_NEW_SPECIES = 48
LATE = (90 * 60, 100 * 60)


def lively_start(runs: list[Run], where: str) -> Verdicts:
    def lived(run: Run) -> int:
        return sum(row["tick"] <= HOUR for row in run.born.values())

    yield each("Start", f"species that have lived after an hour, {where}", between(50, 100), runs, lived)
    yield each("Start", f"extinct by then, {where}", at_least(10), runs, lambda r: lived(r) - len(r.at(60)["species"]))


def large_start(runs: Runs) -> Verdicts:
    yield from lively_start(runs["places"], "at 100,000")


def population(runs: list[Run], where: str) -> Verdicts:
    yield each("Population", f"mean / N, {where}", at_least(0.8), runs, lambda r: mean_of(r.samples, "population") / r.fish)
    yield each("Population", f"% hunters, mean, {where}", between(1, 6), runs, lambda r: 100 * mean_of(r.samples, "hunters") / mean_of(r.samples, "population"))
    yield each("Population", f"immigrants as a % of births, {where}", under(2), runs, lambda r: 100 * r.last["immigrants"] / r.last["births"])
    yield each("Pictures", f"% of animals with a picture within 0.05, least, {where}", at_least(95), runs,
               lambda r: 100 * min(over_animals(portraits, lambda row: row["picture_error"] <= 0.05) for portraits in sittings(r)))
    yield each("Soundness", f"animals ever seen inside a rock, {where}", at_most(0), runs, lambda r: max(s["buried"] for s in r.samples))


def sittings(run: Run) -> list[list[Row]]:
    by_tick: dict[int, list[Row]] = {}
    for row in run.rows["portrait"]:
        by_tick.setdefault(row["tick"], []).append(row)
    return list(by_tick.values())


def depth_at(run: Run, minute: int) -> float:
    return over_animals(run.living(minute), lambda row: run.depth[row["id"]])


def history(runs: list[Run], where: str) -> Verdicts:
    def oldest_newcomer(run: Run) -> float:
        return max((12 * HOUR - run.born[row["id"]]["tick"]) / HOUR for row in run.living(720) if row["origin"] != "founder")

    yield each("History", f"% of animals in new species at hour 12, {where}", over(50), runs,
               lambda r: 100 * over_animals(r.living(720), lambda row: row["origin"] != "founder"))
    yield each("History", f"depth at hour 12, {where}", at_least(3), runs, lambda r: depth_at(r, 720))
    yield each("History", f"hours that the oldest new species has lasted, {where}", at_least(4), runs, oldest_newcomer)


def twelve_hours(runs: Runs) -> Verdicts:
    yield from lively_start(runs["default"], "at 10,000")
    yield from population(runs["default"], "at 10,000")
    yield from history(runs["default"], "at 10,000")


def no_end(century: list[Run]) -> Verdicts:
    def new_alive(run: Run, sample: Row) -> int:
        return sum(run.depth[int(species)] > 0 for species in sample["species"])

    def late_sittings(run: Run) -> list[list[Row]]:
        return [portraits for portraits in sittings(run) if portraits[0]["tick"] > 90 * HOUR]

    yield each("No end", "new species an hour", at_least(10), century, lambda r: len(r.between(*LATE, "born")) / 10)
    yield each("No end", "species alive, mean", at_least(20), century, lambda r: mean(len(s["species"]) for s in r.between(*LATE)))
    yield each("No end", "species alive, least", at_least(20), century, lambda r: min(len(s["species"]) for s in r.between(*LATE)))
    yield each("No end", "% in the largest species, most", at_most(40), century,
               lambda r: max(100 * max(s["species"].values()) / s["population"] for s in r.between(*LATE)))
    yield each("No end", "trophic tiers, least", at_least(5), century, lambda r: min(len({row["tier"] for row in each_time}) for each_time in late_sittings(r)))
    yield each("No end", "% of the time with the slots full", under(5), century,
               lambda r: 100 * mean(new_alive(r, s) >= SLOTS_FOR_NEW_SPECIES for s in r.between(*LATE)))


def gene_distance(a: Row, b: Row) -> float:
    return dist(list(a["genes"].values())[:DRAWN_GENES], list(b["genes"].values())[:DRAWN_GENES]) / sqrt(DRAWN_GENES)


def variety(century: list[Run]) -> Verdicts:
    def span(living: list[Row]) -> float:
        return max(row["traits"]["size"] for row in living) / min(row["traits"]["size"] for row in living)

    yield each("Variety", "longest species over shortest", at_least(6), century, lambda r: span(r.living(6000)))
    yield each("Variety", "% within a tenth of the least length", under(25), century,
               lambda r: 100 * over_animals(r.living(6000), lambda row: row["least_long"] / row["population"]))
    yield each("Variety", "mean gene distance", at_least(0.25), century, lambda r: mean(gene_distance(*pair) for pair in combinations(r.living(6000), 2)))


def way_of(species: Row) -> dict[str, str]:
    return {"main food": species["food"], "place": max(species["places"], key=species["places"].get), "trophic tier": species["tier"]}


def new_ways(century: list[Run]) -> Verdicts:
    def changed(run: Run, what: str) -> int:
        """Species that for an hour, with 50 members or more, lived as their founder never did in the first."""
        founders: dict[int, set[str]] = {}
        for row in run.between(-1, 60, "portrait"):
            founders.setdefault(row["id"], set()).add(way_of(row)[what])
        others = [row["id"] for row in run.rows["portrait"]
                  if row["population"] >= 50 and way_of(row)[what] not in founders[run.founder[row["id"]]]]
        return sum(others.count(species) >= 6 for species in set(others))

    for what in ("main food", "place", "trophic tier"):
        yield each("New ways", f"species with another {what} than their founder's", at_least(1), century, lambda r: changed(r, what))


def hundred_hours(runs: Runs) -> Verdicts:
    century = runs["century"]
    yield from population(century, "at 4,000")
    yield from history(century, "at 4,000")
    yield each("History", "depth at hour 100", at_least(12), century, lambda r: depth_at(r, 6000))
    yield from no_end(century)
    yield from variety(century)
    yield from new_ways(century)


def tanks(runs: Runs) -> Verdicts:
    yield each("Tanks", "mean / N at 200 and 1,000", at_least(0.8), runs["tanks"], lambda r: mean_of(r.samples, "population") / r.fish)


def recovery(runs: Runs) -> Verdicts:
    struck = 2 + 10 / 60
    worst = runs["worst"]
    yield each("Recovery", "least / N after the worst", at_most(0.2), worst, lambda r: min(s["population"] for s in r.samples) / r.fish)
    yield each("Recovery", "population / N 20 minutes later", over(0.5), worst, lambda r: r.at(struck + 20)["population"] / r.fish)
    yield each("Soundness", "animals ever seen inside a rock", at_most(0), worst, lambda r: max(s["buried"] for s in r.samples))
