"""Measures the Python package against C++ and against the command, on $SYNTAGMA_DATA.

It needs the whole package, NLTK and scikit-learn, and `./bootstrap benchmarks`.

python benchmarks/bindings.py build/bin
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

import h5py
import nltk
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import syntagma
from syntagma.sklearn import TreeKernel

SHARD = "wikipedia/enwiki-000.conllu.zst"  # as in trees_kernels.cpp
ROUNDS = 7


class CommandKernel(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """TreeKernel as one would write it around `syntagma gram`."""

    def __init__(self, program: Path, lambda_: float = 0.4) -> None:
        self.program, self.lambda_ = program, lambda_

    def fit(self, X: list[Any], y: object = None) -> Self:
        self.trees_ = X
        return self

    def transform(self, X: list[Any]) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            lists = {"rows": X} if X is self.trees_ else {"rows": X, "columns": self.trees_}
            for name, trees in lists.items():
                lines = (tree.pformat(margin=10**9) + "\n" for tree in trees)
                Path(folder, name).write_text("".join(lines), encoding="utf-8")
            options = ["--normalize", "--lambda", str(self.lambda_), "-o", "gram.h5"]
            command = [str(self.program), "gram", *lists, *options]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            with h5py.File(Path(folder, "gram.h5")) as file:
                return file["gram"][()]


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    return timeit.timeit(work, timer=clock, number=1)


def least_of_each(*measures: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """They take turns, so that a change in the machine's load meets all alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]


def seconds_in_cpp(programs: Path) -> float:
    options = ["--benchmark_filter=gram_of_5000", "--benchmark_format=json"]
    command = [str(programs / "bench_trees_kernels"), *options]
    (result,) = json.loads(subprocess.check_output(command))["benchmarks"]
    return float(result["cpu_time"]) * {"ns": 1e-9, "us": 1e-6, "ms": 1e-3}[result["time_unit"]]


def large_matrix(data: Path, programs: Path) -> None:
    gram = partial(syntagma.gram, syntagma.read_trees(data / SHARD)[:5000])
    ours, cpp = least_of_each(
        partial(seconds, gram, time.process_time), partial(seconds_in_cpp, programs)
    )
    print(f"5,000 trees: {ours:.3f} s of CPU, {ours / cpp:.2f} times C++'s (at most 1.1)")
    one, two = least_of_each(*(partial(seconds, partial(gram, n_jobs=n)) for n in (1, 2)))
    print(f"two threads: {two:.3f} s, {one / two:.2f} times as fast as one (at least 1.8)")
    # The calling thread does all that is not shared out, so on a busy machine this says more.
    one, two = least_of_each(
        *(partial(seconds, partial(gram, n_jobs=n), time.thread_time) for n in (1, 2))
    )
    print(f"by the calling thread's CPU time: {one / two:.2f} times")


def small_call() -> None:
    texts = [f"(S (NP (DT the) (NN {noun})) (VP (VBZ sleeps)))" for noun in ("dog", "cat")]
    for form, trees in {
        "brackets": texts,
        "NLTK trees": [nltk.Tree.fromstring(text) for text in texts],
        "Trees": syntagma.as_trees(texts),
    }.items():
        least = min(timeit.repeat(partial(syntagma.gram, trees), number=200, repeat=20)) / 200
        print(f"two small trees, as {form}: {1e6 * least:.0f} µs (under 100)")


def grid_search(data: Path, programs: Path) -> None:
    parses = syntagma.read_trees(data / "parses/trec_train.conllu.zst", documents=True)[:1000]
    lines = (data / "eval/trec/train_5500.label").read_text(encoding="latin-1").splitlines()
    labels = [line.partition(":")[0] for line in lines[:1000]]
    searches = [
        GridSearchCV(
            make_pipeline(kernel, SVC(kernel="precomputed")),
            {f"{type(kernel).__name__.lower()}__lambda_": [0.2, 0.4]},
        )
        for kernel in (TreeKernel(), CommandKernel(programs / "syntagma"))
    ]

    def fit(search: Any, prepare: Callable[[list[Any]], Any] = list) -> float:
        trees = [nltk.Tree.fromstring(str(tree)) for tree in parses]  # new, so none is converted
        return seconds(lambda: search.fit(prepare(trees), labels))

    fits = (partial(fit, search) for search in searches)
    once, ours, command = least_of_each(
        partial(fit, searches[0], syntagma.as_trees), *fits, rounds=3
    )
    if searches[0].best_score_ != searches[1].best_score_:
        raise SystemExit("the two searches' scores differ")
    print(f"grid search: {ours:.2f} s, {command / ours:.1f} times as fast as the command (10)")
    print(f"after as_trees: {once:.2f} s, {command / once:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of syntagma and its benchmarks")
    programs, data = parser.parse_args().programs.resolve(), Path(os.environ["SYNTAGMA_DATA"])
    print(f"load before: {os.getloadavg()[0]:.1f}")
    large_matrix(data, programs)
    small_call()
    grid_search(data, programs)


if __name__ == "__main__":
    main()
