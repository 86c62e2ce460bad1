"""Statistics, against hand calculations, SciPy and scikit-learn."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from sklearn.metrics import accuracy_score, f1_score

import syntagma
from syntagma import stats
from syntagma.metrics import Sample
from synthetic import runs_of, scores_of, with_predictions, write_results


@pytest.fixture
def seeded(tmp_path: Path) -> syntagma.Results:
    runs = runs_of({"verbs.model": ["cp", "add"], "verbs.rank": [1, 2, 3], "verbs.seed": [1, 2]})
    # Rank 1 has the best single seed on dev and rank 2 the best mean. Rank 3 is best on test.
    scores = scores_of(
        runs,
        dev=[0.9, 0.1, 0.6, 0.8, np.nan, 0.95, 0.2],
        test=[0.1, 0.2, 0.3, 0.5, 0.9, 0.9, 0.7],
    )
    return write_results(tmp_path, runs, scores)


def test_mean_and_spread_over_seeds(seeded: syntagma.Results) -> None:
    dev = stats.over_seeds(seeded).query("benchmark == 'dev'")
    np.testing.assert_allclose(dev["mean"], [0.5, 0.7, np.nan, 0.2])
    np.testing.assert_allclose(dev["std"], [0.32**0.5, 0.02**0.5, np.nan, np.nan])
    assert dev["seeds"].tolist() == [2, 2, 2, 1]


def test_selection_sees_neither_the_test_set_nor_a_lucky_seed(seeded: syntagma.Results) -> None:
    (best,) = stats.select(seeded, "dev").to_dict("records")
    assert (best["verbs.rank"], best["benchmark"]) == (2, "test")
    assert (best["selection"], best["mean"]) == pytest.approx((0.7, 0.4))
    each = stats.select(seeded, "dev", by="verbs.model")
    assert dict(zip(each["verbs.model"], each["mean"], strict=True)) == {"cp": 0.4, "add": 0.7}
    with pytest.raises(syntagma.InputError, match="did you mean 'test'"):
        stats.select(seeded, "tests")


def test_selection_by_cross_validation_or_by_an_error(tmp_path: Path) -> None:
    runs = runs_of({"learner.c": [1, 10]})
    kinds = {"accuracy": [0.9, 0.5], "cv_accuracy": [0.6, 0.7], "squared_error": [2.0, 3.0]}
    scores = pd.concat(scores_of(runs, metric, b=values) for metric, values in kinds.items())
    results = write_results(tmp_path, runs, scores)
    by_folds = stats.select(results, "b", metric="cv_accuracy").set_index("metric")["mean"]
    assert by_folds.to_dict() == {"accuracy": 0.5, "squared_error": 3.0}
    assert stats.select(results, "b", metric="squared_error")["learner.c"].tolist() == [1]


@pytest.mark.parametrize(
    "metric", ["spearman", "spearman_ratings", "pearson", "accuracy", "macro_f1"]
)
def test_a_weighted_resample_scores_as_its_repeated_items_do(metric: str) -> None:
    random = np.random.default_rng(1)
    item = np.repeat(np.arange(12), 5 if metric == "spearman_ratings" else 1)
    gold, predicted = random.integers(0, 4, len(item)), random.integers(0, 5, 12)[item]
    times = random.multinomial(12, [1 / 12] * 12, 20)
    oracle = {
        "pearson": lambda x, y: scipy.stats.pearsonr(x, y).statistic,
        "accuracy": accuracy_score,
        "macro_f1": lambda x, y: f1_score(x, y, average="macro"),
    }.get(metric, lambda x, y: scipy.stats.spearmanr(x, y).statistic)
    expected = [oracle(gold.repeat(row[item]), predicted.repeat(row[item])) for row in times]
    sample = Sample(metric, gold, predicted, item)
    np.testing.assert_allclose(sample.resampled(times.astype(float)), expected, atol=1e-12)
    assert sample.score() == pytest.approx(oracle(gold, predicted), abs=1e-12)


def test_the_paired_bootstrap_agrees_with_a_plain_one(tmp_path: Path) -> None:
    random = np.random.default_rng(2)
    gold = random.normal(size=80)
    a = gold + random.normal(size=80)
    b = a + 0.4 * random.normal(size=80)
    results = with_predictions(tmp_path, "pearson", gold, {"a": a, "b": b, "flat": 0.1})
    ours = stats.paired_bootstrap(results, "a", "b", "b")
    drawn = random.integers(0, 80, (10_000, 80))
    z_gold, z_a, z_b = (scipy.stats.zscore(x[drawn], axis=1) for x in (gold, a, b))
    r_a, r_b = (z_gold * z_a).mean(axis=1), (z_gold * z_b).mean(axis=1)
    assert ours.difference == pytest.approx(np.corrcoef(gold, a)[0, 1] - np.corrcoef(gold, b)[0, 1])
    assert (ours.ci_low, ours.ci_high) == pytest.approx(
        np.quantile(r_a - r_b, [0.025, 0.975]), abs=0.003
    )
    assert ours.p == pytest.approx(2 * min(np.mean(r_a < r_b), np.mean(r_a > r_b)), abs=0.02)
    assert stats.paired_bootstrap(results, "a", "b", "b") == ours
    assert stats.paired_bootstrap(results, "a", "a", "b", resamples=100).p == 1
    assert np.isnan(stats.paired_bootstrap(results, "a", "flat", "b", resamples=100).p)


def test_sign_tests_and_their_correction(tmp_path: Path) -> None:
    a, b = list("yyyyyyyyynyy"), list("nnnnnnnnnyyy")
    results = with_predictions(tmp_path, "accuracy", ["y"] * 12, {"a": a, "b": b, "c": a})
    p = 2 * (1 + 10) / 2**10  # nine wins in ten
    signs = stats.sign_test(results, "a", "b", "b")
    assert (signs.wins, signs.losses, signs.ties, signs.p) == pytest.approx((9, 1, 2, p))
    table = stats.compare(results, resamples=200)
    assert list(table["run_a"] + table["run_b"]) == ["ab", "ac", "bc"]
    np.testing.assert_allclose(table["difference"], [8 / 12, 0, -8 / 12])
    np.testing.assert_allclose(table["sign_p_adjusted"], [3 * p, 1, 3 * p])
    assert list(stats.compare(results, baseline="b", resamples=200)["run_a"]) == ["a", "c"]


def test_corrections_by_hand() -> None:
    p = [0.01, 0.04, np.nan, 0.03, 0.5]
    np.testing.assert_allclose(stats.adjust(p), [0.04, 0.09, np.nan, 0.09, 0.5])
    np.testing.assert_allclose(stats.adjust(p, "bonferroni"), [0.04, 0.16, np.nan, 0.12, 1])
    expected = [0.04, 0.16 / 3, np.nan, 0.16 / 3, 0.5]
    np.testing.assert_allclose(stats.adjust(p, "benjamini-hochberg"), expected)


def test_cosines_are_compared_with_ratings_by_rank(tmp_path: Path) -> None:
    # b's cosines are all nearer the ratings as numbers, but it puts the last item first.
    predicted = {"a": [0.1, 0.2, 0.3, 0.4], "b": [0.7, 0.8, 0.9, 0.6]}
    results = with_predictions(tmp_path, "spearman", [1.0, 3, 5, 7], predicted)
    assert stats.sign_test(results, "a", "b", "b").wins == 4
    (most,) = stats.largest_differences(results, "a", "b", "b", count=1).to_dict("records")
    assert (most["item"], most["predicted_b"], most["advantage"]) == ("i3", 0.6, 0.75)


def test_a_wrong_score_does_not_agree_with_its_predictions(tmp_path: Path) -> None:
    predicted = {"half": [1.0, 3, 2], "whole": [1.0, 2, 3]}  # each is stored as 0.5
    checked = syntagma.recompute_scores(
        with_predictions(tmp_path, "spearman", [1.0, 2, 3], predicted)
    )
    assert checked["agrees"].tolist() == [True, False]


def test_several_benchmarks_stand_for_their_mean(tmp_path: Path) -> None:
    a, b = list("y" * 300 + "n" * 100), list("yn" * 200)
    results = with_predictions(tmp_path, "accuracy", ["y"] * 400, {"a": a, "b": b})
    one, four = (stats.paired_bootstrap(results, "a", "b", ["b"] * n) for n in (1, 4))
    assert (four.a, four.b, four.difference) == pytest.approx((0.75, 0.5, 0.25))
    assert four.ci_high - four.ci_low == pytest.approx((one.ci_high - one.ci_low) / 2, rel=0.1)
