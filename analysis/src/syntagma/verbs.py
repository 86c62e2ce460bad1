"""A run's verbs, each read when it is asked for."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from syntagma import hdf5
from syntagma.arrays import Floats, unit
from syntagma.artifact import Artifact
from syntagma.composition import MODELS, Model, Parts
from syntagma.errors import InputError, unknown
from syntagma.vectors import Vectors, word_key

#: A noun after any adjectives ("dog", "big dog"), its vector, or None if the phrase lacks it.
Argument = str | Floats | None


def _parse_join(text: str) -> list[tuple[Model, float]]:
    """From "cp", or "0.25 cp + 0.75 add"."""
    shares = []
    for term in text.split(" + "):
        weight, _, name = term.rpartition(" ")
        if name not in MODELS:
            raise unknown("verb model", name, MODELS)
        shares.append((MODELS[name], float(weight or 1)))
    return shares


class Verbs(Mapping[str, "Verb"]):
    """A mapping from "write" or "write::v" to a Verb. Made by Run.verbs."""

    def __init__(self, scores: Artifact, words: Vectors, trained: Callable[[], Artifact]) -> None:
        self.words = words
        with scores.result() as file:
            #: A model's name, or a weighted join of several.
            self.model: str = file.attrs["model"]
            self.beta = float(file.attrs["beta"])
            self.modifier_weight = float(file.attrs["modifier_weight"])
        self.shares = _parse_join(self.model)
        self._trained = trained() if any(model.trained for model, _ in self.shares) else None
        self._index = pd.DataFrame(index=[key for key in words if key.endswith("::v")])
        if self._trained is not None:
            with self._trained.result() as file:
                self._index = hdf5.read_table(file["index"]).set_index("verb")

    def __repr__(self) -> str:
        return f"<Verbs: {len(self)} by {self.model}>"

    def __len__(self) -> int:
        return len(self._index)

    def __iter__(self) -> Iterator[str]:
        return iter(self._index.index)

    def __getitem__(self, verb: str) -> "Verb":
        key = word_key(verb, "v")
        if key in self.words or any(model.needs_vector for model, _ in self.shares):
            vector = self.words[key].astype(float)
        else:
            vector = np.zeros(self.words.shape[1])
        return Verb(key, Parts(vector, self._read_arrays(key), self.beta), self)

    def _read_arrays(self, key: str) -> dict[str, Floats]:
        if self._trained is None:
            return {}
        part, number = self._index["part"][key], self._index["number"][key]
        with self._trained.part(part) as file:
            arrays = {name: array[()] for name, array in file[f"verbs/{number}"].items()}
        if "subjects" in arrays:
            arrays["S"] = self.words.rows(arrays.pop("subjects"))
            arrays["O"] = self.words.rows(arrays.pop("objects"))
        return {name: array.astype(float) for name, array in arrays.items()}

    def similarity(self, a: str, b: str) -> float:
        """The cosine of two phrases of the form "subject verb object"."""
        vectors = []
        for phrase in (a, b):
            if len(words := phrase.split()) != 3:
                raise InputError(f"'{phrase}' is not three words; call the Verb for other phrases")
            vectors.append(unit(self[words[1]](words[0], words[2])))
        return float(vectors[0] @ vectors[1])


class Verb:
    """One verb. Call it with a subject and an object for the phrase's vector."""

    def __init__(self, key: str, parts: Parts, verbs: Verbs) -> None:
        self.key = key
        #: The trained arrays, by the names of docs/formats.md.
        self.arrays = parts.arrays
        self._parts = parts
        self._verbs = verbs

    def __repr__(self) -> str:
        return f"<Verb {self.key} by {self._verbs.model}>"

    def __call__(self, subject: Argument, object: Argument) -> Floats:
        """Raises KeyError for a word without a vector."""
        shares = self._verbs.shares
        blocks = [
            model.compose(self._parts, self._noun(subject, 0, model), self._noun(object, 1, model))
            for model, _ in shares
        ]
        if len(blocks) == 1:
            return blocks[0]
        # So that the cosine of two phrases is the weighted mean of the models' cosines.
        return np.concatenate([unit(b) * w**0.5 for b, (_, w) in zip(blocks, shares, strict=True)])

    def _noun(self, argument: Argument, side: int, model: Model) -> Floats:
        if argument is not None and not isinstance(argument, str):
            return np.asarray(argument, dtype=float)
        if not (words := (argument or "").split()):
            if model.trained:
                return np.asarray(self.arrays["typical"][side])
            return np.full_like(self._parts.vector, 1 if model.multiplies else 0)
        keys = [word_key(word, "j") for word in words[:-1]] + [word_key(words[-1], "n")]
        rows = np.array([self._verbs.words[key] for key in keys], dtype=float)
        if model.multiplies:
            return np.asarray(rows.prod(axis=0))
        total: Floats = rows[-1] + self._verbs.modifier_weight * rows[:-1].sum(axis=0)
        # A trained verb has seen bare nouns only, and expects their length.
        return unit(total) * float(np.linalg.norm(rows[-1])) if model.trained else total

    def _factors(self) -> list[Floats]:
        for names in ("PQR", "ASO"):
            if names[0] in self.arrays:
                return [self.arrays[name].T for name in names]
        raise InputError(f"{self._verbs.model} has no factors; cp has, and full by the fast solver")

    def to_tensorly(self) -> Any:
        """As TensorLy's CPTensor. A full tensor of the fast solver has a term for each triple."""
        import tensorly

        factors = [tensorly.tensor(factor) for factor in self._factors()]
        return tensorly.cp_tensor.CPTensor((None, factors))

    def tensor(self) -> xr.DataArray:
        """The whole V of `cp` or `full`, where a phrase is Σ_jk V[l, j, k] s[j] o[k]."""
        if "V" in self.arrays and "P" not in self.arrays:
            size = len(self._parts.vector)
            whole = self.arrays["V"].T.reshape(-1, size, size)
        else:
            phrase, subject, object = self._factors()
            whole = np.stack([(subject * row) @ object.T for row in phrase])
        return xr.DataArray(whole, dims=("phrase", "subject", "object"), name=self.key)
