"""What is missing: items that could not be scored, words without vectors."""

import pandas as pd

from syntagma.report.parts import Section, View
from syntagma.tables import Table

_MOST_WORDS = 30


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


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_WORDS]) + ", …" * (len(names) > _MOST_WORDS)


def _missing_words(missing: pd.DataFrame) -> Table:
    rows = []
    for benchmark, words in missing.groupby("benchmark", sort=False)["word"]:
        names = list(words.value_counts().index)
        rows.append({"benchmark": benchmark, "count": len(names), "words": _listed(names)})
    return Table(pd.DataFrame(rows), "Words that at least one run lacks.")


def _left_out(groups: pd.DataFrame) -> Table:
    kinds = ["benchmark", "set", "reason"]
    names = groups.drop_duplicates([*kinds, "group"]).groupby(kinds, sort=False)["group"]
    listed = names.agg(lambda all_: _listed(list(all_)))
    table = pd.DataFrame({"count": names.size(), "groups": listed}).reset_index()
    return Table(table, "The groups that a ranking's scores leave out.")


def coverage_section(view: View) -> Section:
    section = Section("coverage", "Coverage")
    if not view.scores.empty:
        section.parts["coverage"] = _items(view)
    if not (groups := view.optional_table("left_out")).empty:
        section.parts["left-out"] = _left_out(groups)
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
