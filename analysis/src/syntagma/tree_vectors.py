"""The word vectors that a kernel is given."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from syntagma import hdf5
from syntagma.artifact import Artifact
from syntagma.compiled import native
from syntagma.errors import InputError, warn
from syntagma.results import Results
from syntagma.trees import File, Tree, natives
from syntagma.vectors import Vectors

#: A mapping from words, gensim's KeyedVectors, a file, or an array for each tree.
VectorsLike = Any


class WordVectors(Mapping[str, NDArray[np.float32]]):
    """A file's vectors in memory. Made by read_vectors."""

    def __init__(self, labels: Sequence[str], rows: NDArray[np.float32]) -> None:
        self._rows = rows
        self._row_of: dict[str, int] = {}
        for row, label in enumerate(labels):
            self._row_of.setdefault(label, row)

    def __repr__(self) -> str:
        return f"<WordVectors {len(self)} × {self._rows.shape[1]}>"

    def __len__(self) -> int:
        return len(self._row_of)

    def __iter__(self) -> Iterator[str]:
        return iter(self._row_of)

    def __getitem__(self, key: str) -> NDArray[np.float32]:
        return np.array(self._rows[self._row_of[key]])

    def __deepcopy__(self, memo: object) -> "WordVectors":
        return self  # it never changes, and scikit-learn copies parameters for each fit


def _is_stored(path: Path) -> bool:
    return path.is_dir() or (path.is_file() and h5py.is_hdf5(path))


def _read_stored(path: Path) -> WordVectors:
    """Of an exported file, an artifact, or results whose runs share their vectors."""
    if path.is_file():
        with hdf5.open_file(path, needs_seal=False) as file:
            if "vectors" in file and "labels" in file:
                return WordVectors(hdf5.read_strings(file["labels"]), file["vectors"][()])
    if path.is_dir() and not (path / "results.h5").exists():
        stored = [Vectors(Artifact(path))]
    else:
        results = Results(path)
        each = (results.run(run).vectors() for run in results.runs["run"])
        stored = list({vectors.artifact.folder: vectors for vectors in each}.values())
    if len(stored) != 1:
        raise InputError(f"{path}: it has {len(stored)} sets of vectors; give one run's vectors()")
    return WordVectors(stored[0].labels, np.asarray(stored[0].to_numpy(), dtype=np.float32))


def read_vectors(path: File) -> WordVectors:
    """All the vectors of a file, for many calls. A kernel that is given a path reads it each time.

    The file is word2vec's, GloVe's or fastText's, or syntagma's own.

    >>> from pathlib import Path
    >>> _ = Path("glove.txt").write_text("dog 1.0 0.0\\ncat 0.6 0.8\\n")
    >>> syntagma.read_vectors("glove.txt")["cat"]
    array([0.6, 0.8], dtype=float32)
    """
    file = Path(path).expanduser()
    return _read_stored(file) if _is_stored(file) else WordVectors(*native.read_vectors(file))


def is_per_tree(vectors: VectorsLike) -> bool:
    by_word = vectors is None or isinstance(vectors, str | PathLike | Mapping)
    return not (by_word or hasattr(vectors, "index_to_key") or hasattr(vectors, "wv"))


def _rows_of(vectors: Any, first: str, keys: list[str]) -> NDArray[np.float32]:
    rows = np.empty((len(keys), np.size(vectors[first])), dtype=np.float32)
    for row, key in zip(rows, keys, strict=True):
        try:
            row[:] = np.asarray(vectors[key], dtype=np.float32).reshape(row.shape)
        except (TypeError, ValueError):
            row[:] = np.nan
        if not np.isfinite(row).all():
            raise InputError(
                f"vectors[{key!r}] is not {len(row)} finite numbers; give all words one length"
            )
    return rows


def space_for(vectors: VectorsLike, trees: Sequence[Tree], kernel: str) -> "native.Space":
    """The vectors of the trees' words, but for trees that have their own."""
    widths = [tree.width for tree in natives(trees)]
    plain = [tree for tree, width in zip(trees, widths, strict=True) if not width and tree.size]
    if not plain and (any(widths) or vectors is None):
        return native.Space([], np.empty((0, next(filter(None, widths), 1)), dtype=np.float32))
    if vectors is None:
        raise InputError(
            f"the kernel {kernel} needs word vectors; give `vectors` a dictionary, gensim's "
            "KeyedVectors, a file, or an array for each tree"
        )
    if isinstance(vectors, str | PathLike) and not _is_stored(Path(vectors).expanduser()):
        space, missing = native.match_file(Path(vectors).expanduser(), natives(plain))
    else:
        if isinstance(vectors, str | PathLike):
            vectors = read_vectors(vectors)
        vectors = getattr(vectors, "wv", vectors)
        keys: Any = getattr(vectors, "index_to_key", vectors)
        if len(keys) == 0:
            raise InputError("vectors is empty; give a vector for each word")
        rows_of = partial(_rows_of, vectors, next(iter(keys)))
        space, missing = native.match_mapping(keys, rows_of, natives(plain))
    if missing:
        warn(
            f"content words without a vector get a random one: {len(missing)}, such as {missing[0]}"
        )
    return space
