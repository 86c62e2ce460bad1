"""HDF5 files with a checksum in their header (a "seal"), and their tables; see docs/formats.md."""

import contextlib
import functools
import os
import re
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import xxhash

from syntagma.arrays import Array
from syntagma.errors import InputError

FORMAT_VERSION = 1
_SEAL_BYTES = 512
_SEAL = re.compile(rb"syntagma (\d+) xxh3 (\w+)\n")


def damaged(path: Path) -> InputError:
    # A job reads only the files whose time has changed, and the next one must find this.
    with contextlib.suppress(OSError):
        os.utime(path)
    return InputError(f"{path} is missing or damaged; run its job again to rebuild it")


def require_known_format(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this package reads up to "
            f"{FORMAT_VERSION}; install the package of the syntagma that wrote it"
        )


@functools.lru_cache(maxsize=4096)
def _is_sealed(path: Path, _identity: tuple[int, ...]) -> bool:
    """Checks the seal if there is one. `_identity` makes a changed file miss the cache."""
    with path.open("rb") as file:
        seal = _SEAL.match(file.read(_SEAL_BYTES))
        if seal is None:
            return False
        require_known_format(path, int(seal[1]))
        checksum = xxhash.xxh3_64()
        while block := file.read(1 << 20):
            checksum.update(block)
    if checksum.hexdigest().encode() != seal[2]:
        raise damaged(path)
    return True


def open_file(path: Path, *, needs_seal: bool) -> h5py.File:
    """Opens a file for reading, after checking its checksum the first time."""
    if not path.is_file():
        raise damaged(path)
    status = path.stat()
    sealed = _is_sealed(path, (status.st_ino, status.st_size, status.st_ctime_ns))
    if needs_seal and not sealed:
        raise damaged(path)
    if not h5py.is_hdf5(path):
        raise InputError(f"{path} is not an HDF5 file; name the results.h5 of `syntagma run`")
    # Try h5py's default locking first. The caller may have the file open too, and one process
    # cannot open a file both with and without locks.
    with contextlib.suppress(OSError):
        return h5py.File(path, "r")
    try:
        # Locks fail on some cluster file systems, and these files never change in place.
        return h5py.File(path, "r", locking=False)
    except OSError as error:
        if error.errno is not None:
            raise
        raise InputError(f"{path} cannot be read: {error}") from error


def decode(values: Array) -> Array:
    """Strings of fixed or variable length as `str` objects; numbers as they are."""
    if values.dtype.kind not in "SO":
        return values
    # Columns repeat a few names millions of times: each is decoded, and kept, once.
    codes, distinct = pd.factorize(values.astype(object))
    return np.array([text.decode(errors="replace") for text in distinct], dtype=object)[codes]


def read_strings(dataset: h5py.Dataset) -> list[str]:
    return list(decode(dataset[()]))


def read_table(group: h5py.Group, rows: slice = slice(None)) -> pd.DataFrame:
    """A group of equally long columns, in the order in which they were written."""
    return pd.DataFrame({name: decode(column[rows]) for name, column in group.items()})
