"""The metrics of /scores, from a benchmark's items."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse, stats

from syntagma.arrays import Array, Floats
from syntagma.errors import unknown

_CLASSIFICATION_METRICS = ("accuracy", "macro_f1", "relation_f1")
RANKING_METRICS = ("map", "mrr", "p_at_1")
METRICS = ("spearman", "spearman_ratings", "pearson", *_CLASSIFICATION_METRICS, *RANKING_METRICS)
#: The starts of the metrics that are not of a test set, as in dev_accuracy.
PREFIXES = ("dev", "cv", "nested")

_NO_RELATION = ("other", "no_relation", "none", "na")
_LABELS = {
    "spearman": "Spearman's ρ",
    "spearman_ratings": "Spearman's ρ, every rating",
    "pearson": "Pearson's r",
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "relation_f1": "Relation F1",
    "map": "MAP",
    "mrr": "MRR",
    "p_at_1": "P@1",
}


def split_metric(metric: str) -> tuple[str, str]:
    """The table of predictions behind a metric such as cv_accuracy, and its plain name."""
    prefix, _, rest = metric.partition("_")
    return (f"{prefix}_predictions", rest) if prefix in PREFIXES else ("predictions", metric)


def label(metric: str) -> str:
    """The metric's name in a paper."""
    source, plain = split_metric(metric)
    where = {"dev_predictions": "dev", "cv_predictions": "CV", "nested_predictions": "nested CV"}
    name = _LABELS.get(plain, plain.replace("_", " ").capitalize())
    return f"{name} ({where[source]})" if source in where else name


def higher_is_better(metric: str) -> bool:
    return split_metric(metric)[1] != "squared_error"


def items_of(predictions: pd.DataFrame, benchmark: str, metric: str) -> pd.DataFrame:
    """The rows of one run's predictions that a benchmark, or a group of one, is scored on."""
    wanted = predictions["benchmark"] == benchmark
    if not wanted.any() and "group" in predictions and len(predictions):
        wanted = predictions["benchmark"] + "/" + predictions["group"] == benchmark
    rows = predictions[wanted].reset_index(drop=True)
    if split_metric(metric)[1] not in _CLASSIFICATION_METRICS:
        # A job that mixes classes with numbers stores both as text.
        for name in ("gold", "predicted"):
            if not pd.api.types.is_numeric_dtype(rows[name]):
                rows[name] = np.array([float(text or "nan") for text in rows[name]])
    return rows


def _membership(codes: Array, size: int) -> sparse.csr_array:
    """Observations × codes: a product with it sums the observations of each code."""
    places = (np.arange(len(codes)), codes)
    return sparse.csr_array((np.ones(len(codes)), places), shape=(len(codes), size))


def _weighted_ranks(values: Array, weights: Floats) -> Floats:
    """Average ranks minus ½ in each resample. A row of `weights` counts each value's draws."""
    distinct, codes = np.unique(values, return_inverse=True)
    tied = weights @ _membership(codes, len(distinct))
    return np.asarray((tied.cumsum(axis=1) - tied / 2)[:, codes])


def _weighted_pearson(x: Floats, y: Floats, weights: Floats) -> Floats:
    def centred(values: Floats) -> Floats:
        # Subtracting a drawn value first makes a constant series exactly zero, despite rounding.
        values = np.broadcast_to(values, weights.shape)
        values = values - np.take_along_axis(values, weights.argmax(axis=1)[:, None], axis=1)
        return np.asarray(values - np.average(values, axis=1, weights=weights, keepdims=True))

    def product(a: Floats, b: Floats) -> Floats:
        return np.asarray(np.einsum("ij,ij,ij->i", weights, a, b))

    x, y = centred(x), centred(y)
    return product(x, y) / np.sqrt(product(x, x) * product(y, y))


def _group_scores(metric: str, items: pd.DataFrame) -> Floats:
    """A score for each group that counts. Among equal predictions the wrong ones come first."""
    scores = []
    some_are_left_out = "error" in items and items["error"].notna().any()
    for _, group in items.groupby("group", sort=False):
        if some_are_left_out and group["error"].isna().all():
            continue
        order = np.lexsort((group["gold"], -group["predicted"]))
        ranks = 1 + np.flatnonzero(group["gold"].to_numpy()[order] > 0)
        if len(ranks) == 0:
            scores.append(0.0)
        elif metric == "map":
            scores.append(float(np.mean(np.arange(1, len(ranks) + 1) / ranks)))
        else:
            scores.append(1 / ranks[0] if metric == "mrr" else float(ranks[0] == 1))
    return np.array(scores)


