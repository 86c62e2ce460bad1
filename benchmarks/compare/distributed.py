"""Distributed trees beside the authors' pyDTK, and their Gram matrix beside dense ones in BLAS."""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from types import ModuleType

import numpy as np

from compare.measure import Row, Setup, duration, require, run, timed
from compare.tree_inputs import Array, bench, bracketed, gum, lower_triangle, new_folder, sample

LAMBDA, DIMENSIONS = 0.4, 1024


def pydtk_vectors(pydtk: ModuleType, trees: list[object], decay: float) -> Array:
    encoder = pydtk.DT(LAMBDA=decay, dimension=DIMENSIONS)  # with empty caches, as ours
    return np.array([encoder.dt(tree) for tree in trees])


def check_fidelity(setup: Setup, pydtk: ModuleType) -> str:
    """pyDTK decays by the child and not by the production, so the two estimate the same kernel only
    at a lambda of 1. There only short sentences have kernels far from 0."""
    lines = sample([line for line in gum(setup) if line.count("(") <= 12], 200)
    folder = new_folder(setup, "short", lines)

    def our_gram(kernel: str) -> Array:
        options = ["--kernel", kernel, "--lambda", "1", "--node-labels", "raw", "--normalize"]
        output = folder / f"{kernel}.tsv"
        run([setup.syntagma, "gram", folder / "trees", *options, "--format", "tsv", "-o", output])
        return np.loadtxt(output)

    vectors = pydtk_vectors(pydtk, [pydtk.Tree(string=line) for line in lines], 1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    exact = our_gram("tk")
    theirs, ours = (
        np.sqrt(np.mean((k - exact) ** 2)) for k in (vectors @ vectors.T, our_gram("dtk"))
    )
    require(ours < 1.1 * theirs, f"our error is {ours}, and pyDTK's {theirs}")
    return f"RMS error from the exact kernel {ours:.4f}, its {theirs:.4f}"


def pydtk_row(setup: Setup, checkout: Path) -> Row:
    sys.path.insert(0, str(checkout))
    pydtk = importlib.import_module("pydtk.dtk2")  # the quicker of its two encoders
    check = check_fidelity(setup, pydtk)
    lines = sample(gum(setup), 500)
    folder = new_folder(setup, "gum", lines)
    trees = [pydtk.Tree(string=line) for line in lines]
    theirs, ours = [], []
    for _ in range(setup.repeats):
        theirs.append(timed(pydtk_vectors, pydtk, trees, LAMBDA)[0])
        ours.append(bench(setup, folder, "features", "dtk")["seconds"])
    return Row(f"distributed trees, {len(trees):,} of GUM", "pyDTK", theirs, ours, check)


def dense_row(setup: Setup, name: str, trees: list[str], width: int) -> Row:
    folder = new_folder(setup, f"{name}-{len(trees)}-{width}", trees)
    # Every other word gets a random vector, which costs what a real one does.
    (folder / "vectors").write_text("none" + " 1" * width + "\n")
    theirs, ours = [], []
    for _ in range(setup.repeats):
        theirs.append(bench(setup, folder, "dense", "dstk0"))
        ours.append(bench(setup, folder, "gram", "dstk0"))
    want, got = lower_triangle(folder / "dense", np.float32), lower_triangle(folder / "gram")
    difference = np.abs(want - got).max()
    require(difference < 1e-4, f"a value of dstk0 is {difference} from that of dense trees")
    return Row(
        f"`dstk0` Gram, {len(trees):,} {name} trees, {DIMENSIONS} × {width}",
        f"dense trees and `ssyrk` (that alone: {duration(median(r['product'] for r in theirs))})",
        [result["seconds"] for result in theirs],
        [result["seconds"] for result in ours],
        f"equal to {difference:.0e}; "
        f"peak {ours[-1]['peak'] / 2**20:,.0f} MiB, its {theirs[-1]['peak'] / 2**20:,.0f}",
    )


def rows(setup: Setup) -> Iterator[Row]:
    if checkout := setup.peer("pydtk"):
        yield pydtk_row(setup, checkout)
    trec = bracketed(setup, "parses/trec_train.conllu.zst", "--documents")
    premises = bracketed(setup, "parses/rte5_dev.conllu.zst", "--documents")[::2]
    yield dense_row(setup, "TREC", sample(trec, 768), 300)
    yield dense_row(setup, "TREC", sample(trec, 32), 300)
    yield dense_row(setup, "TREC", sample(trec, 768), 20)
    yield dense_row(setup, "GUM", sample(gum(setup), 400), 300)
    yield dense_row(setup, "RTE5", sample(premises, 300), 300)
