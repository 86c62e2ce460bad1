"""Gram matrices and explicit features, which are stored as tiles and may not fit in memory."""

from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike, DTypeLike

from syntagma import hdf5
from syntagma.arrays import Array, Floats
from syntagma.artifact import Artifact

Index = slice | ArrayLike


def _by_block(numbers: Array, length: int) -> list[tuple[int, Array, Array]]:
    """Groups row or column numbers into blocks of `length`.

    Gives each block's number, its members' places in `numbers`, and their places in the block.
    """
    blocks = numbers // length
    places = [(int(block), np.flatnonzero(blocks == block)) for block in np.unique(blocks)]
    return [(block, place, numbers[place] % length) for block, place in places]


class TiledMatrix:
    """A `gram` or `features` artifact. Indexing reads only the tiles that it touches.

    Each axis takes a number, a slice, a list or a mask. Two lists pick a block, as np.ix_ does.
    np.asarray reads the whole matrix, so scikit-learn accepts a TiledMatrix.
    """

    def __init__(self, artifact: Artifact) -> None:
        artifact.require_stage("gram", "features", "feature-gram")
        self.artifact = artifact
        with artifact.result() as file:
            attributes = {name: int(value) for name, value in file.attrs.items()}
            labels = {name: hdf5.read_strings(file[name]) for name in file}
        self.shape = (attributes["rows"], attributes["columns"])
        #: What the trees were labelled with (their classes, say), or None.
        self.row_labels, self.column_labels = labels.get("row_labels"), labels.get("column_labels")
        self.dtype = np.dtype(np.float32 if attributes.get("normalized", 1) else np.float64)
        self._tile_shape = (attributes["row_block"], attributes["column_block"])
        self._symmetric = bool(attributes.get("symmetric", 0))

    def __repr__(self) -> str:
        return f"<TiledMatrix {self.shape[0]} × {self.shape[1]} in {self.artifact.folder.name}>"

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.asarray(self[:], dtype=dtype)

    def __getitem__(self, index: Index | tuple[Index, Index]) -> Floats:
        rows, columns = self._numbers(index)
        block = np.empty((rows.size, columns.size), self.dtype)
        across = _by_block(columns.ravel(), self._tile_shape[1])
        for r, row_places, tile_rows in _by_block(rows.ravel(), self._tile_shape[0]):
            for c, column_places, tile_columns in across:
                block[np.ix_(row_places, column_places)] = self._read(r, c, tile_rows, tile_columns)
        return block.reshape(rows.shape + columns.shape)[()]

    def _numbers(self, index: Any) -> tuple[Array, Array]:
        rows, columns = index if isinstance(index, tuple) else (index, slice(None))
        return np.arange(self.shape[0])[rows], np.arange(self.shape[1])[columns]

    def _read(self, r: int, c: int, rows: Array, columns: Array) -> Floats:
        if self._symmetric and c > r:
            return self._read(c, r, columns, rows).T
        tiles_across = -(-self.shape[1] // self._tile_shape[1])
        number = (r * (r + 1) // 2 if self._symmetric else r * tiles_across) + c
        with self.artifact.part(number) as file:
            tile = file["tile" if "tile" in file else "features"]
            box = tile[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        return np.asarray(box[np.ix_(rows - rows.min(), columns - columns.min())])

    def to_xarray(self, rows: Index = slice(None), columns: Index = slice(None)) -> xr.DataArray:
        """A block, with its trees' numbers and labels as coordinates."""
        down, across = (np.atleast_1d(numbers) for numbers in self._numbers((rows, columns)))
        block = xr.DataArray(self[down, across], {"row": down, "column": across})
        for axis, labels in (("row", self.row_labels), ("column", self.column_labels)):
            if labels is not None:
                block.coords[f"{axis}_label"] = (axis, np.array(labels)[block[axis]])
        return block
