"""Writing the files that a user names."""

import sys
from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path

import h5py

from syntagma.errors import InputError

Destination = str | PathLike[str]
STANDARD_OUTPUT = "-"


def is_stream(destination: Destination) -> bool:
    """Whether it is standard output, a pipe or a device."""
    if fspath(destination) == STANDARD_OUTPUT:
        return True
    path = Path(destination)
    return path.exists() and not path.is_file() and not path.is_dir()


def _check(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; move it, or write elsewhere")
    # Results and artifacts are HDF5 and nothing written here is, so this protects every input,
    # whatever link or name leads to it.
    if path.is_file() and h5py.is_hdf5(path):
        raise InputError(f"writing {path} would replace an HDF5 file; choose another name")
    for parent in path.parents:
        if parent.exists() and not parent.is_dir():
            raise InputError(f"{parent} is not a folder; choose another name")


def write_files(files: Iterable[tuple[Destination, bytes]]) -> None:
    """Writes each file in place, so a link is followed, a pipe is fed and a mode is kept.

    Missing folders are made. Raises InputError before writing anything if a destination is an HDF5
    file or a folder, or if two destinations are one file.
    """
    files = list(files)
    paths = [Path(destination) for destination, _ in files if not is_stream(destination)]
    targets = [path.resolve() for path in paths]
    for path, target in zip(paths, targets, strict=True):
        _check(path)
        if targets.count(target) > 1:
            raise InputError(f"two of the files would be written to {path}; choose another name")
        if any(target in other.parents for other in targets):
            raise InputError(f"{path} would be both a file and a folder; choose another name")
    for destination, content in files:
        if fspath(destination) == STANDARD_OUTPUT:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        else:
            Path(destination).parent.mkdir(parents=True, exist_ok=True)
            Path(destination).write_bytes(content)
