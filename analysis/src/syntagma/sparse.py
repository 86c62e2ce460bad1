"""The exact sparse features of the kernel wl."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from syntagma.compiled import native, whole_number
from syntagma.kernels import Kernel
from syntagma.keywords import Setting, takes_settings
from syntagma.trees import Tree, TreesLike, natives


def wl_keys(kernel: Kernel, training: list[Tree]) -> NDArray[np.uint64]:
    """The hash that names each column."""
    return native.wl_keys(natives(training), kernel.settings)


def wl_rows(kernel: Kernel, trees: list[Tree], keys: NDArray[np.uint64]) -> Any:
    parts = native.wl_rows(natives(trees), kernel.settings, keys)
    return csr_matrix(parts, shape=(len(trees), len(keys)))


@takes_settings(kernel=True)
def wl_features(trees: TreesLike, train: TreesLike | None = None, **settings: Setting) -> Any:
    """SciPy's csr_matrix with a row for each tree, such that inner products of rows are wl.

    Its columns are the features of `train`, by default `trees`. Products with the rows of `train`
    are exact, whatever other features a tree has.

    >>> X = syntagma.wl_features(["(NP (DT a) (NN dog))", "(NP (DT a) (NN cat))"], iterations=0)
    >>> X.shape, (X @ X.T).toarray().round(2).tolist()
    ((2, 6), [[1.0, 0.8], [0.8, 1.0]])
    """
    kernel = Kernel("wl", None, settings)
    lists = kernel.trees(trees=trees, **({} if train is None else {"train": train}))
    return wl_rows(kernel, lists[0], wl_keys(kernel, lists[-1]))


@takes_settings(kernel=True)
def wl_feature_names(
    train: TreesLike, columns: Iterable[int] | None = None, **settings: Setting
) -> list[str]:
    """What some columns of wl_features(train) count, by default all: a label and its neighbours.

    >>> sorted(syntagma.wl_feature_names(["(NN dog)"], iterations=1))
    ['NN', 'NN[dog]', 'dog', 'dog[NN]']
    """
    kernel = Kernel("wl", None, settings)
    (trees,) = kernel.trees(train=train)
    keys, own = wl_keys(kernel, trees), kernel.settings
    by_column = wl_rows(kernel, trees, keys).tocsc()
    chosen = range(len(keys)) if columns is None else columns
    return [
        native.wl_text(trees[by_column.indices[by_column.indptr[c]]]._native, int(keys[c]), own)
        for c in (whole_number("a column", c, 0, len(keys) - 1) for c in chosen)
    ]
