"""The tables of --select-on and --baseline."""

import pandas as pd

from syntagma import metrics, stats, sweep
from syntagma.report.parts import RESAMPLES, Section, View
from syntagma.tables import Estimate, Table


def _p_text(p: float) -> str:
    return f"{p:.3f}" if p >= 0.001 else "<0.001"


def _selection(view: View, on: str) -> Table:
    results = view.results
    metric = results.metric_of(on, view.metrics.get(on))
    by = [key for key in ("verbs.model", "kernel.kind") if key in view.keys]
    chosen = stats.select(results, on, metric=metric, by=by)
    chosen = chosen[chosen["metric"] == chosen["benchmark"].map(view.metrics)]
    spread = ["std", "seeds"] if view.has_seeds else []
    table = chosen[[*view.keys, "selection", "benchmark", "metric", "mean", *spread]]
    return Table(
        table.rename(columns={"selection": f"on {on}", "mean": "score", "std": "sd"}),
        f"The settings with the best {metric} on {on}"
        + "".join(f", for each {key}" for key in by)
        + ", and their scores on the other benchmarks. "
        f"Scores that share items with {on}, such as a mean that includes it, are left out.",
        {**view.setting_formats, "metric": metrics.label},
        titles={name: name.capitalize() for name in ("benchmark", "metric", "score")} | view.titles,
    )


def _tests_against_baseline(view: View, baseline: str) -> Table:
    results = view.results
    base = results.run(baseline)
    tests = results.with_settings(view.baseline_tests.rename(columns={"run_a": "run"}))
    bounds = zip(tests["difference"], tests["ci_low"], tests["ci_high"], strict=True)
    tests["difference"] = pd.Series([Estimate(*each) for each in bounds], tests.index, object)
    names = {
        "benchmark": "benchmark",
        "metric": "metric",
        "difference": "difference",
        "p_adjusted": "bootstrap p",
        "wins": "wins",
        "losses": "losses",
        "sign_p_adjusted": "sign p",
    }
    return Table(
        tests[[*results.keys, *names]].rename(columns=names),
        f"Each run minus the baseline ({sweep.describe(base.settings)}): a paired bootstrap of "
        f"{RESAMPLES:,} resamples with its 95% interval, and a sign test over items (in a "
        "ranking, groups). Both p are two-sided, with Holm's "
        f"correction for {len(tests)} comparisons.",
        {
            **view.setting_formats,
            "bootstrap p": _p_text,
            "sign p": _p_text,
            "metric": metrics.label,
        },
        titles={name: name.capitalize() for name in names.values()} | view.titles,
    )


def comparison_section(view: View) -> Section:
    section = Section("comparisons", "Selection and tests")
    if view.options.select_on is not None:
        section.parts["selection"] = _selection(view, view.options.select_on)
    if view.options.baseline is not None:
        section.parts["comparisons"] = _tests_against_baseline(view, view.options.baseline)
    return section
