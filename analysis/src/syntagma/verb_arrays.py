"""One verb's arrays: fitting them, and composing rows of vectors with them."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from syntagma.arrays import Floats, unit
from syntagma.compiled import IS_COMPILED, Progress, native, real_number, whole_number, work
from syntagma.composition import MODELS, Model, Parts
from syntagma.errors import InputError, unknown


def parse_join(text: str) -> list[tuple[str, float]]:
    """The models and their weights in "cp", or in "0.25 cp + 0.75 add"."""
    shares = []
    for term in text.split(" + "):
        weight, _, name = term.rpartition(" ")
        if name not in MODELS:
            raise unknown("verb model", name, MODELS)
        shares.append((name, float(weight or 1)))
    return shares


def _singles(values: ArrayLike) -> NDArray[np.float32]:
    return np.ascontiguousarray(values, dtype=np.float32)


def _finite(name: str, values: ArrayLike) -> NDArray[np.float32]:
    try:
        with np.errstate(over="ignore"):
            numbers = _singles(values)
    except (TypeError, ValueError):
        raise InputError(f"{name} is not an array of numbers; give vectors of one length") from None
    if not (finite := np.isfinite(numbers)).all():
        place = ", ".join(map(str, np.argwhere(~finite)[0]))
        raise InputError(f"{name}[{place}] is not finite in 32 bits; leave it out or replace it")
    return numbers


class VerbArrays:
    """A verb that composes vectors. Made by fit_verb and PhraseModel.verb; it can be pickled."""

    def __init__(self, key: str, parts: Parts, model: str) -> None:
        self.key = key
        #: The trained arrays, by the names of docs/formats.md.
        self.arrays = parts.arrays
        #: A model's name, or a weighted join of several.
        self.model = model
        self._parts = parts
        self._shares = parse_join(model)

    def __repr__(self) -> str:
        return f"<Verb {self.key} by {self.model}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    @cached_property
    def _native(self) -> "native.Verb":
        return native.Verb({name: _singles(array) for name, array in self.arrays.items()})

    def __call__(
        self,
        subjects: ArrayLike,
        objects: ArrayLike,
        /,
        *,
        n_jobs: int | None = 1,
        progress: Progress = False,
    ) -> Floats:
        """A phrase for each row of nouns. One vector on either side goes with every row."""
        return self._compose(lambda _: (subjects, objects), n_jobs, progress)

    def _compose(
        self,
        nouns_for: Callable[[Model], tuple[ArrayLike, ArrayLike]],
        n_jobs: int | None = 1,
        progress: Progress = False,
    ) -> Floats:
        blocks = [
            self._apply(name, *nouns_for(MODELS[name]), n_jobs, progress)
            for name, _ in self._shares
        ]
        if len(blocks) == 1:
            return blocks[0]
        # So that the cosine of two phrases is the weighted mean of the models' cosines.
        scaled = (unit(b) * w**0.5 for b, (_, w) in zip(blocks, self._shares, strict=True))
        return np.concatenate(list(scaled), axis=-1)

    def _apply(
        self,
        name: str,
        subjects: ArrayLike,
        objects: ArrayLike,
        n_jobs: int | None,
        shown: Progress,
    ) -> Floats:
        parts, width = self._parts, len(self._parts.vector)
        s, o = _finite("subjects", subjects), _finite("objects", objects)
        lengths = {len(nouns) for nouns in (s, o) if nouns.ndim == 2}
        if any(n.ndim > 2 or n.shape[-1] != width for n in (s, o)) or len(lengths) > 1:
            raise InputError(
                f"the subjects have the shape {s.shape} and the objects {o.shape}; "
                f"give vectors of {width} numbers, or as many rows of them on each side"
            )
        s, o = (_singles(rows) for rows in np.broadcast_arrays(*np.atleast_2d(s, o)))
        phrases: Floats
        if IS_COMPILED:
            how = work(n_jobs, shown)
            phrases = self._native.apply(name, parts.vector.tolist(), parts.beta, s, o, how)
        else:
            pairs = zip(s.astype(float), o.astype(float), strict=True)
            phrases = np.array([MODELS[name].compose(parts, *pair) for pair in pairs])
        return phrases if lengths else phrases[0]

    def _factors(self) -> list[Floats]:
        if "P" in self.arrays:
            return [self.arrays[name].T for name in "PQR"]
        if "A" in self.arrays:
            return [self.arrays["A"].T, self._parts.fitted("S").T, self._parts.fitted("O").T]
        raise InputError(f"{self.model} has no factors; cp has, and full by the fast solver")

    def to_tensorly(self) -> Any:
        """As TensorLy's CPTensor. A full tensor of the fast solver has a term for each triple."""
        import tensorly

        factors = [tensorly.tensor(factor) for factor in self._factors()]
        return tensorly.cp_tensor.CPTensor((None, factors))

    def tensor(self) -> xr.DataArray:
        """The whole V of `cp` or `full`, where a phrase is Σ_jk V[l, j, k] s[j] o[k].

        With linear terms, s and o end in `arrays["constant"]`.
        """
        if "V" in self.arrays and "P" not in self.arrays:
            size = len(self._parts.extended(self._parts.vector))
            whole = self.arrays["V"].T.reshape(-1, size, size)
        else:
            phrase, subject, object = self._factors()
            whole = np.stack([(subject * row) @ object.T for row in phrase])
        return xr.DataArray(whole, dims=("phrase", "subject", "object"), name=self.key)


