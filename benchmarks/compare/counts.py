"""Counting, weighting and the SVD beside SciPy and scikit-learn, from the same integers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from compare.measure import Row, Setup, micro_benchmarks, named, require, timed

DIMENSIONS = {"ttest": 100, "ppmi": 100}
TITLES = {"ttest": "t-test, keep 70", "ppmi": "PPMI"}
KEEP = 70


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


def singular_values(weights: Any, dimensions: int) -> Any:
    return randomized_svd(weights, dimensions, random_state=1)[1]


def scheme_rows(setup: Setup, scheme: str) -> Iterator[Row]:
    folder, dimensions = setup.scratch, DIMENSIONS[scheme]
    ours, counting, factorising = [], [], []
    for _ in range(setup.repeats):
        pattern = f"^(count_and_weigh|svd)/{scheme}"
        ours.append(
            micro_benchmarks(setup, "bench_vectors_counts", pattern, SYNTAGMA_BENCH=str(folder))
        )
        seconds, weights = timed(count_and_weigh, folder, scheme)
        counting.append(seconds)
        seconds, values = timed(singular_values, weights, dimensions)
        factorising.append(seconds)

    # Ties at the 70th place may keep other columns, so the rows' sums are compared.
    sums = np.asarray(weights.sum(axis=1, dtype=np.float64)).ravel()
    difference = np.abs(np.fromfile(folder / f"{scheme}-sums") - sums).max()
    require(difference < 1e-4, f"a row of weights sums to {difference} more or less than SciPy's")
    yield Row(
        f"count and weigh: {TITLES[scheme]}",
        named("scipy"),
        counting,
        [entry[f"count_and_weigh/{scheme}"]["seconds"] for entry in ours],
        f"{weights.nnz:,} cells; row sums equal to {difference:.0e}",
    )

    # Neither method can overestimate a singular value, so the larger is the more accurate.
    gain = np.fromfile(folder / f"{scheme}-values") / values - 1
    require(gain.min() > -1e-4, f"a singular value is {-gain.min():.2%} below scikit-learn's")
    yield Row(
        f"SVD of that, to {dimensions}",
        f"`randomized_svd`, {named('scikit-learn')}",
        factorising,
        [entry[f"svd/{scheme}"]["seconds"] for entry in ours],
        f"singular values {gain.min():+.3%} to {gain.max():+.1%} of its",
    )


def rows(setup: Setup) -> Iterator[Row]:
    for scheme in DIMENSIONS:
        yield from scheme_rows(setup, scheme)
