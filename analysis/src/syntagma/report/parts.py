"""A section of the report: its input (View) and its output (Section, Plot)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from syntagma import stats, sweep
from syntagma.errors import unknown
from syntagma.metrics import RANKING_METRICS, split_metric
from syntagma.report.published import paper_name
from syntagma.results import Results
from syntagma.tables import Table, as_written

T = TypeVar("T")

RESAMPLES = 10_000
_MOST_PANELS = 9


@dataclass(frozen=True)
class Options:
    """The options of syntagma-report."""

    title: str | None = None
    metric: str | None = None
    baseline: str | None = None
    select_on: str | None = None
    heatmap: tuple[str, str] | None = None


@dataclass(frozen=True)
class Plot:
    figure: Figure
    caption: str


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    #: By the stem of their files' names.
    parts: dict[str, Table | Plot] = field(default_factory=dict)


class View:
    """The results, with one metric chosen for each benchmark."""

    def __init__(self, results: Results, options: Options) -> None:
        self.results = results
        self.options = options
        known = [metric for metrics in results.metrics.values() for metric in metrics]
        if options.metric is not None and options.metric not in known:
            raise unknown("metric", options.metric, known)
        # If the verb paper's table is shown, the whole page uses that paper's metric.
        has_verb_table = any(paper_name(name) in ("GS11", "KS14") for name in results.metrics)
        wanted = options.metric or ("spearman_ratings" if has_verb_table else None)
        self.metrics = {
            benchmark: wanted if wanted in metrics else metrics[0]
            for benchmark, metrics in results.metrics.items()
        }
        scores = results.scores
        self.scores = scores[scores["metric"] == scores["benchmark"].map(self.metrics)]
        #: The keys that tell runs apart, other than seeds.
        self.keys = [
            key
            for key in sweep.without_seeds(results.keys)
            if results.runs[key].nunique(dropna=False) > 1
        ]
        self.has_seeds = bool(sweep.varying(results.runs, filter(sweep.is_seed, results.keys)))
        self.setting_formats = dict.fromkeys(results.keys, as_written)
        ranked = {split_metric(metric)[1] in RANKING_METRICS for metric in self.metrics.values()}
        #: What the intervals resample.
        self.units = " or ".join("groups" if each else "items" for each in sorted(ranked))
        self.titles = sweep.titles(results.keys)

    def panel_benchmarks(self, scores: pd.DataFrame) -> tuple[list[str], str]:
        """The benchmarks that get a panel, and a caption's sentence about any that do not."""
        names = list(scores.dropna(subset="value")["benchmark"].unique())
        shown = sorted(names, key=lambda name: "/" in name)[:_MOST_PANELS]
        left_out = len(names) - len(shown)
        return shown, f" {left_out} more benchmarks are in the table of runs." * (left_out > 0)

    def scores_by_run(self) -> dict[tuple[str, str], pd.Series]:
        """For each benchmark and metric, shown or not, the values in the order of the runs."""
        order = self.results.runs["run"]
        groups = self.results.scores.groupby(["benchmark", "metric"], sort=False)
        return {
            (str(benchmark), str(metric)): rows.set_index("run")["value"].reindex(order)
            for (benchmark, metric), rows in groups
        }

    @cached_property
    def baseline_tests(self) -> pd.DataFrame:
        """stats.compare of every run with the one of --baseline."""
        shown = "spearman_ratings" if "spearman_ratings" in self.metrics.values() else None
        metric = self.options.metric or shown
        baseline = self.options.baseline
        return stats.compare(self.results, baseline=baseline, metric=metric, resamples=RESAMPLES)

    def title_of(self, benchmark: str) -> str:
        return f"{benchmark} ({self.metrics[benchmark]})"

    def optional_table(self, name: str) -> pd.DataFrame:
        return self.results.table(name) if name in self.results.table_names else pd.DataFrame()


def slug(text: str) -> str:
    """`text` made safe for a file's name."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")[:60]


def spread_over(items: Sequence[T], most: int) -> list[T]:
    """At most `most` items, evenly spaced from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[place] for place in places.round().astype(int)]


def count_text(value: float) -> str:
    return f"{value:,.0f}"
