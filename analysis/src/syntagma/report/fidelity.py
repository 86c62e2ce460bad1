"""Approximate against exact kernel values."""

import pandas as pd

from syntagma import sweep
from syntagma.report import drawing
from syntagma.report.parts import Plot, Section, View, count_text, spread_over
from syntagma.report.published import DEFAULTS, is_distributed
from syntagma.results import Results
from syntagma.tables import Table

_MOST_RUNS = 12


def _fidelity_scores(results: Results) -> pd.DataFrame:
    scores = results.scores[results.scores["metric"] == "spearman"]
    pairs = zip(scores["run"], scores["benchmark"], strict=True)
    tasks = (results.benchmarks_of(run).get(name, {}).get("task") for run, name in pairs)
    return scores.loc[[task == "fidelity" for task in tasks]]


def _landmarks_note(results: Results, runs: list[str]) -> str:
    """A caption's sentence about those of `runs` that use Nyström features, if any do."""
    kinds = results.setting("kernel.kind", DEFAULTS["kernel.kind"])[runs]
    landmarks = results.setting("kernel.landmarks", 0)[runs].astype(float)
    counts = sweep.levels(landmarks[~kinds.map(is_distributed) & (landmarks > 0)])
    listed = " or ".join(map(str, counts))
    return f" An exact kind stands for its Nyström features, from {listed} landmarks." * bool(
        counts
    )


def _costs(view: View, scores: pd.DataFrame, sets: pd.DataFrame) -> Table:
    """A row for each setting, from those of /approximations."""
    stages = view.results.stages
    seconds = dict(zip(stages["stage"] + "-" + stages["key"], stages["seconds"], strict=True))
    sets = sets.assign(ms=1000 * sets["artifact"].map(seconds) / sets["pairs"])
    sets = sets.merge(scores[["run", "benchmark", "value"]])
    sets = view.results.with_settings(sets)
    keys = sweep.varying(sets, view.keys)
    rows = [
        {key: settings.get(key) for key in keys}
        | {
            "Spearman": own["value"].mean(),
            "RMS error": own["rms_error"].mean(),
            "numbers a text": own["features"].mean(),
            "ms a pair": own["ms"].mean(),
        }
        for settings, own in sweep.group(sets, keys)
    ]
    formats = view.setting_formats | {"RMS error": "{:.4f}".format, "numbers a text": count_text}
    caption = (
        "Error, size and time of each approximation, as means over the sets. The time is that of "
        "encoding two texts and comparing them; it leaves out fitting any landmarks."
    )
    return Table(
        pd.DataFrame(rows),
        caption + _landmarks_note(view.results, list(sets["run"].unique())),
        formats,
    )


def fidelity_section(view: View) -> Section:
    section = Section("fidelity", "Approximate against exact kernels")
    scores = _fidelity_scores(view.results)
    benchmarks = list(scores["benchmark"].unique())
    if scores.empty:
        return section
    ids = list(scores["run"].unique())
    shown = spread_over(ids, _MOST_RUNS)
    figure, panels = drawing.panels(len(shown), across=4 if len(shown) != 3 else 3, height=2.1)
    for axes, run in zip(panels, map(view.results.run, shown), strict=True):
        own = scores[scores["run"] == run.id]
        axes.axline((0, 0), slope=1, color="#999999", linewidth=0.6, zorder=0)
        for pairs in map(run.predictions, own["benchmark"]):
            # As an image, so that thousands of points keep the page and the PDF small.
            points = pairs["gold"], pairs["predicted"]
            axes.scatter(*points, s=3, color=drawing.COLOURS[0], alpha=0.3, lw=0, rasterized=True)
        rho = f"ρ = {own['value'].mean():.3f}"
        axes.text(0.05, 0.95, rho, transform=axes.transAxes, va="top")
        axes.locator_params(nbins=4)
        drawing.title(axes, sweep.describe(run.settings), 26)
    figure.supxlabel("exact kernel", size="medium")
    figure.supylabel("approximation", size="medium")
    caption = (
        f"Normalised kernel values of random pairs of texts from {', '.join(benchmarks)}. "
        "On the line, the two agree. ρ is Spearman's"
        + (", averaged over the sets." if len(benchmarks) > 1 else ".")
        + f" {len(shown)} of {len(ids):,} runs are shown." * (len(shown) < len(ids))
    )
    section.parts["fidelity"] = Plot(figure, caption + _landmarks_note(view.results, shown))
    if not (sets := view.optional_table("approximations")).empty:
        section.parts["approximations"] = _costs(view, scores, sets)
    return section
