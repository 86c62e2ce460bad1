"""Counting, weighting and the SVD beside SciPy and scikit-learn, from the same integers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from compare.measure import Row, Setup, micro_benchmarks, named, require, timed

DIMENSIONS = 100
KEEP = 70
TITLES = {"ttest": "t-test, keep 70", "ppmi": "PPMI"}

# scikit-learn's defaults leave the last singular values 3% too low. The second setting was the
# quickest of seven that came within 0.3% of syntagma's.
SVD_SETTINGS: dict[str, list[dict[str, int]]] = {
    "ttest": [{}, {"n_oversamples": 50, "n_iter": 9}],
    "ppmi": [{}],
}


def count(folder: Path) -> Any:
    tokens, starts, rows, columns = (
        np.fromfile(folder / name, np.int32) for name in ("tokens", "starts", "rows", "columns")
    )
    words = sparse.csr_matrix((np.ones(len(tokens), np.float32), tokens, starts))
    counts = words[:, rows].T.tocsr() @ words[:, columns]
    counts.data[np.repeat(rows, np.diff(counts.indptr)) == columns[counts.indices]] = 0
    counts.eliminate_zeros()
    return counts


def count_and_weigh(folder: Path, scheme: str) -> Any:
    counts = count(folder)
    row_sums = np.asarray(counts.sum(axis=1, dtype=np.float64)).ravel()
    chances = np.bincount(counts.indices, counts.data) / row_sums.sum()
    expected = np.repeat(row_sums, np.diff(counts.indptr)) * chances[counts.indices]
    if scheme == "ppmi":
        values = np.log(counts.data / expected)
    else:
        values = (counts.data - expected) / np.sqrt(expected)
        for begin, end in zip(counts.indptr, counts.indptr[1:], strict=False):
            if end - begin > KEEP:
                row = values[begin:end]
                row[np.argpartition(row, -KEEP)[:-KEEP]] = 0
    counts.data = np.maximum(values, 0).astype(np.float32)
    counts.eliminate_zeros()
    return normalize(counts, copy=False)


def singular_values(weights: Any, settings: dict[str, int]) -> Any:
    return randomized_svd(weights, DIMENSIONS, random_state=1, **settings)[1]


def our_seconds(setup: Setup, name: str) -> float:
    found = micro_benchmarks(setup, "bench_vectors_counts", name, SYNTAGMA_BENCH=str(setup.scratch))
    return float(found[name]["seconds"])


def beside_scipy(setup: Setup, scheme: str) -> tuple[Row, Any]:
    theirs, ours = [], []
    for _ in range(setup.repeats):
        ours.append(our_seconds(setup, f"count_and_weigh/{scheme}"))
        seconds, weights = timed(count_and_weigh, setup.scratch, scheme)
        theirs.append(seconds)
    # Ties at the 70th place may keep other columns, so the rows' sums are compared.
    sums = np.asarray(weights.sum(axis=1, dtype=np.float64)).ravel()
    difference = np.abs(np.fromfile(setup.scratch / f"{scheme}-sums") - sums).max()
    require(difference < 1e-4, f"a row of weights sums to {difference} more or less than SciPy's")
    check = f"{weights.nnz:,} cells; row sums equal to {difference:.0e}"
    return Row(f"count and weigh: {TITLES[scheme]}", named("scipy"), theirs, ours, check), weights


def beside_svd(setup: Setup, scheme: str, weights: Any, settings: dict[str, int]) -> Row:
    theirs, ours = [], []
    for _ in range(setup.repeats):
        ours.append(our_seconds(setup, f"svd/{scheme}"))
        seconds, values = timed(singular_values, weights, settings)
        theirs.append(seconds)
    # Neither method can overestimate a singular value, so the larger is the more accurate.
    gain = np.fromfile(setup.scratch / f"{scheme}-values") / values - 1
    require(gain.min() > -5e-4, f"a singular value is {-gain.min():.2%} below scikit-learn's")
    options = ", ".join(f"{key}={value}" for key, value in settings.items())
    peer = f"`randomized_svd({options})`, {named('scikit-learn')}"
    check = f"singular values {gain.min():+.2%} to {gain.max():+.2%} of its"
    return Row(f"SVD of that, to {DIMENSIONS}", peer, theirs, ours, check)


def rows(setup: Setup) -> Iterator[Row]:
    for scheme, tried in SVD_SETTINGS.items():
        row, weights = beside_scipy(setup, scheme)
        yield row
        for settings in tried:
            yield beside_svd(setup, scheme, weights, settings)
