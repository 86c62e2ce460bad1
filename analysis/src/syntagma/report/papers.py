"""The papers' tables, with this job's figures beside the published ones."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from syntagma import sweep
from syntagma.report import published
from syntagma.report.parts import Section, View, count_text
from syntagma.report.published import PaperTable, Protocol, Settings
from syntagma.results import Results
from syntagma.tables import Table

_MOST_VARIANTS = 4


def _protocol(benchmark: Settings) -> Protocol | None:
    """How a job's benchmark is scored. None for folds or fine labels, which neither paper uses."""
    if benchmark.get("task") == "fidelity":
        return "fidelity"
    if "test" not in benchmark or benchmark.get("labels") == "fine":
        return None
    return "trained" if "train" in benchmark and benchmark.get("task") != "similarity" else "direct"


def _text(value: Any) -> str:
    return str(sweep.plain(value)).lower()


def _setting_texts(results: Results, key: str) -> pd.Series:
    """Each run's value, for comparing. It is NaN if the run ignores the key."""
    texts = results.setting(key, published.DEFAULTS[key]).map(_text, na_action="ignore")
    # A tuned key has no one value, and so equals none.
    is_tuned = np.array([key in results.job_of(run).get("tune", {}) for run in texts.index])
    return texts.astype(object).mask(is_tuned, "tuned")


def _comparable_scores(results: Results, paper: PaperTable) -> pd.DataFrame:
    """The scores by the paper's metric and protocol, with the paper's name for each benchmark."""
    names = {name: published.paper_name(name) for name in results.metrics}
    scores = results.scores.assign(paper_name=results.scores["benchmark"].map(names))
    scores = scores[(scores["metric"] == paper.metric) & scores["paper_name"].notna()]
    pairs = zip(scores["run"], scores["benchmark"], strict=True)
    benchmarks = (results.benchmarks_of(run).get(name) for run, name in pairs)
    return scores.loc[[each is None or _protocol(each) == paper.protocol for each in benchmarks]]


def _cells(results: Results, paper: PaperTable) -> tuple[pd.DataFrame, list[str]]:
    """The scores of the paper's models, each with its `row` and `column`; and the extensions for
    which other scores were left out."""
    scores = _comparable_scores(results, paper)

    @functools.cache
    def setting(key: str) -> pd.Series:
        return scores["run"].map(_setting_texts(results, key))

    cells, extended = [scores.head(0).assign(row=0, column=0)], set()
    for c, column in enumerate(paper.columns):
        if not (of_column := scores["paper_name"] == column.benchmark).any():
            continue
        for r, row in enumerate(paper.rows):
            wanted = of_column
            for key, value in (column.settings | row.settings).items():
                wanted = wanted & (setting(key) == _text(value))
            for key in paper.extensions + row.extensions:
                is_default = setting(key).isna() | (setting(key) == _text(published.DEFAULTS[key]))
                if (wanted & ~is_default).any():
                    extended.add(key)
                wanted = wanted & is_default
            cells.append(scores[wanted].assign(row=r, column=c))
    return pd.concat(cells, ignore_index=True), sorted(extended)


def _variants(cells: pd.DataFrame, keys: list[str]) -> list[tuple[Settings, pd.DataFrame]]:
    """The cells for each setting of `keys`, or none if there are too many to show.

    A run that ignores a key is in each of its variants.
    """
    groups = sweep.group(cells, keys)
    fullest: list[Settings] = []
    for settings, _ in sorted(groups, key=lambda group: -len(group[0])):
        if not any(settings.items() <= variant.items() for variant in fullest):
            fullest.append(settings)
        if len(fullest) > _MOST_VARIANTS:
            return []
    return [
        (
            variant,
            pd.concat(rows for settings, rows in groups if settings.items() <= variant.items()),
        )
        for variant in fullest
    ]


def _table(view: View, paper: PaperTable, cells: pd.DataFrame, note: str) -> Table:
    ours = cells.groupby(["row", "column"])["value"].agg(lambda v: v.mean(skipna=False)).unstack()
    theirs = pd.DataFrame([row.values for row in paper.rows]).loc[ours.index, ours.columns]
    columns: dict[Any, Any] = {("", paper.corner): [paper.rows[r].label for r in ours.index]}
    for c in ours.columns:
        label = paper.columns[int(c)].label
        columns[label, "ours"], columns[label, "paper"] = ours[c], theirs[c]
    if paper.protocol == "trained" and len(ours.columns) > 1:
        columns["mean", "ours"] = ours.mean(axis=1, skipna=False)
        columns["mean", "paper"] = theirs.mean(axis=1, skipna=False)
        note += " Both means are of the cells shown."
    formats: dict[Any, Callable[[Any], str]] = {
        name: lambda value: f"{value:.{paper.decimals}f}" for name in columns if name[1] == "paper"
    }
    if paper.has_parameters:
        parameters = cells["run"].map(view.results.runs.set_index("run")["parameters"])
        columns["", "parameters"] = parameters.groupby(cells["row"]).mean().replace(0, np.nan)
        formats["", "parameters"] = count_text
    caption = f"{paper.caption} Ours are from this job's data and settings.{note}"
    return Table(pd.DataFrame(columns), caption, formats)


def paper_section(view: View) -> Section:
    section = Section("papers", "Beside the papers")
    seeds = " They are means over seeds." * view.has_seeds
    for paper in published.PAPER_TABLES:
        cells, extended = _cells(view.results, paper)
        if cells.empty:
            continue
        left_out = f" Runs that change the paper's model by {' or '.join(extended)} are left out."
        left_out *= bool(extended)
        own = {key for row in paper.rows for key in row.settings | paper.columns[0].settings}
        own.update(paper.extensions, *(row.extensions for row in paper.rows))
        others = [key for key in sweep.varying(cells, view.keys) if key not in own]
        variants = _variants(cells, others)
        if not variants:
            # Never the best of them: that would be choosing by the test score.
            note = f" Each is the mean over all values of {', '.join(others)}."
            section.parts[paper.name] = _table(view, paper, cells, note + left_out)
            continue
        for number, (settings, rows) in enumerate(variants, 1):
            name = f"{paper.name}-{number}" if settings else paper.name
            given = "".join(f" {key} = {value}." for key, value in settings.items())
            section.parts[name] = _table(view, paper, rows, seeds + given + left_out)
    return section
