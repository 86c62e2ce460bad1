"""Swept keys: labelling and grouping runs by them, and arranging scores along them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from syntagma.errors import InputError

_MEASURES = ("value", "ci_low", "ci_high", "n", "covered")
_MOST_CELLS = 20_000_000


def is_seed(key: str) -> bool:
    return key.rpartition(".")[2] == "seed"


def without_seeds(keys: Iterable[str]) -> list[str]:
    return [key for key in keys if not is_seed(key)]


def is_numeric(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column)


def plain(value: Any) -> Any:
    """A setting as the job wrote it: results.h5 keeps even whole numbers as floats."""
    if isinstance(value, float | np.floating):
        return int(value) if float(value).is_integer() else float(value)
    return int(value) if isinstance(value, np.integer) else value


def levels(column: pd.Series) -> list[Any]:
    """The values that a key takes: numbers sorted, names in the job's order."""
    values = [plain(value) for value in column.dropna().unique()]
    return sorted(values) if is_numeric(column) else values


def settings_of(row: Mapping[Any, Any] | pd.Series, keys: Iterable[str]) -> dict[str, Any]:
    """A run's values of `keys`, without the keys that it ignores."""
    return {key: plain(row[key]) for key in keys if pd.notna(row[key])}


def titles(keys: Iterable[str]) -> dict[str, str]:
    """Each key as a column's heading: its last part, with more where that would be unclear."""
    keys = list(keys)
    special = {"kernel.kind": "Kernel", "kernel.lambda": "λ", "kernel.mu": "μ", "learner.c": "C"}
    endings = [key.rpartition(".")[2] for key in keys]

    def title(key: str, ending: str) -> str:
        is_clear = endings.count(ending) == 1 and ending not in ("method", "kind", "name", "path")
        words = ending if is_clear and not key.startswith("term.") else key.removeprefix("term.")
        words = words.replace(".", " ").replace("_", " ")
        return special.get(key, words[:1].upper() + words[1:])

    return {key: title(key, ending) for key, ending in zip(keys, endings, strict=True)}


def _label(key: str, value: Any) -> str:
    if isinstance(value, str) and value not in ("true", "false"):
        return value
    name = key[5:].replace(".", " ") if key.startswith("term.") else key.rpartition(".")[2]
    return f"{name} {value:.4g}" if isinstance(value, float) else f"{name} {value}"


def describe(settings: Mapping[str, Any]) -> str:
    """A short label for a legend, such as "cp, rank 20"."""
    return ", ".join(_label(key, value) for key, value in settings.items())


def group(frame: pd.DataFrame, keys: Sequence[str]) -> list[tuple[dict[str, Any], pd.DataFrame]]:
    """The rows of each combination of `keys`, in order of appearance, with its settings."""
    if not keys or frame.empty:
        return [({}, frame)] if len(frame) else []
    groups = frame.groupby(list(keys), dropna=False, sort=False)
    return [(settings_of(dict(zip(keys, at, strict=True)), keys), rows) for at, rows in groups]


def varying(frame: pd.DataFrame, keys: Iterable[str]) -> list[str]:
    """The keys that have several values among these rows."""
    return [key for key in keys if frame[key].nunique() > 1]


def cube(scores: pd.DataFrame, keys: Sequence[str]) -> xr.Dataset:
    """`scores`, which has each run's settings, with an axis for each key. See Results.cube."""
    axes = [axis for axis in (*keys, "benchmark", "metric") if scores[axis].notna().any()]
    if not axes:
        raise InputError("no run has a score yet; see the column `error` of `runs`")
    coordinates = {axis: levels(scores[axis]) for axis in axes}
    shape = tuple(len(values) for values in coordinates.values())
    if math.prod(shape) > _MOST_CELLS:
        raise InputError(
            f"a cube of these runs has {math.prod(shape):,} cells, nearly all empty; "
            "a sampled or zipped sweep is better read from `scores`"
        )
    if scores.duplicated(axes).any():
        raise InputError("some runs have the same swept settings; read them from `scores`")

    # A score's place on each axis, or -1 where its run ignores the key.
    places = np.stack([pd.Index(coordinates[a]).get_indexer(pd.Index(scores[a])) for a in axes], 1)
    row_of_cell = np.full(shape, -1)
    for ignored in np.unique(places < 0, axis=0):
        rows = np.flatnonzero(((places < 0) == ignored).all(axis=1))
        spread = np.flatnonzero(ignored)
        view = np.moveaxis(row_of_cell, tuple(spread), range(len(spread)))
        view[(..., *places[rows][:, ~ignored].T)] = rows

    def cells(column: str, empty: Any) -> tuple[list[str], Any]:
        return axes, np.append(scores[column].to_numpy(), empty)[row_of_cell]

    variables = {measure: cells(measure, np.nan) for measure in _MEASURES}
    return xr.Dataset({**variables, "run": cells("run", "")}, coordinates)
