"""A benchmark's examples as a learner saw them."""

import numpy as np

from syntagma import hdf5
from syntagma.arrays import Array, Floats
from syntagma.artifact import Artifact
from syntagma.errors import InputError
from syntagma.matrices import TiledMatrix

_CROSSED = 3  # the attribute `structure` of the pair kernel `cross`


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
        #: κ between these trees and the training set's: (a, a), then (b, b), (a, b) and (b, a) as
        #: far as the pair kernel needs them. For a linear learner, the features of a and of b.
        self.blocks = [TiledMatrix(artifact.beside(name)) for name in blocks]

    def __repr__(self) -> str:
        return f"<Examples: {len(self.targets)} in {self.artifact.folder.name}>"

    def kernel(self, rows: slice = slice(None)) -> Floats:
        """The learner's kernel, examples × training examples, for SVC(kernel="precomputed")."""
        if self._attributes["linear"]:
            raise InputError("a linear learner has no Gram matrix; its features are in `blocks`")
        training = Examples(self.artifact.beside(self._attributes["training"]))
        terms = [block[rows].astype(float) for block in self.blocks]
        if self._attributes["structure"] == _CROSSED:
            terms = [terms[0] * terms[1], terms[2] * terms[3]]
        kernel: Floats = self._attributes["structure_weight"] * sum(terms)
        if self.similarity_names:
            products = self.similarities[rows] @ training.similarities.T
            kernel = kernel + (products + 1) ** self._attributes["degree"]
        return kernel
