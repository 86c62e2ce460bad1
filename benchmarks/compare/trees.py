"""Exact tree kernels beside SVM-light-TK and KeLP, from trees in memory to a normalized matrix."""

import gzip
import os
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from compare.measure import Row, Setup, require, run
from compare.tree_inputs import bench, gum, lower_triangle, new_folder, sample

# KeLP's class, and as many trees as it compares in a few seconds.
KELP_KERNELS = {
    "tk": ("SubSetTreeKernel", 1000),
    "partial": ("PartialTreeKernel", 1000),
    "smoothed-partial": ("SmoothedPartialTreeKernel", 500),
}


def check_values(folder: Path, peer: str, tolerance: float) -> str:
    difference = np.abs(np.fromfile(folder / peer) - lower_triangle(folder / "gram")).max()
    require(difference < tolerance, f"a kernel value is {difference} from that of {peer}")
    return f"all values equal to {difference:.0e}"


def svmlight_row(setup: Setup, library: Path) -> Row:
    trees = gum(setup)
    folder = new_folder(setup, "gum", trees)
    theirs, ours = [], []
    for _ in range(setup.repeats):
        theirs.append(bench(setup, folder, "svmlight", "tk", SYNTAGMA_PEER=str(library))["seconds"])
        ours.append(bench(setup, folder, "gram", "tk")["seconds"])
    check = check_values(folder, "svmlight", 1e-12)
    return Row(f"`tk` Gram, {len(trees):,} GUM trees", "SVM-light-TK 1.5", theirs, ours, check)


def write_word_vectors(folder: Path, trees: list[str]) -> None:
    """The same random vectors in both tools' formats. Their values do not affect timing."""
    words = sorted({word for tree in trees for word in re.findall(r"LEX##([^()]+)", tree)})
    # Syntagma files function words and "be" under the class x.
    keys = {word: re.sub(r"(?<=^be)::.$|::[^nvjr]$", "::x", word) for word in words}
    random = np.random.default_rng(1)
    vectors = {key: random.integers(-99, 100, 300).astype(str) for key in keys.values()}
    ours = (f"{key} {' '.join(vector)}\n" for key, vector in vectors.items())
    theirs = (f"{word}\t0\t0\t{','.join(vectors[key])}\n" for word, key in keys.items())
    (folder / "vectors").write_text("".join(ours))
    (folder / "wordspace").write_text("".join(theirs))


def kelp_row(setup: Setup, classes: str, kernel: str, trees: list[str]) -> Row:
    folder = new_folder(setup, kernel, trees)
    if kernel == "smoothed-partial":
        write_word_vectors(folder, trees)
    theirs, ours = [], []
    for _ in range(setup.repeats):
        theirs.append(float(run(["java", "-cp", classes, "KelpGram", folder, kernel])))
        ours.append(bench(setup, folder, "gram", kernel, SYNTAGMA_AS_KELP="1")["seconds"])
    work = f"`{kernel}` Gram, {len(trees):,} TREC trees"
    peer = f"KeLP's `{KELP_KERNELS[kernel][0]}`"
    return Row(work, peer, theirs, ours, check_values(folder, "kelp", 1e-5))


def kelp_rows(setup: Setup, jar: Path) -> Iterator[Row]:
    run(["javac", "-cp", jar, "-d", setup.scratch, Path(__file__).with_name("KelpGram.java")])
    with gzip.open(setup.data / "oracles/kelp/train_5500.coarse.klp.gz", "rt") as examples:
        trees = re.findall(r"\|BT:grct\| (.*?) \|ET\|", examples.read())
    for kernel, (_, count) in KELP_KERNELS.items():
        yield kelp_row(setup, f"{jar}{os.pathsep}{setup.scratch}", kernel, sample(trees, count))


def rows(setup: Setup) -> Iterator[Row]:
    if library := setup.peer("svmlight-tk"):
        yield svmlight_row(setup, library)
    if jar := setup.peer("kelp"):
        yield from kelp_rows(setup, jar)
