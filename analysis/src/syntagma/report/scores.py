"""Every setting's scores as a table, and as a figure if no swept key is a number."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd

from syntagma import metrics, stats, sweep
from syntagma.errors import InputError
from syntagma.report import drawing
from syntagma.report.curves import curve_keys
from syntagma.report.parts import Plot, Section, View
from syntagma.tables import Estimate, Table

_MOST_ROWS = 60
_BEST_ROWS = 20
_MOST_DOTS = 40
_MOST_INTERVALS = 4
_MOST_TESTED = 20


def _summary(view: View, scores: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The distinct settings, and their means over seeds in columns of (measure, benchmark).

    The measure `partly` is above 0 where some item is not covered, and `run` is the first run's id.
    """
    runs = view.results.runs
    numbers = runs.groupby(view.keys or (lambda _: 0), dropna=False, sort=False).ngroup()
    number = scores["run"].map(dict(zip(runs["run"], numbers, strict=True))).rename("setting")
    settings = scores[view.keys].set_index(number)[~number.duplicated().to_numpy()]
    partly = scores["covered"] < scores["n"]
    groups = scores.assign(partly=partly).groupby([number, "benchmark"], sort=False)
    summary = groups[["value", "ci_low", "ci_high", "partly"]].mean()
    summary["sd"] = groups["value"].std()
    summary[groups["value"].count() < groups.size()] = np.nan
    summary["run"] = groups["run"].first()
    return settings, pd.DataFrame(summary.unstack()).loc[settings.index]


def _significant(view: View, benchmark: str, metric: str, runs: pd.Series, best: str) -> set[str]:
    """Those of `runs` that differ from the baseline, or without one from the `best`."""
    if view.has_seeds or not 1 < len(runs) <= _MOST_TESTED or metric != view.metrics[benchmark]:
        return set()
    try:
        tests = (
            view.baseline_tests
            if view.options.baseline is not None
            else stats.compare(
                view.results,
                runs,
                baseline=best,
                benchmarks=benchmark,
                metric=metric,
                resamples=2000,
            )
        )
    except InputError:  # a mean has no items to test
        return set()
    return set(tests.loc[(tests["benchmark"] == benchmark) & (tests["p_adjusted"] < 0.05), "run_a"])


def _estimates(view: View, summary: pd.DataFrame, benchmark: str, metric: str) -> list[Estimate]:
    rows = pd.DataFrame(summary.xs(benchmark, axis=1, level=1))
    merits = (rows["value"] * (1 if metrics.higher_is_better(metric) else -1)).round(12)
    best = (merits == merits.max()) & (merits.count() > 1)
    runs = rows.loc[merits.notna(), "run"]
    differing = _significant(view, benchmark, metric, runs, next(iter(rows.loc[best, "run"]), ""))
    has_intervals = len(view.metrics) <= _MOST_INTERVALS and not view.has_seeds
    return [
        Estimate(
            row["value"],
            low=row["ci_low"] if has_intervals else np.nan,
            high=row["ci_high"] if has_intervals else np.nan,
            sd=row["sd"] if view.has_seeds else np.nan,
            bold=bool(is_best),
            marks="†" * (row["run"] in differing) + "°" * bool(row["partly"] > 0),
        )
        for is_best, (_, row) in zip(best, rows.iterrows(), strict=True)
    ]


def _legend(view: View, cells: list[Estimate]) -> str:
    """What the cells' forms and marks mean, as far as they occur."""
    other = "the baseline" if view.options.baseline is not None else "the best"
    marks = "".join(cell.marks for cell in cells)
    legend = ""
    if any(not np.isnan(cell.low) for cell in cells):
        legend += f" Brackets hold a 95% bootstrap interval over {view.units}."
    if any(cell.bold for cell in cells):
        legend += " The best of each column is in bold."
    if "†" in marks:
        legend += f" † differs from {other} (paired bootstrap, p < 0.05 after Holm's correction)."
    return legend + " ° marks a score for which some items are not covered." * ("°" in marks)


