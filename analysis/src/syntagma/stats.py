"""Spread over seeds, choice of settings, and significance tests.

A run may be named in any way that Results.run accepts. The default metric is the benchmark's
first. Every test is two-sided.
"""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from syntagma import metrics, sweep
from syntagma.arrays import Floats
from syntagma.errors import InputError, unknown
from syntagma.results import Results, RunChoice
from syntagma.run import Run
from syntagma.score_items import Score, items_of_scores

Correction = Literal["holm", "bonferroni", "benjamini-hochberg", "none"]

_CELLS_AT_ONCE = 100_000  # resamples × items, so that the work stays in the processor's cache
_MOST_PAIRS = 5000


@dataclass(frozen=True)
class Difference:
    """The difference of two runs' scores, a − b, with its 95% percentile interval."""

    a: float
    b: float
    difference: float
    ci_low: float
    ci_high: float
    p: float


@dataclass(frozen=True)
class SignTest:
    """How often run a does better and worse than run b. Ties are left out of `p`."""

    wins: int
    losses: int
    ties: int
    p: float


def over_seeds(results: Results) -> pd.DataFrame:
    """For each setting of the other keys, benchmark and metric: mean, std, min and max over seeds.

    `seeds` counts the runs. `std` is the sample's, and NaN for one run. A score that is undefined
    for any seed is undefined here, since leaving that seed out would bias the mean.
    """
    keys = sweep.without_seeds(results.keys)
    groups = results.scores.groupby([*keys, "benchmark", "metric"], dropna=False, sort=False)
    values = groups["value"]
    summary = values.agg(["mean", "std", "min", "max"])
    summary[values.count() < values.size()] = np.nan
    return summary.assign(seeds=values.size()).reset_index()


def _sharing_items(results: Results, runs: Iterable[str], score: Score) -> set[Score]:
    """The scores that rest on any of the same items as `score`, in any of these runs."""
    found = {score}
    for run, rows in results.scores[results.scores["run"].isin(runs)].groupby("run"):
        names = zip(rows["benchmark"], rows["metric"], strict=True)
        items = items_of_scores(results, str(run), names)
        for other, its_items in items.items():
            if any(a.overlaps(b) for a in its_items for b in items.get(score, [])):
                found.add(other)
    return found


def select(
    results: Results, on: str, *, metric: str | None = None, by: str | Sequence[str] = ()
) -> pd.DataFrame:
    """Chooses settings by their mean over seeds on one benchmark, and reports the other scores.

    A score that shares items with the one that made the choice is left out, since the choice
    inflates it: a mean that includes the benchmark, the parts of a mean, or the whole of a group.

    With `by`, one choice is made for each value of those keys: the best rank of each model, say.
    The rows are those of over_seeds(), and `selection` is the score that won. A tie goes to the
    first in the sweep. To choose by cross-validation, name a metric such as cv_accuracy.
    """
    metric = results.metric_of(on, metric)
    by = [by] if isinstance(by, str) else list(by)
    keys = sweep.without_seeds(results.keys)
    for key in by:
        if key not in keys:
            raise unknown("swept key other than a seed", key, keys)
    summary = over_seeds(results)
    is_candidate = (summary["benchmark"] == on) & (summary["metric"] == metric)
    candidates = summary[is_candidate].dropna(subset="mean")
    if candidates.empty:
        raise InputError(f"{metric} on {on} is undefined for every run; choose on another")
    ordered = candidates.sort_values(
        "mean", ascending=not metrics.higher_is_better(metric), kind="stable"
    )
    best = (ordered.drop_duplicates(by) if by else ordered.head(1)).sort_index()
    chosen = best[[*keys, "mean"]].rename(columns={"mean": "selection"})
    runs = results.runs.merge(chosen, on=keys) if keys else results.runs
    reported = summary.merge(chosen, on=keys) if keys else summary.merge(chosen, how="cross")
    used = _sharing_items(results, runs["run"], (on, metric))
    scores = zip(reported["benchmark"], reported["metric"], strict=True)
    return reported.loc[[score not in used for score in scores]].reset_index(drop=True)


def _same_items(
    runs: Iterable[Run], benchmark: str, metric: str | None = None
) -> list[pd.DataFrame]:
    items = [run.predictions(benchmark, metric) for run in runs]
    if not all(other[["item", "gold"]].equals(items[0][["item", "gold"]]) for other in items):
        raise InputError(f"these runs were scored on different items of {benchmark}")
    return items


