"""Tables, models and statistics from the files that syntagma writes.

>>> results = syntagma.open("out/results.h5")
>>> results.scores
>>> results.run("verbs.model=cp,verbs.rank=20").verbs()["write"]("student", "essay")
"""

from os import PathLike

from syntagma import stats
from syntagma.artifact import Artifact
from syntagma.errors import InputError
from syntagma.examples import Examples
from syntagma.matrices import TiledMatrix
from syntagma.recompute import recompute_scores
from syntagma.results import Results
from syntagma.run import Run
from syntagma.tables import Table
from syntagma.vectors import Vectors
from syntagma.verbs import Verb, Verbs

__all__ = [
    "Artifact",
    "Examples",
    "InputError",
    "Results",
    "Run",
    "Table",
    "TiledMatrix",
    "Vectors",
    "Verb",
    "Verbs",
    "open",
    "recompute_scores",
    "stats",
]


def open(path: str | PathLike[str]) -> Results:
    """Opens a results.h5, or the latest one of an output folder.

    Raises InputError if it is not one, is damaged or has a newer format.
    """
    return Results(path)
