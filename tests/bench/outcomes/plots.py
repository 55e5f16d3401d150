"""The two pictures of the outcomes report."""

from pathlib import Path

import matplotlib

matplotlib.use("Agg")
from matplotlib import pyplot  # noqa: E402

from judges import FOUNDERS, HOUR, MINUTE, Run  # noqa: E402


def plot_populations(runs: list[Run], path: Path) -> None:
    figure, (prey, hunters) = pyplot.subplots(2, sharex=True, figsize=(9, 5), layout="constrained")
    for seed, run in enumerate(runs, 1):
        minutes = [tick / MINUTE for tick in run.series("tick")]
        prey.plot(minutes, run.prey(), linewidth=1, label=f"seed {seed}")
        hunters.plot(minutes, run.series("hunters"), linewidth=1)
    prey.set(ylabel="prey", ylim=(0, 1.5 * runs[0].fish))
    prey.legend(ncol=len(runs), loc="lower center", frameon=False)
    hunters.set(ylabel="hunters", xlabel="minutes", ylim=(0, None))
    figure.savefig(path, dpi=90)


def plot_diversity(run: Run, path: Path) -> None:
    figure, (animals, species) = pyplot.subplots(2, sharex=True, figsize=(9, 5.5), layout="constrained", height_ratios=(2, 1))
    samples = run.samples[::max(1, len(run.samples) // 720)]
    hours = [sample["tick"] / HOUR for sample in samples]
    ids = sorted(row["id"] for row in run.species)
    colours = [pyplot.cm.Blues(0.3 + 0.2 * (each % 3)) if each <= FOUNDERS else pyplot.cm.tab20b(each * 7 % 20) for each in ids]
    animals.stackplot(hours, [[sample["species"].get(str(each), 0) for sample in samples] for each in ids], colors=colours, linewidth=0)
    animals.set(ylabel="animals, by species (founders in pale blue)", xlim=(0, hours[-1]))
    species.plot(hours, [len(sample["species"]) for sample in samples], linewidth=1)
    species.set(ylabel="species alive", xlabel="hours", ylim=(0, 64))
    figure.savefig(path, dpi=90)
