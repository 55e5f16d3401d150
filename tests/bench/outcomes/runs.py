"""The worlds that the outcomes are judged on, and reading what `bench_observe` printed of each."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

MINUTE = 3600
HOUR = 60 * MINUTE
Row = dict[str, Any]

TIERED, FULL = "sim.detail=2", "sim.detail=1"
UNAIDED = "balance.enabled=0 director.enabled=0"
SEEDS = (1, 2, 3, 4)
BRANCH_MINUTE, TRIAL_MINUTES = 20, 100


def detail_of(seed: int) -> str:
    return FULL if seed == SEEDS[-1] else TIERED


def trials(treatment: str) -> list[str]:
    """Each is its control's world, to the bit, until the treatment begins."""
    return [f"10000 {seed} {TRIAL_MINUTES} {UNAIDED} {TIERED} at={BRANCH_MINUTE} {treatment}".strip() for seed in SEEDS]


# Each group's runs, as the arguments of bench_observe.
GROUPS: dict[str, list[str]] = {
    "places": [f"100000 {seed} 120 {TIERED} at=9 {FULL} at=15 {TIERED} at=114 {FULL}" for seed in SEEDS[:3]],
    "century": [f"4000 1 6000 {TIERED}"],
    "unaided": [f"10000 {seed} 720 {UNAIDED} {detail_of(seed)}" for seed in SEEDS],
    "default": [f"10000 {seed} 720 {detail_of(seed)}" for seed in SEEDS],
    "control": trials(""),
    "half-food": trials("life.food_growth=0.5"),
    "no-seasons": trials("water.seasons=0"),
    "no-hunters": trials("no_hunters=1"),
    "warm": trials("water.warming=4"),
    "more-hunters": trials("release=40"),
    "no-krill": trials("life.krill_growth=0"),
    "tanks": ["200 1 720", "1000 1 720"],
    "worst": ["10000 1 23 at=2 worst=1"],
}


class Run:
    def __init__(self, arguments: str, path: Path) -> None:
        self.fish, self.seed = map(int, arguments.split()[:2])
        self.rows: dict[str, list[Row]] = defaultdict(list)
        with path.open() as lines:
            for row in map(json.loads, lines):
                self.rows[row["is"]].append(row)
        self.samples = self.rows["sample"]
        self.last = self.samples[-1]
        self.born = {row["id"]: row for row in self.rows["born"]}
        # By first parents: the speciations back to a founder, and that founder.
        self.depth: dict[int, int] = {}
        self.founder: dict[int, int] = {}
        for species, row in self.born.items():
            parent = row["parents"][0]
            self.depth[species] = self.depth[parent] + 1 if parent else 0
            self.founder[species] = self.founder[parent] if parent else species

    def between(self, first_minute: float, last_minute: float, kind: str = "sample") -> list[Row]:
        return [row for row in self.rows[kind] if first_minute * MINUTE < row["tick"] <= last_minute * MINUTE]

    def at(self, minute: float) -> Row:
        return next(sample for sample in self.samples if sample["tick"] >= minute * MINUTE)

    def living(self, minute: int) -> list[Row]:
        """The portraits of a tenth minute, which are taken in the tick before it."""
        return self.between(minute - 1, minute, "portrait")


Runs = dict[str, list[Run]]