def _table(view: View, settings: pd.DataFrame, summary: pd.DataFrame) -> Table:
    caption = (
        "Scores, as the mean and standard deviation over seeds."
        if view.has_seeds
        else "The scores of each setting."
    )
    if len(settings) > _MOST_ROWS:
        first, metric = next(iter(view.metrics.items()))
        values = summary["value"][first]
        best = values.sort_values(ascending=not metrics.higher_is_better(metric)).index[:_BEST_ROWS]
        caption += (
            f" These are the best {_BEST_ROWS} of {len(settings):,} settings on {first}, so that "
            "score flatters them; --select-on chooses on one benchmark and reports another."
        )
        settings, summary = settings.loc[best], summary.loc[best]
    estimates = {}
    every = view.results.scores
    for benchmark, metric in view.metrics.items():
        if (dev := f"dev_{metric}") in view.results.metrics[benchmark]:
            of_dev = every[(every["benchmark"] == benchmark) & (every["metric"] == dev)]
            rows = _summary(view, of_dev)[1].reindex(settings.index)
            estimates[benchmark, dev] = _estimates(view, rows, benchmark, dev)
        estimates[benchmark, metric] = _estimates(view, summary, benchmark, metric)
    columns: dict[Any, Any] = {("", key): settings[key] for key in view.keys}
    columns |= {name: pd.Series(cells, settings.index, object) for name, cells in estimates.items()}
    titles = {("", key): title for key, title in view.titles.items()}
    return Table(
        pd.DataFrame(columns),
        caption + _legend(view, [cell for cells in estimates.values() for cell in cells]),
        {("", key): show for key, show in view.setting_formats.items()},
        titles=titles | {name: metrics.label(name[1]) for name in estimates},
    )


def _dots(view: View, settings: pd.DataFrame, summary: pd.DataFrame) -> Plot:
    benchmarks, left_out = view.panel_benchmarks(view.scores)
    names = [sweep.describe(sweep.settings_of(row, view.keys)) for _, row in settings.iterrows()]
    names = [textwrap.fill(name, 44, max_lines=3, placeholder="…") for name in names]
    height = 0.8 + 0.16 * len(settings) * max(name.count("\n") + 1 for name in names)
    figure, panels = drawing.panels(len(benchmarks), across=5, height=height, share_y=True)
    places = np.arange(len(settings))
    first_key = pd.factorize(settings[view.keys[0]])[0] * (len(view.keys) > 1)
    colours = [drawing.COLOURS[code % len(drawing.COLOURS)] for code in first_key]
    for axes, benchmark in zip(panels, benchmarks, strict=True):
        low, high = summary["ci_low"][benchmark], summary["ci_high"][benchmark]
        axes.hlines(places, low, high, colors=colours, alpha=0.45)
        axes.scatter(summary["value"][benchmark], places, c=colours, zorder=3)
        axes.set_xlabel(drawing.metric_label(view.metrics[benchmark]))
        axes.locator_params(axis="x", nbins=3)
        axes.grid(True)
        drawing.title(axes, benchmark, 16)
    panels[0].set_yticks(places, names)
    panels[0].set_ylim(len(places) - 0.5, -0.5)
    seeds = ", both averaged over seeds" * view.has_seeds
    return Plot(figure, f"Scores with 95% bootstrap intervals over {view.units}{seeds}.{left_out}")


def score_section(view: View) -> Section:
    section = Section("scores", "Scores")
    if view.scores.empty:
        return section
    settings, summary = _summary(view, view.scores)
    section.parts["scores"] = _table(view, settings, summary)
    defined = view.scores["value"].notna().any()
    if defined and 1 < len(settings) <= _MOST_DOTS and not curve_keys(view):
        section.parts["score-by-setting"] = _dots(view, settings, summary)
    return section