def _triple_weights(weights: ArrayLike | None, count: int) -> list[float]:
    """Scaled to mean 1."""
    given = np.ones(count) if weights is None else _finite("weights", weights).astype(float)
    if given.shape != (count,) or not (given > 0).all():
        raise InputError(f"weights is not {count} positive numbers; give one for each triple")
    return list(given / given.mean())


def fit_verb(
    subjects: ArrayLike,
    objects: ArrayLike,
    targets: ArrayLike,
    model: Literal["cp", "full"] = "cp",
    *,
    weights: ArrayLike | None = None,
    solver: Literal["fast", "adadelta"] = "fast",
    rank: int = 20,
    penalty: float = 0,
    linear_terms: float = 0,
    batch: int = 100,
    epochs: int = 500,
    rho: float = 0.95,
    epsilon: float = 1e-6,
    seed: int = 1,
) -> VerbArrays:
    """The tensor V for which V(subjects[i], objects[i]) is nearest to targets[i].

    Each array has a row for each triple, and `weights` a positive number. The other arguments are
    the keys of a job's [verbs]. The solvers expect vectors of about unit length.

    >>> import numpy as np
    >>> subjects, objects = np.random.default_rng(1).normal(size=(2, 200, 4)) / 2
    >>> verb = syntagma.fit_verb(subjects, objects, subjects * objects, "full")
    >>> verb([1, 2, 0, 0], [3, 1, 0, 1]).round(1) + 0
    array([3., 2., 0., 0.], dtype=float32)
    >>> verb(subjects, objects).shape, verb.tensor().shape
    ((200, 4), (4, 4, 4))
    """
    if model not in ("cp", "full"):
        raise unknown("tensor", str(model), ("cp", "full"))
    if solver not in ("fast", "adadelta"):
        raise unknown("solver", str(solver), ("fast", "adadelta"))
    s, o, t = map(_finite, ("subjects", "objects", "targets"), (subjects, objects, targets))
    if not (s.ndim == t.ndim == 2 and s.shape == o.shape and len(s) == len(t) and s.size * t.size):
        raise InputError(
            f"subjects, objects and targets have the shapes {s.shape}, {o.shape} and {t.shape}; "
            "give each a row for each triple, and all nouns one length"
        )
    settings = native.FitSettings(
        solver == "adadelta",
        whole_number("rank", rank, 1, 4096),
        real_number("penalty", penalty, 0, 1e6),
        whole_number("seed", seed, 0, 2**63 - 1),
        whole_number("batch", batch, 1),
        whole_number("epochs", epochs, 1, 10**6),
        real_number("rho", rho, 0, 0.9999),
        real_number("epsilon", epsilon, 1e-12, 1),
        real_number("linear_terms", linear_terms, 0, 100),
    )
    arrays = native.fit_verb(model, s, o, t, _triple_weights(weights, len(s)), settings)
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise InputError("the fit overflowed 32 bits; scale the vectors to about unit length")
    return VerbArrays("fitted", Parts(np.zeros(s.shape[1]), arrays, 0), model)
