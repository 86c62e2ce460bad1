"""Word and triple vectors."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from syntagma import hdf5
from syntagma.arrays import Floats
from syntagma.artifact import Artifact

_TAGS = ("::n", "::v", "::j", "::r")


def word_key(word: str, tag: str) -> str:
    """The key of a lemma, as "dog::n" for "Dog" and "n". A word that has a tag keeps it."""
    key = unicodedata.normalize("NFC", word).lower()
    return key if key.endswith((*_TAGS, "::x")) else f"{key}::{tag}"


class Vectors(Mapping[str, Floats]):
    """A mapping from keys such as "dog::n" to vectors, which reads only the rows that are used.

    A word without a tag, such as "dog", is looked up with its most frequent tag.
    """

    def __init__(self, artifact: Artifact) -> None:
        artifact.require_stage("word-vectors", "triple-vectors")
        self.artifact = artifact
        self._file = artifact.result()  # stays open, since rows are read one by one
        self._vectors = self._file["vectors"]
        self.shape: tuple[int, int] = self._vectors.shape

    def __repr__(self) -> str:
        return f"<Vectors {self.shape[0]} × {self.shape[1]} in {self.artifact.folder.name}>"

    @cached_property
    def labels(self) -> list[str]:
        return hdf5.read_strings(self._file["labels"])

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {label: row for row, label in enumerate(self.labels)}

    def _find(self, key: str) -> int | None:
        if key in self._row_of:
            return self._row_of[key]
        if key[-3:-1] == "::":
            return self._row_of.get(key[:-3])
        return min((self._row_of[key + t] for t in _TAGS if key + t in self._row_of), default=None)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self._find(key) is not None

    def __getitem__(self, key: str) -> Floats:
        row = self._find(key)
        if row is None:
            raise KeyError(key)
        return np.asarray(self._vectors[row])

    def rows(self, numbers: ArrayLike) -> Floats:
        """The rows with these numbers, which may repeat and come in any order."""
        distinct, places = np.unique(numbers, return_inverse=True)
        return np.asarray(self._vectors[distinct][places])

    def to_numpy(self) -> Floats:
        return np.asarray(self._vectors[()])

    def to_xarray(self) -> xr.DataArray:
        return xr.DataArray(self.to_numpy(), {"label": self.labels}, ("label", "dimension"))

    def to_gensim(self) -> Any:
        """As gensim's KeyedVectors."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.shape[1])
        keyed.add_vectors(self.labels, self.to_numpy())
        return keyed
