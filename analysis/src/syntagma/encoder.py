"""Vectors of words in their context, from a pretrained encoder."""

import os
import sys
from pathlib import Path

from syntagma.compiled import Progress, native, whole_number, work
from syntagma.trees import File, Tree, TreesLike, as_trees, natives


def encoded(trees: list[Tree], encoder: "native.Encoder", how: "native.Work") -> list[Tree]:
    made = encoder.encoded(natives(trees), how)
    return [Tree(new, old.settings, old.target) for new, old in zip(made, trees, strict=True)]


def with_encoder(
    trees: TreesLike,
    model: File,
    *,
    layer: int = -1,
    device: str = "cpu",
    n_jobs: int | None = 1,
    progress: Progress = False,
) -> list[Tree]:
    """The trees, each with an encoder's vectors of its words and its text, which kernels then read.

    `model` is a name at Hugging Face, or a folder. Run `syntagma-install-encoder` once before.

    >>> trees = syntagma.with_encoder(trees, "Xenova/all-MiniLM-L6-v2")  # doctest: +SKIP
    >>> K = syntagma.gram(trees, kernel="stk0 + text")  # doctest: +SKIP
    """
    made, how = as_trees(trees), work(n_jobs, progress)
    layer = whole_number("layer", layer, -1000, 1000)
    return encoded(made, native.installed_encoder(os.fspath(model), layer, device), how)


def install() -> None:
    """The command syntagma-install-encoder, for those who have the package without the program."""
    script = Path(__file__).parent / "scripts/install-encoder"
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    os.execvpe("bash", ["bash", str(script), *sys.argv[1:]], {**os.environ, "PATH": path})
