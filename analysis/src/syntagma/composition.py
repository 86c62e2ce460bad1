"""What each verb model makes of a subject s and an object o: the formulas of docs/verbs.md.

They serve where the compiled module is not installed. A new model is one line of MODELS.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from syntagma.arrays import Floats, unit
from syntagma.errors import InputError

USE_THE_WHOLE_MODEL = "install the whole package with `pip install .`, or use `syntagma compose`"


@dataclass(frozen=True)
class Parts:
    """A verb's vector and trained arrays."""

    #: The verb's own word vector; zeros if it has none.
    vector: Floats
    #: The trained arrays by name. "S" and "O" are the vectors of its triples' nouns, M × N.
    arrays: Mapping[str, Floats]
    beta: float

    def __getitem__(self, name: str) -> Floats:
        return self.arrays[name]

    def extended(self, nouns: Floats) -> Floats:
        """A noun, or rows of them, with the constant of `verbs.linear_terms` appended."""
        if "constant" not in self.arrays:
            return nouns
        return np.concatenate([nouns, np.full((*nouns.shape[:-1], 1), self["constant"][0, 0])], -1)

    def fitted(self, nouns: str) -> Floats:
        """The rows of "S" or "O" that a tensor in dual form was fitted to, extended."""
        return self.extended(self[nouns][: len(self["A"])])

    def blend(self, affinity: Floats, nouns: str) -> Floats:
        """Σ_i w_i affinity_i noun_i over the verb's triples."""
        return (self["weights"][:, 0] * affinity) @ self[nouns]

    def subject_for(self, o: Floats) -> Floats:
        """Wo, where W = Σ w_i s_i o_iᵀ."""
        return self.blend(self["O"] @ o, "S")

    def object_for(self, s: Floats) -> Floats:
        """Wᵀs."""
        return self.blend(self["S"] @ s, "O")

    def log_density(self, s: Floats, o: Floats) -> float:
        """The kernel density estimate of these nouns among the verb's triples, as a logarithm."""
        shares = self["weights"][:, 0] / len(self["weights"])
        slots = (self["S"] @ s, self["O"] @ o)
        return sum(float(logsumexp(self.beta * similarity, b=shares)) for similarity in slots)


def _full(v: Parts, s: Floats, o: Floats) -> Floats:
    s, o = v.extended(s), v.extended(o)
    if "V" in v.arrays:
        return np.outer(s, o).ravel() @ v["V"]
    return ((v.fitted("S") @ s) * (v.fitted("O") @ o)) @ v["A"]


def _plf(v: Parts, s: Floats, o: Floats) -> Floats:
    return v.vector + v["subject_map"] @ v.extended(s) + v["object_map"] @ v.extended(o)


def _encoder(v: Parts, s: Floats, o: Floats) -> Floats:
    raise InputError(f"the model `encoder` reads a phrase's text; {USE_THE_WHOLE_MODEL}")


def _relational(v: Parts, s: Floats, o: Floats) -> Floats:
    return (v.blend(v["S"].T, "O") * np.outer(s, o)).ravel()


def _copy_subject(v: Parts, s: Floats, o: Floats) -> Floats:
    return s * v.subject_for(o)


def _copy_object(v: Parts, s: Floats, o: Floats) -> Floats:
    return o * v.object_for(s)


def _exemplar(v: Parts, s: Floats, o: Floats) -> Floats:
    similarity = v["S"] @ s + v["O"] @ o
    affinity = np.exp(v.beta * (similarity - similarity.max()))
    return np.concatenate([unit(v.blend(affinity, "S")), unit(v.blend(affinity, "O"))])


@dataclass(frozen=True)
class Model:
    compose: Callable[[Parts, Floats, Floats], Floats]
    trained: bool = True
    #: Whether it needs the verb's own word vector.
    needs_vector: bool = False
    #: Whether it multiplies an adjective and its noun, where others add them.
    multiplies: bool = False


def _frobenius(join: Callable[[Floats, Floats], Floats]) -> Model:
    return Model(lambda v, s, o: join(_copy_subject(v, s, o), _copy_object(v, s, o)).ravel())


MODELS: Mapping[str, Model] = {
    "cp": Model(lambda v, s, o: ((v["Q"] @ v.extended(s)) * (v["R"] @ v.extended(o))) @ v["P"]),
    "full": Model(_full),
    "plf": Model(_plf, needs_vector=True),
    "add": Model(lambda v, s, o: s + v.vector + o, trained=False, needs_vector=True),
    "multiply": Model(
        lambda v, s, o: s * v.vector * o, trained=False, needs_vector=True, multiplies=True
    ),
    "verb": Model(lambda v, s, o: v.vector, trained=False, needs_vector=True),
    "kronecker": Model(
        lambda v, s, o: np.outer(v.vector * s, v.vector * o).ravel(),
        trained=False,
        needs_vector=True,
        multiplies=True,
    ),
    "relational": Model(_relational),
    "copy-subject": Model(_copy_subject),
    "copy-object": Model(_copy_object),
    "frobenius-add": _frobenius(np.add),
    "frobenius-multiply": _frobenius(np.multiply),
    "frobenius-outer": _frobenius(np.outer),
    "selectional": Model(lambda v, s, o: v.vector + unit(v.subject_for(o)) + unit(v.object_for(s))),
    "exemplar": Model(_exemplar),
    "encoder": Model(_encoder, trained=False),
}
