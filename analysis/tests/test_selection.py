"""A score that shares items with the one that chose the settings is never reported."""

import pandas as pd
import pytest

from syntagma import stats
from syntagma.report.cli import main
from synthetic import runs_of, scores_of, write_results

JOB = """
benchmark = [
  { name = "dev", train = "a", test = "b" },
  { name = "test", train = "a", test = "c" },
  { name = "dev again", train = "d", test = "b", mean = "" },
  { name = "x", test = "e", mean = "others" },
  { name = "y/z", test = "f", mean = "others" },
  { name = "y", test = "g", mean = "" },
  { name = "faithful", test = "b", task = "fidelity" },
]
"""
NAMES = ["dev", "test", "dev again", "x", "x/1", "x/2", "y/z", "y", "faithful", "mean", "others"]


def results_of(folder, job, names, metrics=("spearman",)):
    runs = runs_of({"learner.c": [1, 10]})
    values = {name: [0.1, 0.2] for name in names}
    scores = pd.concat(scores_of(runs, metric, **values) for metric in metrics)
    return write_results(folder, runs, scores, job)


@pytest.mark.parametrize(
    ("on", "left_out"),
    [
        ("dev", {"dev", "dev again", "mean"}),
        ("mean", {"mean", "dev", "dev again", "test"}),
        ("x", {"x", "x/1", "x/2", "others"}),
        ("x/1", {"x/1", "x", "others"}),
        ("others", {"others", "x", "x/1", "x/2", "y/z"}),
        ("y", {"y"}),
        ("faithful", {"faithful"}),
    ],
)
def test_means_groups_and_copies_of_the_chosen_items_are_left_out(tmp_path, on, left_out):
    chosen = stats.select(results_of(tmp_path, JOB, NAMES), on)
    assert set(NAMES) - set(chosen["benchmark"]) == left_out


def test_cross_validation_uses_up_the_training_set_and_not_the_test_set(tmp_path):
    metrics = ["accuracy", "cv_accuracy", "nested_accuracy"]
    results = results_of(tmp_path, JOB, ["dev", "test", "dev again", "mean"], metrics)
    chosen = stats.select(results, "dev", metric="cv_accuracy")
    assert chosen.groupby("benchmark")["metric"].agg(list).to_dict() == {
        "dev": ["accuracy"],
        "test": ["accuracy"],
        "dev again": metrics,
        "mean": ["accuracy"],
    }


def test_the_report_leaves_out_a_mean_that_includes_the_development_set(tmp_path):
    results_of(tmp_path, "", ["dev", "test", "mean"])
    assert main([str(tmp_path), "--select-on", "dev"]) == 0
    table = pd.read_csv(tmp_path / "report-files/selection.csv")
    assert table[["learner.c", "benchmark", "score"]].to_numpy().tolist() == [[10, "test", 0.2]]


def test_a_lone_benchmark_leaves_nothing_to_report(tmp_path):
    assert stats.select(results_of(tmp_path, "", ["dev"]), "dev").empty
    assert main([str(tmp_path), "--select-on", "dev", "--page-only"]) == 0
