"""Which run is the best, as the program's --run best decides it."""

import pandas as pd

from syntagma import metrics
from syntagma.errors import InputError
from syntagma.result_tables import ResultTables


def _validation_scores(results: ResultTables) -> pd.DataFrame:
    """For each run and benchmark, its first score that rests on no test set."""
    scores = results.scores
    names = list(zip(scores["run"], scores["benchmark"], scores["metric"], strict=True))
    models = results.table("models") if "models" in results.table_names else pd.DataFrame()
    folded = set() if models.empty else set(models.loc[models["test"] == "", "benchmark"])
    tuned = set()
    if "tuning" in results.table_names:
        chosen = results.table("tuning")[["benchmark", "metric"]].itertuples(index=False)
        tuned = {(benchmark, metrics.split_metric(metric)[1]) for benchmark, metric in chosen}
    own = folded | {benchmark for benchmark, _ in tuned}
    own |= set(models["benchmark"]) if not models.empty else set()

    def counts(benchmark: str, metric: str) -> bool:
        if benchmark in folded or benchmark == "held-out":
            return True
        return benchmark in own and metric.startswith(("dev_", "cv_"))

    other = [(benchmark, metrics.split_metric(m)[1]) not in tuned for _, benchmark, m in names]
    kept = scores.assign(other=other).loc[[counts(benchmark, m) for _, benchmark, m in names]]
    if not (kept["benchmark"] == "held-out").all():
        kept = kept[kept["benchmark"] != "held-out"]
    return kept.sort_values("other", kind="stable").drop_duplicates(["run", "benchmark"])


def best_run(results: ResultTables, choice: str) -> str:
    """The id of the run that "best", "best:BENCHMARK" or "best:BENCHMARK:METRIC" names."""
    scores = results.scores
    if choice == "best":
        scores = _validation_scores(results)
        if scores.empty:
            raise InputError(
                "these runs have only test scores, and choosing by those would inflate them; give a "
                "benchmark `dev`, set learner.folds, or name what to choose by, as in best:BENCHMARK"
            )
    else:
        benchmark, metric = choice.removeprefix("best:"), ""
        if benchmark not in results.metrics and ":" in benchmark:
            benchmark, _, metric = benchmark.rpartition(":")
        metric = results.metric_of(benchmark, metric or None)
        scores = scores[(scores["benchmark"] == benchmark) & (scores["metric"] == metric)]
    signs = [1 if metrics.higher_is_better(metric) else -1 for metric in scores["metric"]]
    merits = scores.assign(value=scores["value"] * signs).set_index(["run", "benchmark"])["value"]
    means = merits.unstack().mean(axis=1, skipna=False).reindex(results.runs["run"]).dropna()
    if means.empty:
        raise InputError(f"no run has the scores that {choice} chooses by")
    return str(means.idxmax())
