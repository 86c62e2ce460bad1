"""The fragments behind a kernel's value or a learner's decision."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from syntagma.compiled import native, whole_number
from syntagma.errors import InputError
from syntagma.kernels import Kernel
from syntagma.keywords import Setting, takes_settings
from syntagma.tree_vectors import VectorsLike
from syntagma.trees import TreeLike, TreesLike, natives


class Fragment(NamedTuple):
    #: In brackets. A node whose children are left out stands alone, as in (NP (DT the) (NN)).
    text: str
    weight: float
    #: For two trees, the pairs of occurrences.
    occurrences: int


@takes_settings(kernel=True)
def shared_fragments(
    a: TreeLike,
    b: TreeLike,
    kernel: str = "tk",
    *,
    vectors: VectorsLike | None = None,
    **settings: Setting,
) -> list[Fragment]:
    """The largest fragments that two trees share, heaviest first. The weights add up to the kernel.

    >>> syntagma.shared_fragments("(NP (DT a) (NN dog))", "(NP (DT a) (NN cat))", lambda_=1,
    ...                           normalize=False)
    [Fragment(text='(NP (DT a) (NN))', weight=3.0, occurrences=1)]
    """
    kappa = Kernel(kernel, vectors, settings)
    (x,), (y,) = kappa.trees(a=[a], b=[b])
    space = kappa.space(kappa.settings, [x, y])
    shared = native.shared_fragments(x._native, y._native, kappa.settings, space)
    return [Fragment(*row) for row in shared]


@takes_settings(kernel=True)
def heaviest_fragments(
    trees: TreesLike,
    weights: ArrayLike,
    kernel: str = "tk",
    *,
    text: TreeLike | None = None,
    count: int = 20,
    vectors: VectorsLike | None = None,
    **settings: Setting,
) -> list[Fragment]:
    """The fragments that weigh most, for or against, in f(x) = Σ weights[t] k(trees[t], x).

    With a tree as `text`, a weight is the fragment's share of f(text). Without one it is the
    fragment's coefficient in f, which only tk and dtk have. For scikit-learn's SVC of two classes,
    give the trees of its support_, and dual_coef_[0].

    >>> trees = ["(NP (DT a) (NN dog))", "(NP (DT a) (NN cat))"]
    >>> syntagma.heaviest_fragments(trees, [2, -1], count=1)[0].text
    '(NN dog)'
    """
    kappa = Kernel(kernel, vectors, settings)
    made, texts = kappa.trees(trees=trees, text=[] if text is None else [text])
    numbers = np.asarray(weights, dtype=float)
    if numbers.shape != (len(made),) or not np.isfinite(numbers).all():
        raise InputError(f"weights is not {len(made)} finite numbers; give one for each tree")
    heaviest = native.heaviest_fragments(
        natives(made),
        numbers.tolist(),
        kappa.settings,
        kappa.space(kappa.settings, made + texts),
        whole_number("count", count, 1),
        texts[0]._native if texts else None,
    )
    return [Fragment(*row) for row in heaviest]
