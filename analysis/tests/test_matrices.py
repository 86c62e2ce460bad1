"""Slicing tiled matrices, and refusing damaged artifacts."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest

from syntagma import Artifact, InputError, TiledMatrix
from syntagma.arrays import Floats
from synthetic import sealed, write_manifest


def write_gram(folder: Path, whole: Floats, tile: tuple[int, int], symmetric: bool) -> TiledMatrix:
    corners = [
        (r, c)
        for r in range(0, whole.shape[0], tile[0])
        for c in range(0, r + 1 if symmetric else whole.shape[1], tile[1])
    ]
    for number, (r, c) in enumerate(corners):
        with sealed(folder / f"part-0-{number}.h5") as part:
            part["tile"] = whole[r : r + tile[0], c : c + tile[1]]
    with sealed(folder / "result.h5") as result:
        result.attrs.update(rows=whole.shape[0], columns=whole.shape[1], normalized=0)
        result.attrs.update(row_block=tile[0], column_block=tile[1], symmetric=int(symmetric))
        result["row_labels"] = [f"tree {row}" for row in range(len(whole))]
    write_manifest(folder, "gram", 'setting\tkernel.kind\t"a\\\\"b"\nwarning\tone\\ntwo\n')
    return TiledMatrix(Artifact(folder))


@pytest.mark.parametrize("symmetric", [False, True])
def test_any_index_gives_what_numpy_gives(tmp_path: Path, symmetric: bool) -> None:
    whole = np.random.default_rng(0).normal(size=(11, 11 if symmetric else 7))
    whole = whole + whole.T if symmetric else whole
    gram = write_gram(tmp_path, whole, (4, 4 if symmetric else 3), symmetric)
    s = np.s_
    indices: list[Any] = [s[:], 3, (-1, 2), s[2:9, 1:6], s[::-3, 5], s[4:4], s[[9, 0, 9], 2:]]
    for index in [*indices, whole[:, 0] > 0]:
        np.testing.assert_array_equal(gram[index], whole[index], strict=True)
    np.testing.assert_array_equal(gram[[8, 1], [6, 0, 3]], whole[np.ix_([8, 1], [6, 0, 3])])
    np.testing.assert_array_equal(np.asarray(gram), whole)
    assert gram.to_xarray([8, 1], s[:2])["row_label"].values.tolist() == ["tree 8", "tree 1"]
    with pytest.raises(IndexError):
        gram[11]


def test_a_matrix_of_eight_terabytes_is_sliced(tmp_path: Path) -> None:
    with sealed(tmp_path / "result.h5") as result:
        result.attrs.update(rows=10**6, columns=10**6, row_block=10, column_block=10)
        result.attrs.update(symmetric=1, normalized=0)
    # Only the tile that is asked for exists: the last row's first.
    with sealed(tmp_path / f"part-0-{99_999 * 100_000 // 2}.h5") as part:
        part["tile"] = np.arange(100.0).reshape(10, 10)
    write_manifest(tmp_path, "gram")
    assert TiledMatrix(Artifact(tmp_path))[2:4, -2:].tolist() == [[82, 92], [83, 93]]


def test_a_lost_or_changed_file_is_an_error_and_never_zeros(tmp_path: Path) -> None:
    gram = write_gram(tmp_path, np.full((4, 2), 0.25), (2, 2), False)
    assert gram.artifact.settings == {"kernel.kind": 'a"b'}
    assert gram.artifact.warnings == ["one\ntwo"]
    part = tmp_path / "part-0-0.h5"
    part.write_bytes(part.read_bytes().replace(np.float64(0.25).tobytes(), bytes(8)))
    (tmp_path / "part-0-1.h5").unlink()
    for row in (0, 3):
        with pytest.raises(InputError, match="missing or damaged"):
            gram[row]
    manifest = tmp_path / "manifest.tsv"
    manifest.write_text(manifest.read_text().replace("gram", "grim"))
    with pytest.raises(InputError, match="missing or damaged"):
        Artifact(tmp_path)
    manifest.unlink()
    with pytest.raises(InputError, match="not a finished artifact"):
        Artifact(tmp_path)
