"""A benchmark's examples as a learner saw them."""

import itertools
import math

import numpy as np

from syntagma import hdf5
from syntagma.arrays import Array, Floats
from syntagma.artifact import Artifact
from syntagma.errors import InputError
from syntagma.matrices import TiledMatrix

# How many blocks each product of a sum has, by the pair kernel's `structure` or a term's `compare`.
_STRUCTURES = ((), (1,), (1, 1), (2, 2))
_COMPARISONS = ((1, 1), (1,), (1,), (2,), (2, 2))


class Examples:
    """One split of a sentence benchmark. Made by Run.examples."""

    def __init__(self, artifact: Artifact) -> None:
        artifact.require_stage("examples")
        self.artifact = artifact
        with artifact.result() as file:
            self._attributes = dict(file.attrs)
            classes = np.array(hdf5.read_strings(file["classes"]))
            targets = file["targets"][()]
            #: Class names, or the numbers of a regression.
            self.targets: Array = classes[targets.astype(int)] if len(classes) else targets
            #: Similarities between the two texts of each pair: examples × similarity_names.
            self.similarities: Floats = file["similarities"][()]
            self.similarity_names = hdf5.read_strings(file["similarity_names"])
            blocks = hdf5.read_strings(file["blocks"])
            terms = [file[f"terms/{n}"].attrs for n in range(len(file.get("terms", ())))]
            #: The weight of each named term, in the order of its blocks.
            self.terms: dict[str, float] = {term["name"]: float(term["weight"]) for term in terms}
            self._products = [
                (self._attributes["structure_weight"], count)
                for count in _STRUCTURES[self._attributes["structure"]]
            ] + [(term["weight"], n) for term in terms for n in _COMPARISONS[term["compare"]]]
        #: κ between these trees and the training set's: (a, a), then (b, b), (a, b) and (b, a) as
        #: far as the pair kernel needs them. For a linear learner, the features of a and of b.
        #: Those of the named terms follow.
        self.blocks = [TiledMatrix(artifact.beside(name)) for name in blocks]

    def __repr__(self) -> str:
        return f"<Examples: {len(self.targets)} in {self.artifact.folder.name}>"

    def kernel(self, rows: slice = slice(None)) -> Floats:
        """The learner's kernel, examples × training examples, for SVC(kernel="precomputed")."""
        if self._attributes["linear"]:
            raise InputError("a linear learner has no Gram matrix; its features are in `blocks`")
        training = Examples(self.artifact.beside(self._attributes["training"]))
        blocks = (block[rows].astype(float) for block in self.blocks)
        kernel: Floats = np.zeros((len(self.targets[rows]), len(training.targets)))
        for weight, count in self._products:
            kernel += weight * math.prod(itertools.islice(blocks, count))
        if self.similarity_names:
            products = self.similarities[rows] @ training.similarities.T
            kernel = kernel + (products + 1) ** self._attributes["degree"]
        return kernel
