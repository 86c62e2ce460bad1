"""Which run is the best, as the program's --run best decides it."""

from syntagma import metrics
from syntagma.errors import InputError
from syntagma.result_tables import ResultTables

# The one metric of held-out triples that every model has.
_HELD_OUT, _HELD_OUT_METRIC = "held-out", "substitution"


def _column_pairs(results: ResultTables, table: str, column: str) -> list[tuple[str, str]]:
    if table not in results.table_names:
        return []
    rows = results.table(table)
    return list(zip(rows["benchmark"], rows[column], strict=True))


def _validation_criteria(results: ResultTables) -> dict[str, str]:
    """Each benchmark's first metric that rests on no test set, or the one that [tune] used."""
    test_sets = dict(_column_pairs(results, "models", "test"))
    tuned = {b: metrics.split_metric(m)[1] for b, m in _column_pairs(results, "tuning", "metric")}
    if not test_sets:  # a verb job
        has_held_out = _HELD_OUT_METRIC in results.metrics.get(_HELD_OUT, ())
        return tuned or ({_HELD_OUT: _HELD_OUT_METRIC} if has_held_out else {})
    criteria = {}
    for benchmark, test in test_sets.items():
        fair = [m for m in results.metrics[benchmark] if not test or m.startswith(("dev_", "cv_"))]
        used = [m for m in fair if metrics.split_metric(m)[1] == tuned.get(benchmark)]
        if fair:
            criteria[benchmark] = (used or fair)[0]
    return criteria


def _named_criteria(results: ResultTables, name: str) -> dict[str, str]:
    metric = _HELD_OUT_METRIC if name == _HELD_OUT else None
    if name not in results.metrics and ":" in name:
        name, _, metric = name.rpartition(":")
    return {name: results.metric_of(name, metric)}


def best_run(results: ResultTables, choice: str) -> str:
    """The id of the run that "best", "best:BENCHMARK" or "best:BENCHMARK:METRIC" names."""
    criteria = (
        _validation_criteria(results)
        if choice == "best"
        else _named_criteria(results, choice.removeprefix("best:"))
    )
    if not criteria:
        raise InputError(
            "these runs have only test scores, and choosing by those would inflate them; give a "
            "benchmark `dev`, set learner.folds, or name what to choose by, as in best:BENCHMARK"
        )
    scores = results.scores[results.scores["metric"] == results.scores["benchmark"].map(criteria)]
    signs = [1 if metrics.higher_is_better(metric) else -1 for metric in scores["metric"]]
    merits = scores.assign(value=scores["value"] * signs).set_index(["run", "benchmark"])["value"]
    means = merits.unstack().mean(axis=1, skipna=False).reindex(results.runs["run"]).dropna()
    if means.empty:
        raise InputError(f"no run has the scores that {choice} chooses by")
    return str(means.idxmax())
