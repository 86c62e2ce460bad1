"""Tree kernels and verb tensors, and the analysis of the files that the program syntagma writes.

>>> K = syntagma.gram(trees, kernel="tk", lambda_=0.4)
>>> X = syntagma.encode(trees, kernel="dtk", dimensions=4096)

>>> results = syntagma.open("out/results.h5")
>>> results.scores
>>> results.run("verbs.model=cp,verbs.rank=20").verbs()["write"]("student", "essay")
"""

from os import PathLike

from syntagma import stats
from syntagma.artifact import Artifact
from syntagma.comparing import distance, diversity, search, similar_pairs
from syntagma.encoder import with_encoder
from syntagma.errors import InputError, InputWarning
from syntagma.examples import Examples
from syntagma.fragments import Fragment, heaviest_fragments, shared_fragments
from syntagma.kernels import encode, gram, kernel_names, paired
from syntagma.matrices import TiledMatrix
from syntagma.model import Model, load
from syntagma.phrase_model import Composed, PhraseModel, load_verbs
from syntagma.recompute import recompute_scores
from syntagma.results import Results
from syntagma.run import Run
from syntagma.sparse import wl_feature_names, wl_features
from syntagma.tables import Estimate, Table
from syntagma.tree_vectors import WordVectors, read_vectors
from syntagma.trees import Tree, as_tree, as_trees, read_trees
from syntagma.vectors import Vectors
from syntagma.verb_arrays import VerbArrays, fit_verb
from syntagma.verbs import Verb, Verbs

__version__ = "0.2.0"

__all__ = [
    "Artifact",
    "Composed",
    "Estimate",
    "Examples",
    "Fragment",
    "InputError",
    "InputWarning",
    "Model",
    "PhraseModel",
    "Results",
    "Run",
    "Table",
    "TiledMatrix",
    "Tree",
    "Vectors",
    "Verb",
    "VerbArrays",
    "Verbs",
    "WordVectors",
    "as_tree",
    "as_trees",
    "distance",
    "diversity",
    "encode",
    "fit_verb",
    "gram",
    "heaviest_fragments",
    "kernel_names",
    "load",
    "load_verbs",
    "open",
    "paired",
    "read_trees",
    "read_vectors",
    "recompute_scores",
    "search",
    "shared_fragments",
    "similar_pairs",
    "stats",
    "with_encoder",
    "wl_feature_names",
    "wl_features",
]


def open(path: str | PathLike[str]) -> Results:
    """Opens a results.h5, or the latest one of an output folder.

    Raises InputError if it is not one, is damaged or has a newer format.
    """
    return Results(path)
