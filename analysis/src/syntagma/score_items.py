"""Which items a row of /scores rests on. A row may be a benchmark, a group of one, or a mean."""

from collections.abc import Iterable
from typing import NamedTuple

from syntagma import metrics
from syntagma.result_tables import ResultTables

#: A benchmark's name and a metric.
Score = tuple[str, str]


class Items(NamedTuple):
    #: The files and how they are read, so that two names for one test set compare equal.
    source: str
    #: Empty for all the items.
    group: str

    def overlaps(self, other: "Items") -> bool:
        groups = self.group, other.group
        return self.source == other.source and (groups[0] == groups[1] or "" in groups)


def means_of(results: ResultTables, run: str, scores: Iterable[Score]) -> dict[Score, list[Score]]:
    """Those of a run's scores that are means, each with the scores that it averages."""
    benchmarks, scores = results.benchmarks_of(run), list(scores)
    parts: dict[Score, list[Score]] = {}
    for name, metric in scores:
        if name in benchmarks or (not benchmarks and name != "mean" and "/" not in name):
            mean = benchmarks.get(name, {}).get("mean", "mean")
            parts.setdefault((mean, metric), []).append((name, metric))

    def is_task(name: str) -> bool:
        return benchmarks.get(name, {}).get("task") != "fidelity"

    # A fidelity counts only in a mean that has no task.
    return {
        mean: [score for score in averaged if is_task(score[0])] or averaged
        for mean, averaged in parts.items()
        if mean in scores and mean[0] not in benchmarks
    }


def items_of_scores(
    results: ResultTables, run: str, scores: Iterable[Score]
) -> dict[Score, list[Items]]:
    """For each of a run's scores, the sets of items that it was computed from."""
    benchmarks, scores = results.benchmarks_of(run), list(scores)

    def items(name: str, metric: str) -> Items:
        wholes = [whole for whole, _ in scores if name.startswith(whole + "/")]
        whole = name if name in benchmarks else max(wholes, key=len, default=name)
        benchmark = benchmarks.get(whole, {})
        table = metrics.split_metric(metric)[0]
        split = "train" if table != "predictions" or "folds" in benchmark else "test"
        if table == "dev_predictions":
            split = "dev" if "train" in benchmark else "test"
        files = benchmark.get(split, (whole, split))
        source = repr([files, benchmark.get("task"), benchmark.get("columns")])
        return Items(source, name.removeprefix(whole))

    means = means_of(results, run, scores)
    return {score: [items(*part) for part in means.get(score, [score])] for score in scores}
