#!/usr/bin/python3
"""Runs unattended worlds, judges the ecosystem's outcomes from what they show, and plots each run.

Runs are kept in the output folder and reused, so an interrupted report goes on where it stopped. Empty the folder when
the rules change.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import judge_default
import judge_places
import judge_unaided
from plots import plot_run
from runs import GROUPS, Run, Runs
from verdicts import Verdicts

# Each judge, with the groups of runs that it reads.
JUDGES: list[tuple[Callable[[Runs], Verdicts], set[str]]] = [
    (judge_places.places_and_shoals, {"places"}),
    (judge_unaided.survival, {"unaided"}),
    (judge_unaided.food, {"half-food", "control"}),
    (judge_unaided.lag, {"no-seasons"}),
    (judge_unaided.release, {"no-hunters", "control"}),
    (judge_unaided.warmth, {"warm", "control"}),
    (judge_unaided.defence, {"more-hunters", "control"}),
    (judge_unaided.diet, {"no-krill", "control"}),
    (judge_default.large_start, {"places"}),
    (judge_default.twelve_hours, {"default"}),
    (judge_default.hundred_hours, {"century"}),
    (judge_default.tanks, {"tanks"}),
    (judge_default.recovery, {"worst"}),
]


def observe(program: Path, folder: Path, arguments: str) -> Path:
    kept = folder / (arguments.replace(" ", "_") + ".jsonl")
    if not kept.exists():
        unfinished = kept.with_suffix(".part")
        with unfinished.open("w") as output:
            subprocess.run([program, *arguments.split()], stdout=output, check=True)
        unfinished.rename(kept)
    return kept


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the runs and plots go")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS), metavar="GROUP", help=f"some of: {', '.join(GROUPS)}")
    parser.add_argument("--try", dest="trials", action="append", metavar="'FISH SEED MINUTES [WORD]...'",
                        help="instead, only run and plot this world of bench_observe's; may be repeated")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def main() -> int:
    options = read_options()
    options.folder.mkdir(parents=True, exist_ok=True)
    program = Path(os.environ.get("SHOAL_BIN", "build/bin")) / "bench_observe"
    judges = [] if options.trials else [(judge, groups) for judge, groups in JUDGES if groups - {"control"} <= set(options.only)]
    wanted = {"tried": options.trials} if options.trials else {group: GROUPS[group] for _, groups in judges for group in sorted(groups)}

    with ThreadPoolExecutor(options.jobs) as pool:
        started = {run: pool.submit(observe, program, options.folder, run) for runs in wanted.values() for run in runs}
        observed = {run: Run(run, path.result()) for run, path in started.items()}
    for arguments, run in observed.items():
        plot_run(run, started[arguments].result().with_suffix(".png"))

    runs = {group: [observed[run] for run in members] for group, members in wanted.items()}
    verdicts = [verdict for judge, _ in judges for verdict in judge(runs)]
    for verdict in verdicts:
        print(f"{'ok  ' if verdict.holds else 'FAIL'}  {verdict.outcome:<11} {verdict.measure:<78} {verdict.figures}")
    counts = Counter(verdict.holds for verdict in verdicts)
    print(f"{counts[True]} passed, {counts[False]} failed; the plots are in {options.folder}")
    return 1 if counts[False] else 0


if __name__ == "__main__":
    sys.exit(main())
