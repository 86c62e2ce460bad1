"""What the comparisons of tree kernels share: the trees, and bench_trees_compare."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compare.measure import Setup, micro_benchmarks, run

Array = NDArray[np.float64]


def bracketed(setup: Setup, name: str, *options: str) -> list[str]:
    """The trees of a data file, one to a line, with their heads marked."""
    return run([setup.syntagma, "trees", setup.data / name, *options]).decode().splitlines()


def gum(setup: Setup) -> list[str]:
    """As they are published, with ROOT and function tags."""
    files = sorted(setup.data.glob("treebanks/gum/const/*"))
    text = "\n\n".join(file.read_text() for file in files)
    return [" ".join(tree.split()) for tree in re.split(r"\n\s*\n", text) if tree.strip()]


def sample(trees: list[str], count: int) -> list[str]:
    """Evenly spaced, so that neighbours from one document share no more than usual."""
    return [trees[i * len(trees) // count] for i in range(count)]


def new_folder(setup: Setup, name: str, trees: list[str]) -> Path:
    folder = setup.scratch / name
    folder.mkdir()
    (folder / "trees").write_text("\n".join(trees) + "\n")
    return folder


def bench(setup: Setup, folder: Path, name: str, kernel: str, **environment: str) -> dict[str, Any]:
    """Runs one benchmark in a process of its own; its matrix is then the file `folder / name`."""
    environment |= {"SYNTAGMA_BENCH": str(folder), "SYNTAGMA_KERNEL": kernel}
    (result,) = micro_benchmarks(setup, "bench_trees_compare", f"^{name}/", **environment).values()
    return result


def lower_triangle(path: Path, dtype: type = np.float64) -> Array:
    values: Array = np.fromfile(path, dtype).astype(np.float64)
    side = round(len(values) ** 0.5)
    return np.asarray(values[np.tri(side, dtype=bool).ravel()])
