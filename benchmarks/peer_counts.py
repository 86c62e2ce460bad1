"""Counting, weighting and the SVD beside SciPy and scikit-learn: the same integers, one core each.

Times are CPU time. No estimate of a singular value here can exceed the true one, so of two results
the larger is the more accurate.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

DIMENSIONS = {"ttest": 100, "ppmi": 300}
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


def weigh(counts: Any, scheme: str) -> Any:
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


def compare(scheme: str, folder: Path, ours: dict[str, Any], iterations: int) -> None:
    start = time.process_time()
    weights = weigh(count(folder), scheme)
    theirs, mine = time.process_time() - start, ours[f"count_and_weigh/{scheme}"]
    if abs(weights.nnz / mine["cells"] - 1) > 1e-6:
        raise SystemExit(f"SciPy has {weights.nnz} cells and syntagma {mine['cells']}")
    print(
        f"{scheme}: count and weigh {weights.nnz} cells: SciPy {theirs:.2f} s, "
        f"syntagma {mine['cpu_time']:.2f} s, {theirs / mine['cpu_time']:.1f} times"
    )

    start = time.process_time()
    _, values, _ = randomized_svd(weights, DIMENSIONS[scheme], n_iter=iterations, random_state=1)
    theirs, seconds = time.process_time() - start, ours[f"svd/{scheme}"]["cpu_time"]
    gain = np.fromfile(folder / scheme) / values - 1
    print(
        f"{scheme}: SVD to {DIMENSIONS[scheme]}: scikit-learn {theirs:.2f} s, "
        f"syntagma {seconds:.2f} s, {theirs / seconds:.1f} times; "
        f"syntagma's singular values are {gain.min():+.4%} to {gain.max():+.4%} of its"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of bench_vectors_counts")
    parser.add_argument(
        "--iterations", type=int, default=7, help="scikit-learn's; 7 is its default"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = subprocess.check_output(
            [arguments.program, "--benchmark_format=json"],
            env=os.environ | {"SYNTAGMA_BENCH_DUMP": folder},
        )
        ours = {entry["name"]: entry for entry in json.loads(report)["benchmarks"]}
        for scheme in DIMENSIONS:
            compare(scheme, Path(folder), ours, arguments.iterations)
    print(f"sparse product: {ours['gram_product/ppmi']['flops'] / 1e9:.1f} GFLOP/s")


if __name__ == "__main__":
    main()
