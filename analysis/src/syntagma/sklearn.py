"""Transformers for scikit-learn, whose input is a list of trees."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from syntagma.compiled import Progress, native, work
from syntagma.errors import InputError
from syntagma.kept_trees import KeepingTreeMaker
from syntagma.kernels import Kernel
from syntagma.keywords import (
    KERNEL_DEFAULTS,
    TREE_DEFAULTS,
    Setting,
    Settings,
    split_settings,
    takes_settings,
)
from syntagma.sparse import wl_keys, wl_rows
from syntagma.tree_vectors import VectorsLike, is_per_tree
from syntagma.trees import Tree, TreesLike

__all__ = ["TreeFeatures", "TreeKernel"]

_DEFAULTS = {**KERNEL_DEFAULTS, **dict.fromkeys(TREE_DEFAULTS)}
_DEFAULTS.pop("kernel", None)


class _TreeTransformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    kernel: str
    vectors: VectorsLike
    landmarks: int
    n_jobs: int | None
    progress: Progress

    def _keep(self, settings: Settings, **own: Any) -> None:
        split_settings(settings)  # refuses an unknown name
        for name, value in {**_DEFAULTS, **settings, **own}.items():
            setattr(self, name, value)

    def _fit_kernel(self, X: TreesLike) -> list[Tree]:
        if is_per_tree(self.vectors):
            raise InputError(
                "arrays for each tree cannot follow the trees into folds; "
                "give X as syntagma.as_trees(trees, vectors=arrays)"
            )
        settings = {name: vars(self)[name] for name in _DEFAULTS}
        kernel = Kernel(self.kernel, self.vectors, settings, KeepingTreeMaker)
        (trees,) = kernel.trees(self.n_jobs, X=X)
        if not trees:
            raise InputError("X has no trees; give at least one")
        kernel.draw_landmarks(trees, self.landmarks)
        self.kernel_ = kernel
        return trees

    def _new_trees(self, X: TreesLike) -> list[Tree]:
        check_is_fitted(self)
        return self.kernel_.trees(self.n_jobs, training=self.trees_[:1], X=X)[1]

    # scikit-learn would take the parameter lambda_ for a sign of having been fitted.
    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "trees_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags.preserves_dtype = []
        return tags


class TreeKernel(_TreeTransformer):
    """Turns trees into their kernel with each training tree, for kernel="precomputed".

    Its parameters are those of syntagma.gram. `trees_` has the training trees.

    >>> from sklearn.pipeline import make_pipeline
    >>> from sklearn.svm import SVC
    >>> from syntagma.sklearn import TreeKernel
    >>> learner = make_pipeline(TreeKernel(lambda_=0.6), SVC(kernel="precomputed"))
    >>> _ = learner.fit(["(NP (DT a) (NN dog))", "(VP (VB go) (RB home))"], ["noun", "verb"])
    >>> learner.predict(["(NP (DT a) (NN cat))"]).tolist()
    ['noun']
    """

    @takes_settings(kernel=True)
    def __init__(
        self,
        kernel: str = "tk",
        *,
        vectors: VectorsLike | None = None,
        landmarks: int = 0,
        n_jobs: int | None = None,
        progress: Progress = False,
        **settings: Setting,
    ) -> None:
        self.kernel, self.vectors, self.landmarks = kernel, vectors, landmarks
        self._keep(settings, n_jobs=n_jobs, progress=progress)

    def fit(self, X: TreesLike, y: object = None) -> Self:
        trees = self._fit_kernel(X)
        self.trees_, self._n_features_out = trees, len(trees)
        return self

    def transform(self, X: TreesLike) -> NDArray[np.float64]:
        """A row for each tree, and a column for each training tree."""
        trees = self._new_trees(X)
        return self.kernel_.gram(trees, self.trees_, work(self.n_jobs, self.progress))

    def fit_transform(self, X: TreesLike, y: object = None) -> NDArray[np.float64]:
        """In half the time of fit and transform, since the matrix is symmetric."""
        self.fit(X)
        return self.kernel_.gram(self.trees_, None, work(self.n_jobs, self.progress))


class TreeFeatures(_TreeTransformer):
    """Turns trees into features whose inner products are the kernel, for any linear learner.

    Its parameters are those of syntagma.encode. Landmarks are drawn from the training trees. With
    the kernel wl the features are sparse, as those of syntagma.wl_features.

    >>> from syntagma.sklearn import TreeFeatures
    >>> TreeFeatures(dimensions=256).fit_transform(["(NP (DT a) (NN dog))"]).shape
    (1, 256)
    """

    @takes_settings(kernel=True)
    def __init__(
        self,
        kernel: str = "dtk",
        *,
        vectors: VectorsLike | None = None,
        landmarks: int = 0,
        n_jobs: int | None = None,
        progress: Progress = False,
        **settings: Setting,
    ) -> None:
        self.kernel, self.vectors, self.landmarks = kernel, vectors, landmarks
        self._keep(settings, n_jobs=n_jobs, progress=progress)

    def _fit(self, X: TreesLike) -> list[Tree]:
        trees = self._fit_kernel(X)
        # Vectors that have none of a call's words are refused. With these few trees beside it, a
        # new text of unknown words is not.
        few = trees[:20]
        self._keys = (
            wl_keys(self.kernel_, trees) if self.kernel_.is_sparse(self.landmarks) else None
        )
        self._n_features_out = self._features([], few, work()).shape[1]
        self.trees_ = few
        return trees

    def _features(self, trees: list[Tree], training: list[Tree], how: "native.Work") -> Any:
        if self._keys is not None:
            return wl_rows(self.kernel_, trees, self._keys)
        return self.kernel_.features(trees, training, how)

    def fit(self, X: TreesLike, y: object = None) -> Self:
        self._fit(X)
        return self

    def transform(self, X: TreesLike) -> Any:
        """A row for each tree."""
        return self._features(self._new_trees(X), self.trees_, work(self.n_jobs, self.progress))

    def fit_transform(self, X: TreesLike, y: object = None) -> Any:
        return self._features(self._fit(X), self.trees_, work(self.n_jobs, self.progress))
