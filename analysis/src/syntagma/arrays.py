"""Type names for arrays, and scaling to unit length."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.floating[Any]]


def unit(vector: Floats) -> Floats:
    """`vector`, or each row, at length 1. Zero stays zero, so that its cosines are 0."""
    length = np.linalg.norm(vector, axis=-1, keepdims=True)
    return np.asarray(vector / np.where(length > 0, length, 1))
