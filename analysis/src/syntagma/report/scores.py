"""Every setting's scores as a table, and as a figure if no swept key is a number."""

from typing import Any

import numpy as np
import pandas as pd

from syntagma import metrics, sweep
from syntagma.report import drawing
from syntagma.report.curves import curve_keys
from syntagma.report.parts import Plot, Section, View
from syntagma.tables import Table

_MOST_ROWS = 60
_BEST_ROWS = 20
_MOST_DOTS = 40
_MOST_INTERVALS = 4


def _summary(view: View) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The distinct settings, and their means over seeds in columns of (measure, benchmark)."""
    scores = view.scores
    number = scores.groupby(view.keys or (lambda _: 0), dropna=False, sort=False).ngroup()
    settings = scores[view.keys].set_index(number)[~number.duplicated().to_numpy()]
    groups = scores.groupby([number, "benchmark"], sort=False)
    summary = groups[["value", "ci_low", "ci_high"]].mean().assign(sd=groups["value"].std())
    summary[groups["value"].count() < groups.size()] = np.nan
    return settings, pd.DataFrame(summary.unstack()).loc[settings.index]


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
    columns: dict[Any, Any] = {("", key): settings[key] for key in view.keys}
    for benchmark, metric in view.metrics.items():
        columns[benchmark, metric] = summary["value"][benchmark]
        low, high = summary["ci_low"][benchmark], summary["ci_high"][benchmark]
        if view.has_seeds:
            columns[benchmark, "sd"] = summary["sd"][benchmark]
        elif len(view.metrics) <= _MOST_INTERVALS and low.notna().any():
            columns[benchmark, "2.5%"], columns[benchmark, "97.5%"] = low, high
    if any(name == "2.5%" for _, name in columns):
        caption += " The percentiles are those of a bootstrap over items."
    formats = {("", key): show for key, show in view.setting_formats.items()}
    return Table(pd.DataFrame(columns), caption, formats)


def _dots(view: View, settings: pd.DataFrame, summary: pd.DataFrame) -> Plot:
    benchmarks, left_out = view.panel_benchmarks(view.scores)
    height = 0.8 + 0.16 * len(settings)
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
    names = [sweep.describe(sweep.settings_of(row, view.keys)) for _, row in settings.iterrows()]
    panels[0].set_yticks(places, [drawing.shorten(name) for name in names])
    panels[0].set_ylim(len(places) - 0.5, -0.5)
    seeds = ", both averaged over seeds" * view.has_seeds
    return Plot(figure, f"Scores with 95% bootstrap intervals over items{seeds}.{left_out}")


def score_section(view: View) -> Section:
    section = Section("scores", "Scores")
    if view.scores.empty:
        return section
    settings, summary = _summary(view)
    section.parts["scores"] = _table(view, settings, summary)
    defined = view.scores["value"].notna().any()
    if defined and 1 < len(settings) <= _MOST_DOTS and not curve_keys(view):
        section.parts["score-by-setting"] = _dots(view, settings, summary)
    return section
