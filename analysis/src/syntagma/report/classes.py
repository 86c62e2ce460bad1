"""Where a classifier errs: each class's scores, the confusion matrix and the majority baseline."""

import numpy as np
import pandas as pd

from syntagma import metrics, sweep
from syntagma.errors import InputError
from syntagma.report import drawing
from syntagma.report.parts import Plot, Section, View, count_text, slug
from syntagma.run import Run
from syntagma.tables import Table

_MOST_BENCHMARKS = 4
_MOST_CLASSES = 60
_MOST_NUMBERED = 20  # with more classes, a cell has no room for its count


def _shown_run(view: View, scored: pd.Series) -> tuple[Run, str]:
    """The run whose classes are shown, and the caption's words for it."""
    results = view.results
    try:
        run, why = results.run("best"), "the best on development data or in cross-validation"
    except InputError:
        run, why = results.run(scored.iloc[0]), "the first"
    if len(results.runs) == 1:
        return run, ""
    return run, f" The run is {why} ({sweep.describe(run.settings)})."


def _class_table(view: View, run: Run, benchmark: str, classes: pd.DataFrame, note: str) -> Table:
    caption = f"Each class of {benchmark}.{note}"
    if len(classes) > _MOST_CLASSES:
        caption += f" These are the commonest {_MOST_CLASSES} of {len(classes)}."
        classes = classes.nlargest(_MOST_CLASSES, "n_gold")
    if "baselines" in view.results.table_names:
        rows = view.results.table("baselines", run.id).query("benchmark == @benchmark")
        scores = [f"{metrics.label(m)} {v:.3f}" for m, v in rows[["metric", "value"]].to_numpy()]
        if scores:
            caption += (
                f" The majority baseline, which always predicts {rows['class'].iloc[0]}, has "
                f"{', '.join(scores)}."
            )
    titles = {"class": "Class", "precision": "Precision", "recall": "Recall", "f1": "F1"}
    titles |= {"n_gold": "Gold", "n_predicted": "Predicted"}
    formats = {"n_gold": count_text, "n_predicted": count_text}
    return Table(classes[list(titles)], caption, formats, titles=titles)


def _confusion(benchmark: str, names: list[str], cells: pd.DataFrame, note: str) -> Plot:
    table = cells.pivot(index="gold", columns="predicted", values="count")
    counts = table.reindex(index=names, columns=names).fillna(0).to_numpy(float)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    height = min(7.0, 1.8 + 0.25 * len(names))
    figure, (axes,) = drawing.panels(1, across=1, height=height)
    figure.set_figwidth(min(drawing.WIDTH, height + 0.8))
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="nearest", aspect="auto")
    for r, c in np.argwhere(counts * (len(names) <= _MOST_NUMBERED)):
        ink = "white" if shares[r, c] > 0.6 else "black"
        axes.text(c, r, f"{counts[r, c]:.0f}", ha="center", va="center", color=ink, size=6.5)
    labels = [drawing.shorten(name, 26) for name in names]
    size = 8 if len(names) <= _MOST_NUMBERED else 5
    axes.set_xticks(range(len(names)), labels, rotation=45, ha="right", size=size)
    axes.set_yticks(range(len(names)), labels, size=size)
    axes.set(xlabel="predicted", ylabel="gold")
    caption = f"The confusion matrix of {benchmark}, shaded by the share of each gold class.{note}"
    return Plot(figure, caption)


def class_section(view: View) -> Section:
    section = Section("classes", "Classes")
    if (every := view.optional_table("classes")).empty:
        return section
    run, note = _shown_run(view, every["run"])
    confusion = view.results.table("confusion", run.id)
    own = list(every[every["run"] == run.id].groupby("benchmark", sort=False))
    for number, (name, classes) in enumerate(own[:_MOST_BENCHMARKS], 1):
        benchmark = str(name)
        stem = f"{number}-{slug(benchmark)}".rstrip("-")
        section.parts[f"classes-{stem}"] = _class_table(view, run, benchmark, classes, note)
        if len(classes) <= _MOST_CLASSES:
            cells = confusion[confusion["benchmark"] == benchmark]
            names = list(classes["class"])
            section.parts[f"confusion-{stem}"] = _confusion(benchmark, names, cells, note)
    return section