def _bootstrap(
    results: Results, items: list[pd.DataFrame], metric: str, resamples: int, seed: int
) -> list[tuple[float, Floats]]:
    """Each run's score, and its scores on resamples of the items that all the runs share."""
    if resamples < 1:
        raise InputError(f"{resamples} resamples are too few; take some thousands")
    metric = metrics.split_metric(metric)[1]
    ratings = results.ratings if metric == "spearman_ratings" else None
    samples = [metrics.Sample.of(metric, rows, ratings) for rows in items]
    count = len(samples[0].item if metric in metrics.RANKING_METRICS else items[0])
    random = np.random.default_rng(seed)
    draws = np.empty((len(samples), resamples))
    step = max(1, _CELLS_AT_ONCE // count)
    for first in range(0, resamples, step):
        size = min(step, resamples - first)
        times = random.multinomial(count, np.full(count, 1 / count), size).astype(float)
        draws[:, first : first + size] = [sample.resampled(times) for sample in samples]
    return [(sample.score(), row) for sample, row in zip(samples, draws, strict=True)]


def _difference(a: tuple[float, Floats], b: tuple[float, Floats]) -> Difference:
    draws = a[1] - b[1]
    defined = draws[~np.isnan(draws)]
    if 2 * len(defined) < len(draws):
        return Difference(a[0], b[0], a[0] - b[0], np.nan, np.nan, np.nan)
    low, high = np.quantile(defined, [0.025, 0.975])
    rounding = 1e-12  # equal scores must count as a tie
    tail = min(int((defined <= rounding).sum()), int((defined >= -rounding).sum()))
    p = min(1.0, 2 * (tail + 1) / (len(defined) + 1))
    return Difference(a[0], b[0], a[0] - b[0], float(low), float(high), p)


def paired_bootstrap(
    results: Results,
    a: RunChoice,
    b: RunChoice,
    benchmark: str | Sequence[str],
    *,
    metric: str | None = None,
    resamples: int = 10_000,
    seed: int = 0,
) -> Difference:
    """Resamples the items, in the same way for both runs.

    An item comes with all its ratings, and the items of a ranking are its groups.
    `p` is twice the share of resamples on the rarer side of zero, and at least 2 / (resamples + 1).
    Several benchmarks stand for the mean of their scores, and each is resampled by itself.
    """
    each = []
    for i, name in enumerate([benchmark] if isinstance(benchmark, str) else benchmark):
        chosen = results.metric_of(name, metric)
        items = _same_items([results.run(a), results.run(b)], name, chosen)
        each.append(_bootstrap(results, items, chosen, resamples, seed + i))
    first, second = (
        (float(np.mean([score for score, _ in run])), np.mean([draws for _, draws in run], axis=0))
        for run in zip(*each, strict=True)
    )
    return _difference(first, second)


def _errors(items: pd.DataFrame) -> Floats:
    """How wrong each prediction is. Cosines and ratings differ in scale, so ranks are used."""
    if "error" in items and items["error"].notna().any():
        return items["error"].to_numpy(float)
    return (items["predicted"].rank() - items["gold"].rank()).abs().to_numpy(float) / len(items)


def _sign_test_of(advantages: Floats) -> SignTest:
    wins, losses = int((advantages > 0).sum()), int((advantages < 0).sum())
    p = float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return SignTest(wins, losses, int((advantages == 0).sum()), p)


def sign_test(results: Results, a: RunChoice, b: RunChoice, benchmark: str) -> SignTest:
    """Over the items of a benchmark: a run wins an item by having the smaller error on it."""
    first, second = _same_items([results.run(a), results.run(b)], benchmark)
    return _sign_test_of(_errors(second) - _errors(first))


def sign_test_over_benchmarks(
    results: Results, a: RunChoice, b: RunChoice, *, metric: str | None = None
) -> SignTest:
    """A run wins a benchmark by its score. Means and groups are not counted as benchmarks."""
    scores = results.scores.set_index(["run", "benchmark", "metric"])["value"]
    ids = results.run(a).id, results.run(b).id
    advantages = []
    for benchmark in _whole_benchmarks(results, results.run(a), metric):
        name = results.metric_of(benchmark, metric)
        first, second = (scores.get((run, benchmark, name), np.nan) for run in ids)
        advantages.append(first - second)
    return _sign_test_of(np.array(advantages))


def _whole_benchmarks(results: Results, run: Run, metric: str | None) -> list[str]:
    tables = [name for name in ("predictions", "dev_predictions") if name in results.table_names]
    names = dict.fromkeys(n for table in tables for n in results.table(table, run.id)["benchmark"])
    found = [name for name in names if metric is None or metric in results.metrics[name]]
    if not found:
        raise InputError(
            f"the run {run.name or run.id} has no predictions for {metric or 'a score'}"
        )
    return found


def adjust(p: ArrayLike, correction: Correction = "holm") -> Floats:
    """p-values corrected for their number. NaN stays NaN, and is not counted."""
    adjusted = np.array(p, dtype=float)
    known = ~np.isnan(adjusted)
    values, count = adjusted[known], int(known.sum())
    if correction == "holm":
        order = np.argsort(values)
        values[order] = np.maximum.accumulate(values[order] * np.arange(count, 0, -1))
    elif correction == "bonferroni":
        values = values * count
    elif correction == "benjamini-hochberg":
        values = stats.false_discovery_control(values) if count else values
    elif correction != "none":
        raise unknown(
            "correction", correction, ("holm", "bonferroni", "benjamini-hochberg", "none")
        )
    adjusted[known] = np.minimum(values, 1)
    return adjusted


def compare(
    results: Results,
    runs: Iterable[RunChoice] | None = None,
    *,
    baseline: RunChoice | None = None,
    benchmarks: str | Sequence[str] | None = None,
    metric: str | None = None,
    correction: Correction = "holm",
    resamples: int = 10_000,
    seed: int = 0,
) -> pd.DataFrame:
    """Both tests between every two of `runs` (by default, all that are done), on each benchmark.

    With a `baseline`, each run is compared with that alone, as run b. `p_adjusted` (bootstrap) and
    `sign_p_adjusted` are corrected over all the rows.
    """
    done = results.runs.loc[results.runs["status"] == "done", "run"]
    choices = list(done if runs is None else runs)
    if (len(choices) if baseline is not None else len(choices) ** 2 / 2) > _MOST_PAIRS:
        raise InputError(f"{len(choices)} runs are too many to compare; name some, or a baseline")
    by_id = {run.id: run for run in map(results.run, choices)}
    if baseline is None:
        pairs = list(itertools.combinations(by_id, 2))
    else:
        base = results.run(baseline)
        pairs = [(run, base.id) for run in by_id if run != base.id]
        by_id[base.id] = base
    if not pairs:
        raise InputError("a comparison needs two runs that are done")
    if benchmarks is None:
        benchmarks = _whole_benchmarks(results, by_id[pairs[0][1]], metric)

    rows: list[dict[str, Any]] = []
    for benchmark in [benchmarks] if isinstance(benchmarks, str) else benchmarks:
        name = results.metric_of(benchmark, metric)
        items = _same_items(by_id.values(), benchmark, name)
        draws = dict(zip(by_id, _bootstrap(results, items, name, resamples, seed), strict=True))
        errors = dict(zip(by_id, map(_errors, items), strict=True))
        for a, b in pairs:
            signs = _sign_test_of(errors[b] - errors[a])
            rows.append(
                {"run_a": a, "run_b": b, "name_a": by_id[a].name, "name_b": by_id[b].name}
                | {"benchmark": benchmark, "metric": name}
                | asdict(_difference(draws[a], draws[b]))
                | {"wins": signs.wins, "losses": signs.losses, "sign_p": signs.p}
            )
    table = pd.DataFrame(rows)
    return table.assign(
        p_adjusted=adjust(table["p"], correction),
        sign_p_adjusted=adjust(table["sign_p"], correction),
    )


def largest_differences(
    results: Results, a: RunChoice, b: RunChoice, benchmark: str, *, count: int = 20
) -> pd.DataFrame:
    """The items on which two runs differ most. `advantage` is b's error minus a's.

    Among classes, which are simply right or wrong, the largest gaps in decision value come first.
    """
    first, second = _same_items([results.run(a), results.run(b)], benchmark)
    table = first[["item", "gold"]].copy()
    for name in ("predicted", "covered", "decision"):
        if name in first and first[name].notna().any():
            table[f"{name}_a"], table[f"{name}_b"] = first[name], second[name]
    table["advantage"] = _errors(second) - _errors(first)
    if "group" in first and table["advantage"].isna().any():  # a ranking's errors are by group
        table = table.assign(group=first["group"]).dropna(subset="advantage")
    gap = np.zeros(len(table))
    if "decision_a" in table:
        gap = (table["decision_a"] - table["decision_b"]).abs().to_numpy(float)
    order = np.lexsort((-gap, -table["advantage"].abs().to_numpy()))
    return table.iloc[order[:count]].reset_index(drop=True)
