"""A stage's output: a folder of checksummed HDF5 files with a manifest."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

import h5py
import xxhash

from syntagma import hdf5
from syntagma.errors import InputError

_MANIFEST = "manifest.tsv"
_ESCAPES = {"t": "\t", "n": "\n"}


def _unescape(field: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), field)


def _read_manifest(path: Path) -> list[list[str]]:
    text = path.read_bytes()
    version = re.match(rb"syntagma-artifact\t(\d+)\n", text)
    if version is None:
        raise hdf5.damaged(path)
    hdf5.require_known_format(path, int(version[1]))
    body, _, checksum = text.rpartition(b"checksum\t")
    if checksum != xxhash.xxh3_64_hexdigest(body).encode() + b"\n":
        raise hdf5.damaged(path)
    lines = body.decode(errors="replace").split("\n")
    return [[_unescape(field) for field in line.split("\t")] for line in lines]


def is_artifact(folder: Path) -> bool:
    return (folder / _MANIFEST).is_file()


class Artifact:
    """A finished folder under OUT/artifacts. Raises InputError for any other folder."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().resolve()
        if not is_artifact(self.folder):
            raise InputError(
                f"{self.folder} is not a finished artifact; copy the output folder's `artifacts` "
                "along with results.h5, or run the job again with output.keep_models = true"
            )
        self._records = _read_manifest(self.folder / _MANIFEST)

    def __repr__(self) -> str:
        return f"<Artifact {self.folder.name}>"

    def _fields(self, kind: str) -> list[list[str]]:
        return [record[1:] for record in self._records if record[0] == kind]

    @property
    def stage(self) -> str:
        return self._fields("stage")[0][0]

    @property
    def settings(self) -> dict[str, Any]:
        """The job keys that the stage read, defaults included."""
        return {key: tomllib.loads(f"v = {text}")["v"] for key, text in self._fields("setting")}

    @property
    def warnings(self) -> list[str]:
        return [text for (text,) in self._fields("warning")]

    @property
    def parents(self) -> list["Artifact"]:
        return [self.beside(name) for (name,) in self._fields("parent")]

    def beside(self, name: str) -> "Artifact":
        """The artifact with this folder name, in the same output folder."""
        return Artifact(self.folder.parent / name)

    def require_stage(self, *stages: str) -> None:
        if self.stage not in stages:
            raise InputError(f"{self.folder} holds {self.stage}; name one of {' or '.join(stages)}")

    def result(self) -> h5py.File:
        """Opens result.h5, checked against its checksum."""
        return hdf5.open_file(self.folder / "result.h5", needs_seal=True)

    def part(self, index: int, round: int = 0) -> h5py.File:
        """Opens one task's output, checked against its checksum."""
        return hdf5.open_file(self.folder / f"part-{round}-{index}.h5", needs_seal=True)