def _relation_f1(gold: Array, predicted: Array, weights: Floats) -> Floats:
    """SemEval-2010's official score, for each row of `weights`."""
    codes, classes = pd.factorize(np.concatenate([gold, predicted]))
    names = [str(name).lower().replace(" ", "") for name in classes]
    undirected = [re.sub(r"\((e1,e2|e2,e1)\)$", "", name) for name in names]
    relations, relation_of = np.unique(undirected, return_inverse=True)
    codes = relation_of[codes]
    in_gold, in_predicted = (_membership(c, len(relations)) for c in np.split(codes, 2))
    wanted, right = weights @ in_gold, (weights * (gold == predicted)) @ in_gold
    counted = (wanted > 0) & ~np.isin(relations, _NO_RELATION)
    with np.errstate(invalid="ignore", divide="ignore"):
        f1 = np.where(counted, 2 * right / (wanted + weights @ in_predicted), 0)
        return np.asarray(f1.sum(axis=1) / counted.sum(axis=1))


@dataclass(frozen=True)
class Sample:
    """What a metric is computed from: an observation for each item, or for each rating.

    For a ranking the items are its groups, and `predicted` has their scores.
    """

    metric: str
    gold: Array
    predicted: Array
    #: The number of each observation's item.
    item: Array

    @classmethod
    def of(cls, metric: str, items: pd.DataFrame, ratings: pd.DataFrame | None = None) -> Self:
        """`items` is from items_of(). `spearman_ratings` also needs the table /ratings."""
        if metric not in METRICS:
            raise unknown("metric over items", metric, METRICS)
        if metric in RANKING_METRICS:
            scores = _group_scores(metric, items)
            return cls(metric, np.ones(len(scores)), scores, np.arange(len(scores)))
        gold, predicted = items["gold"].to_numpy(), items["predicted"].to_numpy()
        if metric != "spearman_ratings" or ratings is None:
            return cls(metric, gold, predicted, np.arange(len(items)))
        given = ratings[ratings["benchmark"] == items["benchmark"].iloc[0]]
        item = pd.Index(items["item"]).get_indexer(pd.Index(given["item"]))
        rated = item >= 0
        return cls(metric, given["rating"].to_numpy()[rated], predicted[item[rated]], item[rated])

    def score(self) -> float:
        """The score by SciPy, independently of the C++ code. NaN if it is undefined."""
        if self.metric in RANKING_METRICS:
            return float(np.mean(self.predicted))
        if self.metric == "relation_f1":
            return float(_relation_f1(self.gold, self.predicted, np.ones((1, len(self.gold))))[0])
        if self.metric == "accuracy":
            return float(np.mean(self.gold == self.predicted))
        if self.metric == "macro_f1":
            pairs = [(self.gold == c, self.predicted == c) for c in {*self.gold, *self.predicted}]
            return float(np.mean([2 * (g & p).sum() / (g.sum() + p.sum()) for g, p in pairs]))
        if np.ptp(self.gold) == 0 or np.ptp(self.predicted) == 0:
            return np.nan
        if self.metric == "pearson":
            return float(stats.pearsonr(self.gold, self.predicted).statistic)
        return float(stats.spearmanr(self.gold, self.predicted).statistic)

    def resampled(self, times: Floats) -> Floats:
        """The score of each resample, in which item i is drawn times[resample, i] times."""
        if self.metric in RANKING_METRICS:
            return np.asarray(times @ self.predicted / times.sum(axis=1))
        if self.metric == "relation_f1":
            return _relation_f1(self.gold, self.predicted, times)
        # People rate on a short scale, so an item's many ratings collapse to a few points.
        gold_codes = np.unique(self.gold, return_inverse=True)[1]
        _, first, repeats = np.unique(
            np.stack([self.item, gold_codes]), axis=1, return_index=True, return_counts=True
        )
        gold, predicted = self.gold[first], self.predicted[first]
        weights = times[:, self.item[first]] * repeats
        with np.errstate(invalid="ignore", divide="ignore"):
            if self.metric == "accuracy":
                return np.asarray(weights @ (gold == predicted) / weights.sum(axis=1))
            if self.metric == "macro_f1":
                classes, codes = np.unique(np.concatenate([gold, predicted]), return_inverse=True)
                in_gold, in_predicted = (_membership(c, len(classes)) for c in np.split(codes, 2))
                right = (weights * (gold == predicted)) @ in_gold
                return np.asarray(np.nanmean(2 * right / (weights @ (in_gold + in_predicted)), 1))
            if self.metric != "pearson":
                gold, predicted = (
                    _weighted_ranks(gold, weights),
                    _weighted_ranks(predicted, weights),
                )
            return _weighted_pearson(gold, predicted, weights)
