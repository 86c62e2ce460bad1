"""Runs that failed or did not finish, by cause."""

import pandas as pd

from syntagma import sweep
from syntagma.report.parts import Section, View
from syntagma.tables import Table

_MOST_CAUSES = 20


def failure_section(view: View) -> Section:
    section = Section("failures", "Failed and unfinished runs")
    runs = view.results.runs
    causes = sweep.group(runs[runs["status"] != "done"], ["status", "error"])
    if not causes:
        return section
    causes.sort(key=lambda cause: -len(cause[1]))
    rows = []
    for cause, same in causes[:_MOST_CAUSES]:
        shared = [key for key in view.results.keys if same[key].nunique(dropna=False) == 1]
        settings = sweep.describe(sweep.settings_of(same.iloc[0], shared))
        rows.append({"runs": len(same), "settings they share": settings, **cause})
    caption = "These runs are missing from the scores below, wholly or in part."
    if len(causes) > _MOST_CAUSES:
        caption += f" {len(causes) - _MOST_CAUSES:,} rarer causes are in the table of runs."
    section.parts["failures"] = Table(pd.DataFrame(rows), caption)
    return section
