"""The tables of --select-on and --baseline."""

from syntagma import stats, sweep
from syntagma.report.parts import Section, View
from syntagma.tables import Table

_RESAMPLES = 10_000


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
        view.setting_formats,
    )


def _tests_against_baseline(view: View, baseline: str) -> Table:
    results = view.results
    base = results.run(baseline)
    shown = set(view.metrics.values())
    metric = view.options.metric or ("spearman_ratings" if "spearman_ratings" in shown else None)
    tests = stats.compare(results, baseline=base, metric=metric, resamples=_RESAMPLES)
    tests = results.with_settings(tests.rename(columns={"run_a": "run"}))
    names = {
        "benchmark": "benchmark",
        "metric": "metric",
        "difference": "difference",
        "ci_low": "2.5%",
        "ci_high": "97.5%",
        "p_adjusted": "bootstrap p",
        "wins": "wins",
        "losses": "losses",
        "sign_p_adjusted": "sign p",
    }
    return Table(
        tests[[*results.keys, *names]].rename(columns=names),
        f"Each run minus the baseline ({sweep.describe(base.settings)}): a paired bootstrap of "
        f"{_RESAMPLES:,} resamples, and a sign test over items. Both p are two-sided, with Holm's "
        f"correction for {len(tests)} comparisons.",
        {**view.setting_formats, "bootstrap p": _p_text, "sign p": _p_text},
    )


def comparison_section(view: View) -> Section:
    section = Section("comparisons", "Selection and tests")
    if view.options.select_on is not None:
        section.parts["selection"] = _selection(view, view.options.select_on)
    if view.options.baseline is not None:
        section.parts["comparisons"] = _tests_against_baseline(view, view.options.baseline)
    return section
