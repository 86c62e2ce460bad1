"""Kernels between trees, and their features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from syntagma.compiled import Progress, native, whole_number, work
from syntagma.errors import InputError
from syntagma.keywords import Setting, Settings, split_settings, takes_settings
from syntagma.tree_vectors import VectorsLike, is_per_tree, space_for
from syntagma.trees import Tree, TreeMaker, TreesLike, give_vectors, listed, natives

_MOST_LANDMARKS = 16384  # as for kernel.landmarks


class Kernel:
    """A kernel's settings, vectors and landmarks. It holds plain values, so it can be pickled."""

    def __init__(
        self,
        kind: str,
        vectors: VectorsLike,
        settings: Settings,
        maker: type[TreeMaker] = TreeMaker,
    ) -> None:
        self._values, self._tree_values = split_settings(settings)
        if self._values.setdefault("kernel", kind) != kind:
            raise InputError(f"the kernel here is always {kind}; leave `kernel` out")
        self._kind = kind
        self._maker = maker
        self._vectors = vectors
        self._landmarks: tuple[list[Tree], NDArray[np.float32]] | None = None

    @property
    def settings(self) -> "native.KernelSettings":
        return native.KernelSettings(self._values)

    def trees(self, n_jobs: int | None = 1, /, **given: TreesLike) -> list[list[Tree]]:
        """Each list of trees, by its name in messages. Arrays of vectors go to them in order."""
        lists = {name: listed(trees, name) for name, trees in given.items()}
        maker = self._maker(self._tree_values, *lists.values())
        made = {name: maker.make(items, name, n_jobs) for name, items in lists.items()}
        if is_per_tree(self._vectors):
            arrays, self._vectors = list(self._vectors), None
            if len(arrays) != (count := sum(map(len, made.values()))):
                raise InputError(
                    f"vectors has {len(arrays)} arrays for {count} trees; give one for each of "
                    + " and then of ".join(made)
                )
            for name, items in lists.items():
                own, arrays = arrays[: len(items)], arrays[len(items) :]
                made[name] = give_vectors(made[name], items, own, name)
        return list(made.values())

    def is_sparse(self, landmarks: int) -> bool:
        """Whether its features are those of wl_features."""
        return str(self._kind).strip().lower() == "wl" and not landmarks

    def space(self, settings: "native.KernelSettings", trees: list[Tree]) -> "native.Space | None":
        return space_for(self._vectors, trees, self._kind) if settings.reads_vectors else None

    def draw_landmarks(self, training: list[Tree], count: int) -> None:
        if count := whole_number("landmarks", count, 0, _MOST_LANDMARKS):
            settings = self.settings
            space = self.space(settings, training)
            if drawn := native.fit_landmarks(settings, space, natives(training), count):
                self._landmarks = [Tree(t, training[0].settings) for t in drawn[0]], drawn[1]

    def bind(self, *lists: Sequence[Tree]) -> "native.Kernel":
        """The compiled kernel, with the vectors of these trees' words."""
        settings, trees = self.settings, [tree for each in lists for tree in each]
        if self._landmarks is None:
            return native.make_kernel(settings, self.space(settings, trees), None)
        landmarks, projection = self._landmarks
        space = self.space(settings, trees + landmarks)
        return native.make_kernel(settings, space, (natives(landmarks), projection))

    def gram(
        self, rows: list[Tree], columns: list[Tree] | None, how: "native.Work"
    ) -> NDArray[np.float64]:
        kernel = self.bind(rows, columns or [])
        values = np.empty((len(rows), len(rows if columns is None else columns)))
        kernel.fill_gram(natives(rows), None if columns is None else natives(columns), values, how)
        return values

    def features(
        self, trees: list[Tree], training: list[Tree], how: "native.Work"
    ) -> NDArray[np.float32]:
        kernel = self.bind(trees, training)
        values = np.empty((len(trees), kernel.feature_count), dtype=np.float32)
        kernel.fill_features(natives(trees), values, how)
        return values


