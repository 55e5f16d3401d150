#!/usr/bin/python3
"""Runs unattended worlds, judges the ecosystem's outcomes from what they report, and plots their populations.

Runs are kept in the output folder and reused, so an interrupted report goes on where it stopped.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from judges import JUDGES, Run, Verdict
from plots import plot_diversity, plot_populations

SEEDS = range(1, 6)

# Each group's runs, as the arguments of bench_observe.
GROUPS: dict[str, list[str]] = {
    "hour": [f"10000 {seed} 60" for seed in SEEDS],
    "unaided": [f"10000 {seed} 30 balance.enabled=0" for seed in SEEDS],
    "warm": [f"10000 {seed} 30 water.warming=4" for seed in SEEDS],
    "tiered": ["10000 1 30 sim.detail=2 watch=700", "10000 1 30 sim.detail=2"],
    "worst": ["10000 1 23 worst=2"],
    "tanks": ["200 1 60", "1000 1 60"],
    "large": [f"100000 {seed} 120 tiers_from=15 tiers_until=114" for seed in (1, 2, 3)],
    "age": ["10000 7 720 sim.detail=2"],
}
LONG = ["large", "age"]


def observe(program: Path, folder: Path, arguments: str) -> Run:
    kept = folder / (arguments.replace(" ", "_") + ".jsonl")
    if not kept.exists():
        unfinished = kept.with_suffix(".part")
        with unfinished.open("w") as output:
            subprocess.run([program, *arguments.split()], stdout=output, check=True)
        unfinished.rename(kept)
    return Run(arguments, [json.loads(line) for line in kept.read_text().splitlines()])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the runs and plots go")
    parser.add_argument("--long", action="store_true", help="add two hours at 100,000 fish on three seeds, and 12 hours at 10,000")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    program = Path(os.environ.get("SHOAL_BIN", "build/bin")) / "bench_observe"

    wanted = {group: runs for group, runs in GROUPS.items() if options.long or group not in LONG}
    with ThreadPoolExecutor(options.jobs) as pool:
        started = {group: [pool.submit(observe, program, options.folder, run) for run in runs] for group, runs in wanted.items()}
        runs = {group: [each.result() for each in futures] for group, futures in started.items()}

    verdicts: list[Verdict] = [verdict for judge in JUDGES for verdict in judge(runs)]
    for verdict in verdicts:
        print(f"{'ok  ' if verdict.holds else 'FAIL'}  {verdict.outcome:<11} {verdict.measure:<66} {verdict.figures}")
    plot_populations(runs["hour"], options.folder / "populations.png")
    plot_diversity(runs.get("age", runs["hour"])[0], options.folder / "diversity.png")
    counts = Counter(verdict.holds for verdict in verdicts)
    print(f"{counts[True]} passed, {counts[False]} failed")
    return 1 if counts[False] else 0


if __name__ == "__main__":
    sys.exit(main())
