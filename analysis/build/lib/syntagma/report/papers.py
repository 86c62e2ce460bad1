"""The papers' tables, with this job's figures beside the published ones."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from syntagma import sweep
from syntagma.report import published
from syntagma.report.parts import Section, View, count_text
from syntagma.report.published import PaperTable, Protocol, Settings
from syntagma.tables import Table

_MOST_VARIANTS = 4


def _protocol(benchmark: Settings) -> Protocol | None:
    """How a job's benchmark is scored. Folds of a training set are not what a paper reports."""
    if benchmark.get("task") == "fidelity":
        return "fidelity"
    if "test" not in benchmark:
        return None
    return "trained" if "train" in benchmark and benchmark.get("task") != "similarity" else "direct"


def _cells(view: View, paper: PaperTable) -> pd.DataFrame:
    """The scores that belong in the table, each with its `row` and `column`."""
    scores = view.results.scores
    benchmarks = view.results.job.get("benchmark", [])
    unlike = [each["name"] for each in benchmarks if _protocol(each) != paper.protocol]
    scores = scores[(scores["metric"] == paper.metric) & ~scores["benchmark"].isin(unlike)]
    names = scores["benchmark"].map({b: published.paper_name(b) for b in view.metrics})

    def has(key: str, value: Any) -> Any:
        if key in scores:
            return scores[key] == value
        section, _, name = key.partition(".")
        given = view.results.job.get(section, {}).get(name, published.DEFAULTS[key])
        return str(given).lower() == str(value)

    cells = [scores.head(0).assign(row=0, column=0)]
    for c, column in enumerate(paper.columns):
        if not (of_column := names == column.benchmark).any():
            continue
        for r, row in enumerate(paper.rows):
            wanted = of_column
            for key, value in (column.settings | row.settings).items():
                wanted = wanted & has(key, value)
            cells.append(scores[wanted].assign(row=r, column=c))
    return pd.concat(cells, ignore_index=True)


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
        if (cells := _cells(view, paper)).empty:
            continue
        own = {key for row in paper.rows for key in row.settings | paper.columns[0].settings}
        others = [key for key in sweep.varying(cells, view.keys) if key not in own]
        variants = _variants(cells, others)
        if not variants:
            # Never the best of them: that would be choosing by the test score.
            note = f" Each is the mean over all values of {', '.join(others)}."
            section.parts[paper.name] = _table(view, paper, cells, note)
            continue
        for number, (settings, rows) in enumerate(variants, 1):
            name = f"{paper.name}-{number}" if settings else paper.name
            given = "".join(f" {key} = {value}." for key, value in settings.items())
            section.parts[name] = _table(view, paper, rows, seeds + given)
    return section