def kernel_names() -> list[str]:
    """The kernels, of which `kernel` names one or a weighted sum, as in "0.7 stk+1 + 0.3 add".

    >>> syntagma.kernel_names()[:4]
    ['tk', 'stk0', 'stk+1', 'dtk']
    """
    return native.kernel_names()


@takes_settings(kernel=True)
def gram(
    trees: TreesLike,
    others: TreesLike | None = None,
    kernel: str = "tk",
    *,
    vectors: VectorsLike | None = None,
    landmarks: int = 0,
    n_jobs: int | None = 1,
    progress: Progress = False,
    **settings: Setting,
) -> NDArray[np.float64]:
    """The kernel of each of `trees` with each of `others`, by default `trees`: a row for each tree.

    `vectors` is a dictionary, gensim's KeyedVectors or a file; or an array for each of `trees` and
    then of `others`, with a row for each word. With `landmarks`, the kernel is Nyström's estimate
    from so many of the columns' trees. Any number of threads, `n_jobs`, gives the same bits.
    `progress` is True, or a function of the parts that are done and their number.

    >>> syntagma.gram(["(NP (DT the) (NN dog))", "(NP (DT the) (NN cat))"], lambda_=1)
    array([[1. , 0.5],
           [0.5, 1. ]])
    """
    kappa, how = Kernel(kernel, vectors, settings), work(n_jobs, progress)
    if others is None or others is trees:
        (rows,), columns = kappa.trees(n_jobs, trees=trees), None
    else:
        rows, columns = kappa.trees(n_jobs, trees=trees, others=others)
    kappa.draw_landmarks(rows if columns is None else columns, landmarks)
    return kappa.gram(rows, columns, how)


@takes_settings(kernel=True)
def paired(
    trees: TreesLike,
    others: TreesLike,
    kernel: str = "tk",
    *,
    vectors: VectorsLike | None = None,
    n_jobs: int | None = 1,
    progress: Progress = False,
    **settings: Setting,
) -> NDArray[np.float64]:
    """The kernel of trees[i] with others[i], for each i. The arguments are those of gram.

    >>> syntagma.paired(["(NP (DT the) (NN dog))"], ["(NP (DT the) (NN cat))"], lambda_=1)
    array([0.5])
    """
    kappa, how = Kernel(kernel, vectors, settings), work(n_jobs, progress)
    a, b = kappa.trees(n_jobs, trees=trees, others=others)
    require_pairs(a, b)
    return kappa.bind(a, b).pairs(natives(a), natives(b), how)


def require_pairs(trees: Sequence[Tree], others: Sequence[Tree]) -> None:
    if len(trees) != len(others):
        raise InputError(f"there are {len(trees)} trees and {len(others)} others; give as many")


@takes_settings(kernel=True)
def encode(
    trees: TreesLike,
    kernel: str = "dtk",
    *,
    vectors: VectorsLike | None = None,
    landmarks: int = 0,
    train: TreesLike | None = None,
    n_jobs: int | None = 1,
    progress: Progress = False,
    **settings: Setting,
) -> NDArray[np.float32]:
    """A row of features for each tree, such that inner products of rows are the kernel.

    An exact kernel needs `landmarks`, which are drawn from `train` or else from `trees`. The other
    arguments are those of gram.

    >>> X = syntagma.encode(["(NP (DT the) (NN dog))", "(NP (DT the) (NN cat))"], lambda_=1)
    >>> X.shape, round(float(X[0] @ X[1]), 1)
    ((2, 1024), 0.5)
    """
    kappa, how = Kernel(kernel, vectors, settings), work(n_jobs, progress)
    if kappa.is_sparse(landmarks):
        raise InputError("the features of wl are sparse; use syntagma.wl_features")
    lists = kappa.trees(n_jobs, trees=trees, **({} if train is None else {"train": train}))
    kappa.draw_landmarks(lists[-1], landmarks)
    return kappa.features(lists[0], [], how)
