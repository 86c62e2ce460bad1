"""What is missing: failed runs, items that could not be scored, words without vectors."""

import pandas as pd

from syntagma import sweep
from syntagma.report.parts import Section, View
from syntagma.tables import Table

_MOST_CAUSES = 20
_MOST_WORDS = 30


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


def _items(view: View) -> Table:
    # A metric over ratings counts ratings; the first of each benchmark counts items.
    scores = view.results.scores.drop_duplicates(["run", "benchmark"])
    groups = scores.assign(partly=scores["covered"] < scores["n"]).groupby("benchmark", sort=False)
    columns = {
        "items": groups["n"].max(),
        "fewest covered": groups["covered"].min(),
        "most covered": groups["covered"].max(),
        "runs with gaps": groups["partly"].sum(),
        "undefined scores": groups.size() - groups["value"].count(),
    }
    return Table(
        pd.DataFrame(columns).reset_index(),
        "An item is not covered if a word has no vector, a verb no triple or a text no parse. "
        "It still counts in the score.",
    )


def _missing_words(missing: pd.DataFrame) -> Table:
    rows = []
    for benchmark, words in missing.groupby("benchmark", sort=False)["word"]:
        names = list(words.value_counts().index)
        listed = ", ".join(names[:_MOST_WORDS]) + ", …" * (len(names) > _MOST_WORDS)
        rows.append({"benchmark": benchmark, "count": len(names), "words": listed})
    return Table(pd.DataFrame(rows), "Words that at least one run lacks.")


def coverage_section(view: View) -> Section:
    section = Section("coverage", "Coverage")
    if not view.scores.empty:
        section.parts["coverage"] = _items(view)
    if not (missing := view.optional_table("missing")).empty:
        section.parts["missing-words"] = _missing_words(missing)
    if not (words := view.optional_table("word_coverage")).empty:
        content = words[words["words"] == "content"].groupby("benchmark", sort=False)
        worst = content[["tokens", "without_vector"]].max().reset_index()
        section.parts["word-coverage"] = Table(
            worst.rename(columns={"tokens": "content words", "without_vector": "without a vector"}),
            "The content words of each test set, and the most that any run has no vector for.",
        )
    return section
