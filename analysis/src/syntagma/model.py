"""A learner that the program trained and exported."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.compiled import Progress, native, whole_number, work
from syntagma.encoder import encoded
from syntagma.errors import InputError, warn
from syntagma.fragments import Fragment
from syntagma.kernels import require_pairs
from syntagma.trees import File, Tree, TreeLike, TreeMaker, TreesLike, listed, natives, read_trees


class Model:
    """Predicts as `syntagma predict` does. Made by load."""

    def __init__(self, path: Path, model: "native.Model", encoder: File, device: str) -> None:
        self.path = path
        self._encoder_at = encoder, device
        self._model = model
        #: Empty for regression and ranking.
        self.classes: list[str] = model.classes
        #: Whether an example is two texts.
        self.pairs: bool = model.pairs
        #: How its training trees were made, and so how it makes new ones.
        self.tree_settings = model.tree_settings.values()

    def __repr__(self) -> str:
        task = f"{len(self.classes)} classes" if self.classes else self._model.task or "regression"
        return f"<Model of {'pairs' if self.pairs else 'texts'}, {task}, from {self.path.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.path, *self._encoder_at)

    def read_trees(self, path: File | Iterable[File], **options: Any) -> list[Tree]:
        """As syntagma.read_trees, with the model's settings."""
        return read_trees(path, **{**self.tree_settings, "view": self._model.view, **options})

    def _examples(
        self, trees: TreesLike, others: TreesLike | None, how: "native.Work"
    ) -> tuple[list[Tree], list[Tree]]:
        if self.pairs == (others is None):
            raise InputError(
                "the model is of pairs; give the second texts as `others`"
                if self.pairs
                else "the model is of single texts; leave `others` out"
            )
        # `columns` describes a file, and not its trees.
        maker = TreeMaker({k: v for k, v in self.tree_settings.items() if k != "columns"})
        a = maker.make(listed(trees), "trees")
        b = [] if others is None else maker.make(listed(others, "others"), "others")
        if self.pairs:
            require_pairs(a, b)
        both = self._with_vectors(a + b, how) if self._model.reads_vectors else a + b
        return both[: len(a)], both[len(a) :]

    @cached_property
    def _encoder(self) -> "native.Encoder":
        (folder, device), name = self._encoder_at, self._model.encoder
        if name is None or not (folder or name.model):
            raise InputError(
                f"{self.path}: it was trained on vectors of your own for each word; "
                "give it syntagma.as_trees(trees, vectors=arrays)"
            )
        return native.encoder_named(name, os.fspath(folder), device)

    def _with_vectors(self, trees: list[Tree], how: "native.Work") -> list[Tree]:
        if self._model.encoder is not None:
            plain = [tree for tree in trees if not tree._native.width]
            made = iter(encoded(plain, self._encoder, how) if plain else [])
            return [tree if tree._native.width else next(made) for tree in trees]
        if any(tree.width for tree in natives(trees)):
            raise InputError(f"{self.path}: it has its own word vectors; give trees without any")
        unknown = {key for tree in natives(trees) for key in self._model.words_without_vector(tree)}
        if unknown:
            warn(f"content words have no vector: {len(unknown)}, such as {min(unknown)}")
        return trees

    def _predict(
        self, trees: TreesLike, others: TreesLike | None, how: "native.Work"
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        a, b = self._examples(trees, others, how)
        return self._model.predict(natives(a), natives(b), how)

    def predict(
        self,
        trees: TreesLike,
        others: TreesLike | None = None,
        *,
        n_jobs: int | None = 1,
        progress: Progress = False,
    ) -> NDArray[Any]:
        """A class's name or a score for each tree; for a model of pairs, with each of `others`."""
        values, scores = self._predict(trees, others, work(n_jobs, progress))
        return np.array(self.classes)[values.astype(int)] if self.classes else scores

    def decision_function(
        self,
        trees: TreesLike,
        others: TreesLike | None = None,
        *,
        n_jobs: int | None = 1,
        progress: Progress = False,
    ) -> NDArray[np.float64]:
        """For two classes the margin, positive for the second; for more, the winner's least one."""
        return self._predict(trees, others, work(n_jobs, progress))[1]

    def explain(
        self, tree: TreeLike, other: TreeLike | None = None, *, count: int = 5
    ) -> list[Fragment] | tuple[list[Fragment], list[Fragment]]:
        """The fragments that weigh most for or against a prediction; for a pair, of each text."""
        if not self._model.can_explain:
            raise InputError(
                f"{self.path}: its decisions are not sums over fragments; explain needs an SVM on "
                "single texts, rr or rrtws, without landmarks, terms or a view"
            )
        a, b = self._examples([tree], None if other is None else [other], work())
        (value,), _ = self._model.predict(natives(a), natives(b), work())
        count = whole_number("count", count, 1)
        sides = [
            [Fragment(*row) for row in self._model.explain(value, side == 1, text, count)]
            for side, text in enumerate(natives(a + b))
        ]
        return (sides[0], sides[1]) if self.pairs else sides[0]


def load(path: File, encoder: File = "", device: str = "cpu") -> Model:
    """The model that `syntagma export OUT --stage learner -o MODEL.h5` wrote.

    One that was trained with an encoder runs it on `device`, for trees without their own vectors.
    `encoder` says where that is now, if it has moved.

    >>> model = syntagma.load("model.h5")  # of pairs
    >>> model.predict(["(NP (DT the) (NN owner))"], ["(NP (DT the) (NN agency))"]).shape
    (1,)
    """
    file = Path(path).expanduser().absolute()
    if native.is_verb_file(file):
        raise InputError(f"{path}: this is a verb model; open it with syntagma.load_verbs")
    model = native.open_model(file) if file.is_file() else None
    if model is None:
        raise InputError(
            f"{path}: {'this is not a model' if file.exists() else 'there is no such file'}; "
            "make one with `syntagma export OUT --stage learner -o MODEL.h5`"
        )
    return Model(file, model, encoder, device)
