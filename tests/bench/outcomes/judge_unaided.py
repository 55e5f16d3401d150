"""The sea with the safety net and the director off. Each figure must hold on three seeds of four."""

from collections.abc import Callable
from statistics import correlation, mean

from runs import BRANCH_MINUTE, HOUR, TRIAL_MINUTES, Row, Run, Runs
from targets import Target, at_least, over, under
from verdicts import Verdict, Verdicts, each, mean_of, over_animals

NEEDED = 3
# Whole years, so that the seasons cancel out.
SETTLED = (TRIAL_MINUTES - 60, TRIAL_MINUTES)
LAST_YEAR = (TRIAL_MINUTES - 20, TRIAL_MINUTES)


def predation_share(run: Run, first_minute: int) -> float:
    deaths = {cause: count - run.at(first_minute)["prey_deaths"][cause] for cause, count in run.last["prey_deaths"].items()}
    return 100 * deaths["predation"] / max(1, sum(deaths.values()))


def survival(runs: Runs) -> Verdicts:
    measures: list[tuple[str, str, Target, Callable[[Run], float]]] = [
        ("Survival", "species at the end", at_least(12), lambda r: len(r.last["species"])),
        ("Survival", "least / N", at_least(0.3), lambda r: min(s["population"] for s in r.samples) / r.fish),
        ("Survival", "% of prey deaths by hunters in hours 10 to 12", at_least(15), lambda r: predation_share(r, 600)),
        ("Food", "% of ticks at capacity", under(5), lambda r: 100 * r.last["ticks_at_capacity"] / (12 * HOUR)),
    ]
    for outcome, measure, target, value in measures:
        yield each(outcome, measure, target, runs["unaided"], value, NEEDED)


def against_control(outcome: str, measure: str, target: Target, treated: list[Run], runs: Runs, value: Callable[[Run, Run], float]) -> Verdict:
    controls = {run.seed: run for run in runs["control"]}
    return each(outcome, measure, target, treated, lambda r: value(r, controls[r.seed]), NEEDED)


def prey_of(samples: list[Row]) -> list[float]:
    return [sample["population"] - sample["hunters"] for sample in samples]


def food(runs: Runs) -> Verdicts:
    yield against_control("Food", "% fewer animals on half the food", at_least(35), runs["half-food"], runs,
                          lambda r, control: 100 * (1 - mean_of(r.between(*SETTLED), "population") / mean_of(control.between(*SETTLED), "population")))


def best_lag(run: Run) -> tuple[float, float]:
    """The strongest correlation of hunters with prey over lags of up to ten minutes either way, and that lag in seconds."""
    samples = run.between(BRANCH_MINUTE, TRIAL_MINUTES)
    prey, hunters, count = prey_of(samples), [sample["hunters"] for sample in samples], len(samples)
    return max((correlation(prey[max(0, -lag):count - max(0, lag)], hunters[max(0, lag):count - max(0, -lag)]), 10 * lag)
               for lag in range(-60, 61))


def lag(runs: Runs) -> Verdicts:
    yield each("Cycles", "seconds by which hunters follow prey, with no seasons", over(0), runs["no-seasons"], lambda r: best_lag(r)[1], NEEDED)
    yield each("Cycles", "correlation at that lag", over(0), runs["no-seasons"], lambda r: best_lag(r)[0], NEEDED)


def release(runs: Runs) -> Verdicts:
    yield against_control("Cycles", "% more prey without hunters", over(0), runs["no-hunters"], runs,
                          lambda r, control: 100 * (mean(prey_of(r.between(*SETTLED))) / mean(prey_of(control.between(*SETTLED))) - 1))


def rise_among_prey(value: Callable[[Row], float]) -> Callable[[Run, Run], float]:
    def level(run: Run) -> float:
        return over_animals([row for row in run.between(*LAST_YEAR, "portrait") if row["food"] != "prey"], value)

    return lambda treated, control: level(treated) - level(control)


def krill_share(species: Row) -> float:
    return 100 * species["genes"]["taste_krill"] / sum(value for gene, value in species["genes"].items() if gene.startswith("taste_"))


def warmth(runs: Runs) -> Verdicts:
    yield against_control("Selection", "rise in preferred degrees in warm water", over(0), runs["warm"], runs,
                          rise_among_prey(lambda row: row["traits"]["temperature"]))


def defence(runs: Runs) -> Verdicts:
    yield against_control("Selection", "rise in armour with more hunters", over(0), runs["more-hunters"], runs,
                          rise_among_prey(lambda row: row["traits"]["armour"]))


def diet(runs: Runs) -> Verdicts:
    yield against_control("Selection", "change in the % of tastes for krill, without it", under(0), runs["no-krill"], runs, rise_among_prey(krill_share))
