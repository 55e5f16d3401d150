"""Pictures of a run: who holds the sea, and what becomes of it."""

from colorsys import hls_to_rgb
from pathlib import Path
from statistics import mean

import matplotlib

matplotlib.use("Agg")
from matplotlib import pyplot  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402

from runs import HOUR, Row, Run  # noqa: E402

MOST_POINTS = 600
SAMPLES_IN_A_YEAR = 120


def stretches(run: Run) -> list[list[Row]]:
    """Of whole years in a long run, where the seasons would be only noise."""
    length = max(1, len(run.samples) // MOST_POINTS)
    if length > SAMPLES_IN_A_YEAR // 12:
        length = -(-length // SAMPLES_IN_A_YEAR) * SAMPLES_IN_A_YEAR
    return [run.samples[first:first + length] for first in range(0, len(run.samples), length)]


def in_family_order(run: Run) -> list[int]:
    children: dict[int, list[int]] = {}
    for species, row in run.born.items():
        children.setdefault(row["parents"][0], []).append(species)
    order, waiting = [], children[0][::-1]
    while waiting:
        order.append(waiting.pop())
        waiting += children.get(order[-1], [])[::-1]
    return order


def stack_species(axes: Axes, run: Run, parts: list[list[Row]], hours: list[float]) -> None:
    """Each species lies beside its first parent, in its own colour."""
    counts = {species: [0.0] * len(parts) for species in in_family_order(run)}
    for index, part in enumerate(parts):
        for sample in part:
            for species, members in sample["species"].items():
                counts[int(species)][index] += members / len(part)
    shown = [species for species, members in counts.items() if max(members) > run.fish / 500]
    genes = [run.born[species]["genes"] for species in shown]
    colours = [hls_to_rgb(each["hue"], 0.35 + 0.35 * each["luminance"], 0.25 + 0.5 * each["saturation"]) for each in genes]
    axes.stackplot(hours, [counts[species] for species in shown], colors=colours, edgecolor="white", linewidth=0.15)
    axes.set(ylabel="animals, by species", xlim=(0, hours[-1]))


def plot_run(run: Run, path: Path) -> None:
    figure, (animals, species, depth, hunters) = pyplot.subplots(4, sharex=True, figsize=(11, 8), layout="constrained", height_ratios=(4, 1, 1, 1))
    parts = stretches(run)
    hours = [part[-1]["tick"] / HOUR for part in parts]
    stack_species(animals, run, parts, hours)
    series = [
        (species, "species alive", lambda s: len(s["species"])),
        (depth, "depth", lambda s: sum(run.depth[int(each)] * members for each, members in s["species"].items()) / max(1, s["population"])),
        (hunters, "hunters", lambda s: s["hunters"]),
    ]
    for axes, label, value in series:
        axes.plot(hours, [mean(map(value, part)) for part in parts], linewidth=1, color="#1b5e83")
        axes.set(ylabel=label, ylim=(0, None))
    hunters.set(xlabel="hours")
    figure.savefig(path, dpi=90)
    pyplot.close(figure)
