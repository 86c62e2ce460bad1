"""Type names for arrays, and scaling to unit length."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.floating[Any]]


def unit(vector: Floats) -> Floats:
    """`vector` at length 1. Zero stays zero, so that its cosine with anything is 0."""
    length = float(np.linalg.norm(vector))
    return vector / length if length > 0 else vector
